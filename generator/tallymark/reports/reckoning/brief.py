"""A reckoning in a few lines, for a coding agent: the verdict, then where to look."""

from collections.abc import Iterator, Sequence

from tallymark.core.wording import counted, shortened
from tallymark.reports.reckoning.model.ledger import Ledger
from tallymark.reports.reckoning.model.row import Row
from tallymark.reports.reckoning.summary import headline, how_to_run, promises, warnings

_MOST_OF_A_KIND = 5
_LONGEST = 160


def brief_lines(record: Ledger) -> list[str]:
    advice = "" if record.has_evidence else how_to_run(record)
    verdict = filter(None, [warnings(record), headline(record), advice, promises(record)])
    return [*verdict, *_findings(record)]


def _findings(record: Ledger) -> Iterator[str]:
    rows = {row.id: row for row in record.rows}
    for class_ in ("broken", "undecided"):
        found = [row for row in record.rows if row.class_ == class_]
        found.sort(key=lambda row: (row.status == "known-fail", row.entity == "case"))
        yield from _few(class_, [f"{_place(row)}: {_short(row.why)}" for row in found])
    causes = [
        f"{_place(rows[cause.cases[0]])}: {_short(cause.title)} "
        f"({counted(len(cause.cases), 'test')}). {cause.remedy}"
        for cause in record.causes
        if cause.cases and record.has_evidence
    ]
    yield from _few("unmeasured", causes)
    unproved = (r for r in record.rows if r.entity == "requirement" and r.class_ == "unmeasured")
    yield from _few("unproved", [f"{_place(row)}: {_short(row.why)}" for row in unproved])


def _few(label: str, lines: Sequence[str]) -> Iterator[str]:
    yield from (f"{label} {line}" for line in lines[:_MOST_OF_A_KIND])
    if len(lines) > _MOST_OF_A_KIND:
        yield f"{label}: {len(lines) - _MOST_OF_A_KIND:,} more in --json"


def _place(row: Row) -> str:
    where = f"{row.file}:{row.line}" if row.line else row.file
    return _short(f"{where} {row.title if row.line and row.status else row.id}")


def _short(text: str) -> str:
    return shortened(text, _LONGEST)
