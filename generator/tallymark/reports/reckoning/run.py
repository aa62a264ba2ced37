"""Makes a reckoning: reads the evidence, holds it to the baseline, gates it and stores it."""

from dataclasses import replace

from tallymark.archive.store import Report
from tallymark.core.errors import TallymarkError, UsageError
from tallymark.core.redaction.scrubber import scrub
from tallymark.evidence.issues import Issue
from tallymark.project.session import Session
from tallymark.reports.reckoning import gate
from tallymark.reports.reckoning.compare import changes, ratchet
from tallymark.reports.reckoning.load.ages import read_ages
from tallymark.reports.reckoning.load.cycle_times import finished_cards
from tallymark.reports.reckoning.load.gather import drawn_on, gather
from tallymark.reports.reckoning.load.past import Past
from tallymark.reports.reckoning.model.ledger import Ratchet
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.schedule import Tier
from tallymark.reports.reckoning.rules.assemble import Terms, assemble
from tallymark.reports.reckoning.rules.rows import undated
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
    stamp, terms = session.stamp(), _terms(session)
    tracker = tracker or session.settings.tracker
    issues = _live_issues(session, tracker)
    session.progress("Reading the evidence")
    past = Past(session)
    inputs = gather(session, issues, past)
    age = read_ages(session, inputs, past)
    record = assemble(inputs, stamp, terms, age)
    standard = past.standard
    held = ratchet.hold(standard, record) if standard else Ratchet()
    if accept:
        held = ratchet.accepting(held, scrub(accept.strip()))
    elif held != Ratchet() and not record.stale and (trailers := past.trailers()):
        commits, reasons = zip(*reversed(trailers), strict=True)
        held = ratchet.accepting(held, scrub("; ".join(dict.fromkeys(reasons))), commits)
    elif standard and (lost := ratchet.lost_cases(standard, record)):
        record = assemble(replace(inputs, cases=(*inputs.cases, *lost)), stamp, terms, age)
        held = ratchet.hold(standard, record)
    session.progress("Checking the ledger")
    if faults := gate.inspect(record.model_dump()):
        raise UnsoundLedgerError(faults)
    drawn = drawn_on(session, inputs, tracker)
    if past.latest and any(row.last_status for row in record.rows):
        drawn = replace(drawn, reports=[past.latest.id])
    return session.keep(_with_baseline(record, past.baseline, held), drawn)


def working_ledger(session: Session) -> Reckoning:
    """The rows of the working tree, undated and compared with nothing. It is not stored."""
    return assemble(gather(session), session.stamp(), _terms(session), undated)


def compared(record: Reckoning, baseline: Reckoning) -> Reckoning:
    """The record, held to another baseline than the one that it was made against."""
    return _with_baseline(record, baseline, ratchet.hold(baseline, record))


def _with_baseline(record: Reckoning, baseline: Reckoning | None, held: Ratchet) -> Reckoning:
    since = baseline and changes.between(baseline, record)
    update = {"baseline": baseline and baseline.id, "changes": since, "ratchet": held}
    return record.model_copy(update=update)


def _live_issues(session: Session, tracker: str | None) -> list[Issue]:
    if not tracker:
        return []
    from tallymark.trackers.connect import open_tracker  # Most runs ask no service.

    if tracker not in session.tracker_issues:
        session.progress(f"Reading the issues from {tracker}")
        session.tracker_issues[tracker] = open_tracker(session, tracker).issues()
    return session.tracker_issues[tracker]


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
