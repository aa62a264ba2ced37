"""A ledger's rows, sorted into the groups that its two pages show."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tallymark.reports.reckoning.model.ledger import Cause, Change
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import CLASSES, Class, Row

_MOST_PASSES_IN_THE_LETTER = 1000

# A bar reads from what is proved, through what is not known, to what is broken.
_BAR_ORDER: tuple[Class, ...] = (
    "verified-done",
    "retirable",
    "waived",
    "unmeasured",
    "unjoined",
    "unnamed",
    "undecided",
    "unbuilt",
    "broken",
)


@dataclass(frozen=True)
class Segment:
    """One class's part of a bar. `start` and `width` are percentages."""

    class_: Class
    rows: int
    start: float
    width: float


class Outline:
    def __init__(self, record: Reckoning) -> None:
        self.record = record
        self.rows = {row.id: row for row in record.rows}
        self.causes = {cause.id: cause for cause in record.causes}
        self.jobs = {job.id: job for job in record.jobs}
        self.cases = [row for row in record.rows if row.entity == "case"]
        self.promises = [row for row in record.rows if row.entity in ("requirement", "brief")]
        self.never_proved = [row for row in record.rows if row.never_proved]
        self.unclassified = [row for row in record.rows if row.unclassified]
        self.on_nothing = [row for row in record.rows if row.untied]
        decisions = (aside for aside in record.asides if aside.kind not in ("retirable", "untied"))
        self.decisions = sorted(decisions, key=lambda aside: -len(aside.holds_up))
        self.passes = [row for row in self.cases if row.status == "pass"]
        self.page_lists_passes = record.lists_every_pass
        self.letter_lists_passes = len(self.passes) <= _MOST_PASSES_IN_THE_LETTER
        self.by_class: dict[Class, list[Row]] = {name: [] for name in CLASSES}
        # Promises lead each class, since they are what people ask after.
        for row in sorted(record.rows, key=lambda row: row.entity in ("case", "surface")):
            if not row.never_proved:
                self.by_class[row.class_].append(row)

    def listed(self, class_: Class, *, passes: bool) -> list[Row]:
        """The rows of a class, with or without its plain passes."""
        return [row for row in self.by_class[class_] if passes or not row.is_plain_pass]

    def anchor(self, key: str, *, passes: bool) -> str:
        """The anchor of a row or cause on a page that does or does not list plain passes."""
        if key in self.causes:
            return self.causes[key].anchor
        row = self.rows.get(key)
        return row.anchor if row and (passes or not row.is_plain_pass) else ""

    def cases_of(self, cause: Cause) -> list[Row]:
        return [self.rows[case] for case in cause.cases]

    def only(self, rows: Iterable[Row], *entities: str) -> list[Row]:
        return [row for row in rows if row.entity in entities]

    def bar(self, rows: list[Row]) -> list[Segment]:
        counts = Counter(row.class_ for row in rows)
        # One failure among thousands must still show.
        sizes = {name: max(counts[name], len(rows) / 70) for name in _BAR_ORDER if counts[name]}
        segments, start = [], 0.0
        for name, size in sizes.items():
            width = 100 * size / sum(sizes.values())
            segments.append(Segment(name, counts[name], round(start, 2), round(width, 2)))
            start += width
        return segments

    @cached_property
    def passes_by_suite(self) -> list[tuple[str, int]]:
        suites = Counter(row.suite or row.path for row in self.passes if row.is_plain_pass)
        return sorted(suites.items())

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
