"""The part of the ledger that says which specs were read, and which citations tie nothing."""

from typing import Literal

from tallymark.core.parts import Part
from tallymark.evidence.specs import Layout, SpecState
from tallymark.reports.reckoning.model.row import Sparse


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
