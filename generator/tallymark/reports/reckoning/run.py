"""Makes a reckoning: reads the evidence, holds it to the baseline, gates it and stores it."""

from collections.abc import Container

from tallymark.archive.store import Archive, Report
from tallymark.core.errors import TallymarkError, UsageError
from tallymark.core.redaction.scrubber import scrub
from tallymark.evidence.issues import Issue
from tallymark.project.session import Session
from tallymark.reports.reckoning import gate
from tallymark.reports.reckoning.compare import changes, ratchet
from tallymark.reports.reckoning.load.cycle_times import finished_cards
from tallymark.reports.reckoning.load.gather import drawn_on, gather
from tallymark.reports.reckoning.model.ledger import Ratchet
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.schedule import Tier
from tallymark.reports.reckoning.rules.assemble import Terms, assemble
from tallymark.reports.reckoning.schedule.tiers import choose_tiers


class UnsoundLedgerError(TallymarkError):
    """The gate refused a ledger that Tallymark itself made. The exit code is the gate's."""

    def __init__(self, faults: list[gate.Fault]) -> None:
        named = "; ".join(f"{fault.subject} {fault.problem}" for fault in faults[:3])
        super().__init__(
            f"the gate refused this reckoning, which is a bug in Tallymark: {named}",
            remedy="Nothing was stored. Please report it, with the inputs if you can.",
        )
        self.exit_code = min(fault.code for fault in faults)


def reckon(
    session: Session, *, accept: str | None = None, tracker: str | None = None
) -> Report[Reckoning]:
    """A run that trips the ratchet is stored and returned like any other: see `record.tripped`."""
    if accept is not None and not accept.strip():
        raise UsageError("--accept needs a reason", remedy="Say why the rows may go.")
    stamp = session.stamp()
    tracker = tracker or session.settings.tracker
    issues = _live_issues(session, tracker)
    session.progress("Reading the evidence")
    inputs = gather(session, issues)
    record = assemble(inputs, stamp, _terms(session))
    session.progress("Checking the ledger")
    if faults := gate.inspect(record.model_dump()):
        raise UnsoundLedgerError(faults)
    drawn = drawn_on(session, inputs, tracker)
    return session.keep(compared(record, find_baseline(session.archive), accept), drawn)


def find_baseline(archive: Archive, among: Container[str] | None = None) -> Reckoning | None:
    """The last whole run that passed the ratchet. One that did not knows which that was.
    `among` limits the search to those files of the archive."""
    entries = [e for e in archive.entries("reckoning") if among is None or e.file in among]
    while entries:
        record = archive.load(entries.pop(), Reckoning)
        if not (record.tripped or record.partial):
            return record
        ids = [entry.id for entry in entries]
        if record.baseline in ids:
            del entries[ids.index(record.baseline) + 1 :]
    return None


def compared(record: Reckoning, baseline: Reckoning | None, accept: str | None) -> Reckoning:
    """The record with its baseline, its changes and its ratchet."""
    held = ratchet.hold(baseline, record) if baseline else Ratchet()
    return record.model_copy(
        update={
            "baseline": baseline and baseline.id,
            "changes": baseline and changes.between(baseline, record),
            "ratchet": ratchet.accepting(held, scrub(accept.strip())) if accept else held,
        }
    )


def _live_issues(session: Session, tracker: str | None) -> list[Issue]:
    if not tracker:
        return []
    from tallymark.trackers.connect import open_tracker  # Most runs ask no service.

    session.progress(f"Reading the issues from {tracker}")
    return open_tracker(session, tracker).issues()


def _terms(session: Session) -> Terms:
    settings = session.settings
    own = {name: Tier(**dict(tier), source="settings") for name, tier in settings.tiers.items()}
    named = settings.project or next((r.identity for r in session.remotes.values() if r.host), "")
    return Terms(
        name=named.rpartition("/")[2] or session.workspace.root.name,
        finder=settings.ticket_finder(),
        tiers=choose_tiers(own, finished_cards(session)),
        slots=settings.slots,
    )
