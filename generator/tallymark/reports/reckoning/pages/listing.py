"""Which rows a page lists and which it only counts, so that a large ledger gives a light page."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import CLASSES, Class, Row

_MOST_UNRUN = 200
_NEEDS_A_PERSON = ("broken", "undecided", "retirable")


def _is_routine(row: Row) -> bool:
    """A promise or task of a spec, or a surface, that asks for no decision or repair."""
    comes_in_bulk = bool(row.spec) or row.entity == "surface"
    return comes_in_bulk and row.class_ not in _NEEDS_A_PERSON and not row.tickets


def _is_routine_issue(row: Row) -> bool:
    return row.tracked and row.class_ not in _NEEDS_A_PERSON


def _is_unrun(row: Row) -> bool:
    return row.no_result and row.class_ == "unmeasured" and not (row.vanished or row.tickets)


class Listing:
    """Past `most_passes`, passing tests are counted by suite, as are many tests with no result.
    Past `most_routine`, the routine rows of specs, or of a tracker, are left to `full_page`."""

    def __init__(
        self, record: Reckoning, most_passes: int, most_routine: int, full_page: str = ""
    ) -> None:
        rows = record.rows
        passes = [row for row in rows if row.status == "pass"]
        unrun = [row for row in rows if _is_unrun(row)]
        routine = ([row for row in rows if test(row)] for test in (_is_routine, _is_routine_issue))
        too_many_passes = len(passes) > most_passes
        self.counted_passes = [row for row in passes if too_many_passes and row.is_plain_pass]
        self.counted_unrun = unrun if len(unrun) > _MOST_UNRUN else []
        self.left_out = [row for group in routine if len(group) > most_routine for row in group]

        self.counts = Counter(row.class_ for row in rows)
        """The rows of each class that the page lists or counts by suite."""
        self.counts.subtract(row.class_ for row in self.left_out)

        self._full_page = full_page
        self.lacks_rows_of_specs = any(row.spec for row in self.left_out)
        self._specs = {spec.id for spec in record.specs}
        self._counted = {row.id for row in (*self.counted_passes, *self.counted_unrun)}
        self._left_out = {row.id for row in self.left_out}
        self.never_proved = self.listed(row for row in rows if row.never_proved)
        self._of_spec: defaultdict[str, list[Row]] = defaultdict(list)
        self._of_class: defaultdict[Class, list[Row]] = defaultdict(list)
        for row in sorted(self.listed(rows), key=_reading_order):
            if row.spec in self._specs:
                self._of_spec[row.spec].append(row)
            elif not row.never_proved:
                self._of_class[row.class_].append(row)

    def lists(self, row: Row) -> bool:
        return row.id not in self._counted and row.id not in self._left_out

    def listed(self, rows: Iterable[Row]) -> list[Row]:
        return list(filter(self.lists, rows))

    def under_specs(self, rows: Iterable[Row]) -> list[Row]:
        return [row for row in rows if row.spec in self._specs]

    def of_spec(self, spec: str) -> list[Row]:
        return self._of_spec.get(spec, [])

    def of_class(self, class_: Class) -> list[Row]:
        """Without the rows of specs and the issues that were never proved, which stand apart."""
        return self._of_class.get(class_, [])

    def address(self, row: Row) -> str:
        """Empty where no page within reach lists the row."""
        if self.lists(row):
            return f"#{row.anchor}"
        elsewhere = self._full_page and row.id in self._left_out
        return f"{self._full_page}#{row.anchor}" if elsewhere else ""


def by_suite(tests: Iterable[Row]) -> list[tuple[str, int]]:
    """Largest first."""
    return Counter(row.suite or row.path for row in tests).most_common()


def _reading_order(row: Row) -> tuple[bool, int, bool, str, int]:
    """Promises before tasks and tests, the worst class first, and a spec in its own order."""
    place = (row.path, row.line or 0) if row.spec else ("", 0)
    return row.entity in ("task", "case", "surface"), CLASSES.index(row.class_), row.untied, *place
