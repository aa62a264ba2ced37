"""What a reader must know before any figure: unread inputs, stale results, a tripped ratchet."""

from dataclasses import dataclass
from typing import Literal

from tallymark.core.wording import counted, listed
from tallymark.reports.reckoning.model.ledger import Departure, RunCommand, Unreadable
from tallymark.reports.reckoning.model.record import Reckoning

_MOST_UNFOLDED = 3


@dataclass(frozen=True)
class Notice:
    style: Literal["alert", "note"]
    title: str
    text: str
    details: tuple[str, ...] = ()
    commands: tuple[RunCommand, ...] = ()

    @property
    def is_folded(self) -> bool:
        """A long list would push the headline off the first screen."""
        return len(self.details) > _MOST_UNFOLDED


def notices_of(record: Reckoning) -> list[Notice]:
    kinds = (_unreadable, _tripped, _stale, _partial, _accepted)
    return [notice for kind in kinds if (notice := kind(record))]


def fault_lines(faults: tuple[Unreadable, ...]) -> tuple[str, ...]:
    return tuple(f"{f.path}{f':{f.line}' if f.line else ''} — {f.cause}" for f in faults)


def _unreadable(record: Reckoning) -> Notice | None:
    if not record.unreadable:
        return None
    # A file of results may hold a failure, so it is named before any document, and is an alert.
    faults = tuple(sorted(record.unreadable, key=_is_document))
    text = f"No figure here includes {'it' if len(faults) == 1 else 'them'}"
    if len(faults) > _MOST_UNFOLDED:
        named = 1 if _is_document(faults[1]) else 2
        text += f": {listed([fault.path for fault in faults], named)}"
    title = f"{counted(len(faults), 'input')} could not be read."
    return Notice(
        "note" if _is_document(faults[0]) else "alert", title, f"{text}.", fault_lines(faults)
    )


def _is_document(fault: Unreadable) -> bool:
    return fault.path.endswith(".md")


def _tripped(record: Reckoning) -> Notice | None:
    if not (rows := record.ratchet.tripped):
        return None
    failing = sum(row.was == "broken" for row in rows)
    moves = [
        f"{counted(failing, 'failing test')} vanished" if failing else "",
        f"{counted(others, 'row')} stopped being unmeasured"
        if (others := len(rows) - failing)
        else "",
    ]
    text = (
        f"{listed(list(filter(None, moves)))} with no evidence behind the move, so this report "
        "may look better than the project is."
    )
    return Notice("alert", "The ratchet tripped.", text, _departures(rows))


def _stale(record: Reckoning) -> Notice | None:
    if record.stale:
        every = all(row.stale or row.no_result for row in record.rows if row.entity == "case")
        return Notice(
            "alert",
            f"{'The' if every else 'Some'} test results are stale.",
            "They are of other code, so their passes prove no promise. Run the tests again.",
            tuple(f"{each.path} — {each.stale}" for each in record.inputs if each.stale),
            record.source.commands,
        )
    # A record with no fingerprint of the code knows only its files' times.
    old = [each.path for each in record.inputs if each.older_than_commit]
    if old and not record.fingerprint:
        text = f"{listed(old, 3)} may not speak for the code as it now stands."
        return Notice("note", "Some results are older than the commit reckoned.", text)
    return None


def _partial(record: Reckoning) -> Notice | None:
    if not record.partial:
        return None
    lacks = _lacks(record.ratchet.missing, record.ratchet.not_run)
    text = "It lacks some of what the baseline had, and is no baseline itself."
    return Notice("alert", "This run is partial.", text, lacks)


def _accepted(record: Reckoning) -> Notice | None:
    if not (accepted := record.ratchet.accepted):
        return None
    details = _departures(accepted.rows) + _lacks(accepted.missing, accepted.not_run)
    commits = listed([commit[:10] for commit in accepted.commits], 3)
    title = f"Accepted without evidence{f', in commit {commits}' if commits else ''}:"
    return Notice("note", title, accepted.reason, details) if details else None


def _lacks(inputs: tuple[str, ...], not_run: int) -> tuple[str, ...]:
    tests = [f"{counted(not_run, 'test')} that ran before did not run"] if not_run else []
    return (*(f"{name} is not read" for name in inputs), *tests)


def _departures(rows: tuple[Departure, ...]) -> tuple[str, ...]:
    return tuple(
        f"{row.id} was {row.was}, and is {f'now {row.now}' if row.now else 'gone'}" for row in rows
    )
