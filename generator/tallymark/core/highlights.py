"""The few parts of each kind of record that the home page, the trends and the badges show."""

from typing import TYPE_CHECKING, cast

from pydantic import Field

from tallymark.core.record import Item, Part, Record

if TYPE_CHECKING:  # One report must not pay for importing the other two.
    from tallymark.reports.prospect.model.record import Prospect
    from tallymark.reports.reckoning.model.record import Reckoning
    from tallymark.reports.reflection.model.record import Reflection

_MOST_ITEMS = 5


class Share(Part):
    n: int
    of: int
    pct: float | None


class Highlights(Part):
    items: list[Item] = Field(default_factory=list)
    """A reckoning's largest causes, or a reflection's weightiest findings."""
    item_count: int = 0
    flags: list[str] = Field(default_factory=list)
    """What sets this run apart, in words for an index."""

    verdict: str = ""

    headline: str = ""
    broken: list[Item] = Field(default_factory=list)
    """The first few broken rows, promises before cases."""
    classes: dict[str, int] = Field(default_factory=dict)
    denominators: dict[str, Share] = Field(default_factory=dict)
    """Empty where there was no evidence."""
    baseline: str | None = None
    moved: dict[str, int] = Field(default_factory=dict)

    refused: list[str] = Field(default_factory=list)
    months: dict[str, int] = Field(default_factory=dict)
    last_complete_month: str = ""
    instruction_lines: dict[str, int | None] = Field(default_factory=dict)


def highlights_of(record: Record) -> Highlights:
    if record.kind == "reckoning":
        return _of_reckoning(cast("Reckoning", record))
    if record.kind == "reflection":
        return _of_reflection(cast("Reflection", record))
    return Highlights(verdict=cast("Prospect", record).verdict)


def _of_reckoning(record: "Reckoning") -> Highlights:
    from tallymark.reports.reckoning.model.row import CLASSES
    from tallymark.reports.reckoning.summary import headline

    flags = {
        "ratchet tripped": record.tripped,
        "partial": record.partial,
        "unreadable input": bool(record.unreadable),
        "results older than the commit": any(read.older_than_commit for read in record.inputs),
    }
    broken = (row for row in record.rows if row.class_ == "broken")
    shares = record.denominators if record.has_evidence else ()
    return Highlights(
        items=[
            Item(id=c.id, title=c.title, state=f"{len(c.cases):,}", anchor=c.anchor)
            for c in record.causes[:_MOST_ITEMS]
        ],
        item_count=len(record.causes),
        flags=[words for words, raised in flags.items() if raised],
        headline=headline(record),
        broken=[row.item() for row in sorted(broken, key=lambda row: row.entity == "case")[:3]],
        classes={name: record.counts.get(name) or 0 for name in CLASSES},
        denominators={name: Share(n=d.n, of=d.of, pct=d.pct) for name, d in shares},
        baseline=record.baseline,
        moved={
            name.replace("_", " "): len(rows)
            for name, rows in record.changes or ()
            if isinstance(rows, tuple) and rows
        },
    )


def _of_reflection(record: "Reflection") -> Highlights:
    flags = {"computed afterwards": record.scope.as_of, "shallow clone": record.scope.shallow}
    return Highlights(
        items=record.items()[:_MOST_ITEMS],
        item_count=len(record.findings),
        flags=[words for words, raised in flags.items() if raised],
        refused=list(record.refused),
        months=record.momentum.months,
        last_complete_month=record.momentum.last_complete_month,
        instruction_lines=record.instruction_lines(),
    )
