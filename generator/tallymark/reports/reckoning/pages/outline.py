"""A ledger's rows, sorted into the groups that its pages show."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from tallymark.core.wording import counted, listed
from tallymark.reports.reckoning.model.ledger import Cause, Change
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import CLASSES, Class, Entity, Row
from tallymark.reports.reckoning.model.schedule import Job
from tallymark.reports.reckoning.model.specs import LooseCitation

# What is counted apart, and never in one bar. Promises lead, since people ask after them.
_NOUNS: dict[Entity, str] = {
    "requirement": "promise",
    "brief": "promise",
    "task": "task",
    "defect": "defect",
    "case": "test",
    "surface": "part",
}


class Outline:
    def __init__(self, record: Reckoning) -> None:
        self.record = record
        self.rows = {row.id: row for row in record.rows}
        self.causes = {cause.id: cause for cause in record.causes}
        self.jobs = {job.id: job for job in record.jobs}
        self.never_proved = [row for row in record.rows if row.never_proved]
        self.unclassified = [row for row in record.rows if row.unclassified]
        self.untied = [row for row in record.rows if row.untied]
        self.vanished = [row for row in record.rows if row.vanished]
        self.specs_to_tie = [aside for aside in record.asides if aside.kind == "untied"]
        decisions = (aside for aside in record.asides if aside.kind not in ("retirable", "untied"))
        self.decisions = sorted(
            decisions, key=lambda aside: (-len(aside.holds_up), aside.kind != "undecided")
        )
        self.by_noun: dict[str, list[Row]] = {noun: [] for noun in _NOUNS.values()}
        for row in record.rows:
            self.by_noun[_NOUNS[row.entity]].append(row)
        self.by_class: dict[Class, list[Row]] = {name: [] for name in CLASSES}
        for rows in self.by_noun.values():
            for row in rows:
                self.by_class[row.class_].append(row)
        # A file that was never written comes first: nothing but this report shows it.
        self.contradicted = sorted(
            self.only(self.by_class["undecided"], "task"), key=lambda row: not row.never_made
        )

    def cases_of(self, cause: Cause) -> list[Row]:
        return [self.rows[case] for case in cause.cases]

    def rows_of(self, job: Job) -> list[Row]:
        return [self.rows[key] for key in job.rows]

    def only(self, rows: Iterable[Row], *entities: str) -> list[Row]:
        return [row for row in rows if row.entity in entities]

    def stale(self, rows: Iterable[Row]) -> int:
        return sum(row.stale for row in rows)

    def without(self, rows: Iterable[Row], entity: str) -> list[Row]:
        return [row for row in rows if row.entity != entity]

    def kinds(self, rows: Iterable[Row | Change]) -> str:
        """`2 promises and 14 tests`."""
        counts = Counter(_NOUNS[row.entity] for row in rows)
        return listed([counted(counts[noun], noun) for noun in self.by_noun if counts[noun]])

    @cached_property
    def ambiguous_by_file(self) -> list[list[LooseCitation]]:
        """The file with the most comes first, since one comment settles them all."""
        by_file = defaultdict(list)
        for citation in self.record.loose_citations:
            if citation.fault == "ambiguous":
                by_file[citation.path].append(citation)
        return sorted(by_file.values(), key=len, reverse=True)

    @cached_property
    def moves(self) -> list[tuple[str, tuple[Change, ...]]]:
        """Each heading of what changed that has any rows."""
        if not (changes := self.record.changes):
            return []
        headings = {
            "newly broken": changes.newly_broken,
            "newly unmeasured": changes.newly_unmeasured,
            "newly proved": changes.newly_proved,
            "gone": changes.gone,
            "otherwise changed": changes.other,
        }
        return [(heading, rows) for heading, rows in headings.items() if rows]
