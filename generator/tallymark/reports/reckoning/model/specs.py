"""The part of the ledger that says which specs were read, and which citations tie nothing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from tallymark.core.parts import Part
from tallymark.evidence.specs import Layout, SpecState
from tallymark.reports.reckoning.model.row import Row, Sparse


class Spec(Part):
    """A feature or change. Its promises and tasks are the rows whose `spec` is its id."""

    id: str
    """Its folder, or the file where it has no folder of its own."""
    name: str
    layout: Layout
    state: SpecState


class LooseCitation(Part):
    """A citation in a test's source, a task or `ties.yml` that ties nothing."""

    fault: Literal["ambiguous", "unknown"]
    name: str
    path: str
    line: int
    candidates: Sparse[tuple[str, ...]] = ()
    """The first few that an ambiguous one may mean, or the nearest to an unknown one."""


@dataclass(frozen=True, slots=True)
class Tally:
    """The counts of one spec, or of all. The five after `promises` add up to it."""

    promises: int
    proved: int
    broken: int
    not_run: int
    """Tied to a test that gave no verdict."""
    untied: int
    waived: int
    claimed: int
    """The promises that a ticked task names."""
    claimed_proved: int
    tasks: int
    ticked: int
    contradicted: int
    never_made: int
    """The contradicted ticks that name a file or name that no commit has."""
    open: int
    """Not ticked, and not waived."""

    @classmethod
    def of(cls, rows: Iterable[Row]) -> Self:
        own = [row for row in rows if row.spec]
        promises = [row for row in own if row.entity == "requirement"]
        tasks = [row for row in own if row.entity == "task"]
        ticked = [row for row in tasks if row.closed]
        named = {row_id for row in ticked for row_id in row.cited}
        claimed = [row for row in promises if row.id in named]
        contradicted = [row for row in ticked if row.class_ == "undecided"]
        return cls(
            promises=len(promises),
            proved=sum(row.class_ == "verified-done" for row in promises),
            broken=sum(row.class_ in ("broken", "undecided") for row in promises),
            not_run=sum(row.class_ == "unmeasured" and not row.untied for row in promises),
            untied=sum(row.untied for row in promises),
            waived=sum(row.class_ == "waived" for row in promises),
            claimed=len(claimed),
            claimed_proved=sum(row.class_ == "verified-done" for row in claimed),
            tasks=len(tasks),
            ticked=len(ticked),
            contradicted=len(contradicted),
            never_made=sum(bool(row.never_made) for row in contradicted),
            open=sum(not row.closed and row.class_ != "waived" for row in tasks),
        )


def tallies(specs: Sequence[Spec], rows: Iterable[Row]) -> list[tuple[Spec, Tally]]:
    by_spec: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row.spec:
            by_spec[row.spec].append(row)
    return [(spec, Tally.of(by_spec[spec.id])) for spec in specs]
