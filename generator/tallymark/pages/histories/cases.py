"""Each test of a line of reckonings with its history, and the lists that pick tests out."""

import datetime as dt
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

from tallymark.archive.entry import Entry
from tallymark.archive.store import Archive
from tallymark.core.record import anchor
from tallymark.reports.reckoning.history.facts import since
from tallymark.reports.reckoning.history.table import State, Stretch, read_history
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import Row

# A flaky test passes on most days, so it stays listed for this many runs.
RECENT_RUNS = 30


@dataclass(slots=True)
class CaseHistory:
    id: str
    stretches: tuple[Stretch, ...]
    runs: Sequence[Entry]
    now: Stretch
    """The last stretch, but for those of partial runs that left the test out."""
    state: State | None
    """That stretch's. None for a test that went away."""
    row: Row | None
    """Its latest row, where one was read."""

    @property
    def anchor(self) -> str:
        """The same as its row's in every reckoning."""
        return anchor("row", self.id)

    @property
    def last_seen(self) -> int:
        """The place of the last run in which it had a result, or else a row."""
        seen = [(state.status != "open", places[-1]) for state, places in self.stretches if state]
        return max(seen)[1]

    @property
    def last_flaky(self) -> int | None:
        flaky = (places[-1] for s, places in reversed(self.stretches) if s and s.status == "flaky")
        return next(flaky, None)

    @property
    def since(self) -> dt.date:
        """The day from which it has been as it is, or else the day it was last seen."""
        state, row = self.state, self.row
        if state and row and row.since and state == (row.class_, row.status):
            return row.since
        first = since(self.stretches, self.runs, lambda each: each == state)
        return (first or self.runs[self.last_seen]).date


@dataclass(frozen=True)
class Listing:
    title: str
    has: Callable[[CaseHistory], bool]
    first_by: Callable[[CaseHistory], float]
    note: Callable[[CaseHistory], str]


def _is_flaky(case: CaseHistory) -> bool:
    # Most tests have one stretch, and a ledger may have a million.
    if not case.state or (len(case.stretches) == 1 and case.state.status != "flaky"):
        return False
    last = case.last_flaky
    return last is not None and last >= len(case.runs) - RECENT_RUNS


def _longest(title: str, has: Callable[[State], bool]) -> Listing:
    return Listing(
        title,
        has=lambda case: case.state is not None and has(case.state),
        first_by=lambda case: case.since.toordinal(),
        note=lambda case: f"since {case.since}",
    )


def _seconds(case: CaseHistory) -> float:
    return case.row.seconds if case.row else 0


LISTINGS = {
    "flaky": Listing(
        "Flaky",
        has=_is_flaky,
        first_by=lambda case: -(case.last_flaky or 0),
        note=lambda case: f"last on {case.runs[case.last_flaky or 0].date}",
    ),
    "broken": _longest("Longest broken", lambda state: state.class_ == "broken"),
    "skipped": _longest("Longest skipped", lambda state: state.status == "blocked"),
    "slowest": Listing(
        "Slowest",
        has=lambda case: _seconds(case) > 0,
        first_by=lambda case: -_seconds(case),
        note=lambda case: f"{_seconds(case):,g} s",
    ),
    "gone": Listing(
        "Went away",
        has=lambda case: case.state is None,
        first_by=lambda case: -case.last_seen,
        note=lambda case: f"last seen on {case.since}",
    ),
}


def case_histories(
    archive: Archive, runs: Sequence[Entry], incomplete: Container[str]
) -> list[CaseHistory]:
    """By id. A run that is `incomplete` takes no test away, and no test's verdict."""
    histories = read_history(archive, runs)
    whole = max((n for n, run in enumerate(runs) if run.id not in incomplete), default=0)
    rows = {row.id: row for row in archive.load(runs[whole], Reckoning).rows}
    if whole < len(runs) - 1:
        later = archive.load(runs[-1], Reckoning).rows
        rows |= {r.id: r for r in later if r.vanished or not (r.no_result and r.id in rows)}
    shared = {id(stretches): stretches for stretches in histories.values()}
    now = {
        key: _last_that_tells(stretches, whole)
        for key, stretches in shared.items()
        if any(state and state.status for state, _ in stretches)
    }
    cases = []
    for name, stretches in sorted(histories.items()):
        if last := now.get(id(stretches)):
            row = rows.get(name)
            state = None if row and row.vanished else last.state
            cases.append(CaseHistory(name, stretches, runs, last, state, row))
    return cases


def _last_that_tells(stretches: Sequence[Stretch], whole: int) -> Stretch:
    with_result = (s for s in stretches if s.state and s.state.status != "open")
    later = [s for s in with_result if s.runs[-1] > whole]
    at_whole = next(s for s in stretches if whole in s.runs)
    is_new = at_whole.state is None and stretches[-1].state is not None
    return later[-1] if later else stretches[-1] if is_new else at_whole
