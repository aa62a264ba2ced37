"""Each test of a line of reckonings with its history, and the lists that pick tests out."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tallymark.archive.entry import Entry
from tallymark.archive.store import Archive
from tallymark.core.record import anchor
from tallymark.reports.reckoning.history.facts import since
from tallymark.reports.reckoning.history.table import State, Stretch, read_history
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import Row

# A flaky test passes on most days, so it stays listed for this many runs.
RECENT_RUNS = 30


@dataclass(frozen=True)
class CaseHistory:
    id: str
    stretches: tuple[Stretch, ...]
    runs: Sequence[Entry]
    row: Row | None
    """Its latest row. None for a test that went away."""

    @cached_property
    def anchor(self) -> str:
        """The same as its row's in every reckoning."""
        return anchor("row", self.id)

    @property
    def last_seen(self) -> int:
        return next(places[-1] for state, places in reversed(self.stretches) if state)

    @property
    def last_flaky(self) -> int | None:
        flaky = (places[-1] for s, places in reversed(self.stretches) if s and s.status == "flaky")
        return next(flaky, None)

    @property
    def since(self) -> dt.date:
        """The day from which it has been as its row says, or else the day it was last seen."""
        state = self.row and State(self.row.class_, self.row.status)
        first = since(self.stretches, self.runs, lambda each: each == state)
        return (first or self.runs[self.last_seen]).date


@dataclass(frozen=True)
class Listing:
    title: str
    has: Callable[[CaseHistory], bool]
    first_by: Callable[[CaseHistory], float]
    note: Callable[[CaseHistory], str]


def _is_flaky(case: CaseHistory) -> bool:
    last = case.last_flaky if case.row else None
    return last is not None and last >= len(case.runs) - RECENT_RUNS


def _longest(title: str, has: Callable[[Row], bool]) -> Listing:
    return Listing(
        title,
        has=lambda case: case.row is not None and has(case.row),
        first_by=lambda case: case.since.toordinal(),
        note=lambda case: f"since {case.since}",
    )


def _seconds(case: CaseHistory) -> float:
    return (case.row and case.row.seconds) or 0


LISTINGS = {
    "flaky": Listing(
        "Flaky",
        has=_is_flaky,
        first_by=lambda case: -(case.last_flaky or 0),
        note=lambda case: f"last on {case.runs[case.last_flaky or 0].date}",
    ),
    "broken": _longest("Longest broken", lambda row: row.class_ == "broken"),
    "skipped": _longest("Longest skipped", lambda row: row.status == "blocked"),
    "slowest": Listing(
        "Slowest",
        has=lambda case: _seconds(case) > 0,
        first_by=lambda case: -_seconds(case),
        note=lambda case: f"{_seconds(case):,g} s",
    ),
    "gone": Listing(
        "Went away",
        has=lambda case: case.row is None,
        first_by=lambda case: -case.last_seen,
        note=lambda case: f"last seen on {case.since}",
    ),
}


def latest_rows(archive: Archive, runs: Sequence[Entry]) -> dict[str, Row]:
    """Those of the latest run, over those of the last whole one: a partial run drops no test."""
    whole = next((run for run in reversed(runs) if "partial" not in run.highlights.flags), runs[-1])
    wanted = {run.id: run for run in (whole, runs[-1])}.values()
    return {row.id: row for run in wanted for row in archive.load(run, Reckoning).rows}


def case_histories(
    archive: Archive, runs: Sequence[Entry], rows: dict[str, Row]
) -> list[CaseHistory]:
    return [
        CaseHistory(row_id, stretches, runs, rows.get(row_id))
        for row_id, stretches in sorted(read_history(archive, runs).items())
        if any(state and state.status for state, _ in stretches)
    ]
