"""The reckonings of the base and of the working tree, as the rules are given them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from tallymark.evidence.matching.matches import Matches
from tallymark.evidence.source import FileCode, SourceIndex
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import Row


@dataclass(frozen=True)
class Ledgers:
    baseline: Reckoning | None
    """The last sound run on the merge base or before it."""
    current: Reckoning | None
    """Of the working tree. None where there was nothing to make it for."""
    has_results: bool
    """`current` has results of the code as it is."""

    @cached_property
    def before(self) -> dict[str, Row]:
        return {row.id: row for row in self.baseline.rows} if self.baseline else {}

    @cached_property
    def now(self) -> dict[str, Row]:
        return {row.id: row for row in self.current.rows} if self.current else {}

    @cached_property
    def _passing_suites(self) -> set[str]:
        return {row.suite for row in self.before.values() if row.status == "pass"}

    def passed_before(self, row: Row) -> bool:
        if row.whole_suite and row.id not in self.before:
            return row.suite in self._passing_suites
        return row.id in self.before and self.before[row.id].status == "pass"

    @property
    def result_files(self) -> set[str]:
        inputs = self.current.inputs if self.current else ()
        return {it.path for it in inputs if it.kind == "results"}

    def cases(self) -> list[Row]:
        return [
            row
            for row in self.now.values()
            if row.entity == "case" and self.has_results and not (row.stale or row.no_result)
        ]


def fails(row: Row) -> bool:
    """Also where its set-up, its import or its build failed."""
    return row.status == "fail" or row.errored


def matches_of(files: Mapping[str, FileCode]) -> Matches:
    return Matches(SourceIndex({path: it.file for path, it in files.items()}, {}), ())
