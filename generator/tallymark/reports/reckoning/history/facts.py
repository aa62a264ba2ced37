"""What a row's stretches tell: since when it has been so, and which verdicts it gave."""

from collections.abc import Callable, Sequence, Set
from itertools import groupby

from tallymark.archive.entry import Entry
from tallymark.evidence.cases import Status
from tallymark.reports.reckoning.history.table import State, Stretch


def since(
    stretches: Sequence[Stretch], runs: Sequence[Entry], holds: Callable[[State], bool]
) -> Entry | None:
    """The run from which `holds` has been true up to the last. None if it is not true there.

    A run that lacks the row, or did not run the test, says nothing either way.
    """
    first = None
    for state, places in reversed(stretches):
        if state and holds(state):
            first = runs[places.start]
        elif state and state.status != "open":
            break
    return first


def statuses(stretches: Sequence[Stretch]) -> list[Status]:
    """A case's statuses in order, with one for runs in a row that agree."""
    return [state.status for state, _ in stretches if state and state.status]


def has_flipped(stretches: Sequence[Stretch], places: Set[int], now: Status) -> bool:
    """Whether a verdict is at least the second change, over the runs at those places."""
    if now not in ("pass", "fail") or (len(stretches) < 2):
        return False
    seen = [state.status for state, runs in stretches if state and not places.isdisjoint(runs)]
    verdicts = [status for status in (*seen, now) if status in ("pass", "fail", "flaky")]
    return len(list(groupby(verdicts))) > 2
