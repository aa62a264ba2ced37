"""The part of the ledger that says what to do: jobs in waves, and what stands beside them."""

from typing import Literal, get_args

from tallymark.core.parts import Part
from tallymark.reports.reckoning.model.row import Sparse

TierName = Literal["S", "M", "L", "XL"]
TIER_NAMES: tuple[TierName, ...] = get_args(TierName)


class Tier(Part):
    """How long one job of a size takes, in minutes on the wall clock."""

    low: int
    median: int
    high: int
    source: Literal["default", "settings", "boards"] = "default"
    cards: Sparse[int] = 0
    """How many finished cards of the project's boards the figures rest on."""


class Job(Part):
    id: str
    """The id of the row or cause that it settles."""
    title: str
    tier: TierName
    why: str
    """Why it has that tier."""
    rows: Sparse[tuple[str, ...]] = ()
    """Its sub-tasks: the rows that it settles, besides its own and a cause's cases."""
    after: Sparse[tuple[str, ...]] = ()
    """The jobs that it waits for."""


class Wave(Part):
    """Jobs that can be done side by side."""

    jobs: tuple[str, ...]
    low_minutes: int
    high_minutes: int
    serial_minutes: int
    """The sum of the jobs' medians."""
    bounded_by: Literal["slowest-member", "observed-speedup-ceiling"]
    """Which bound set the low."""


class Aside(Part):
    """A decision or a piece of bookkeeping. It has no duration."""

    id: str
    """The id of its row, or one of its own for a cycle or for a spec's untied promises."""
    kind: Literal["undecided", "unjoined", "unnamed", "cycle", "retirable", "untied"]
    holds_up: Sparse[tuple[str, ...]] = ()
    """The jobs that wait for it."""
    members: Sparse[tuple[str, ...]] = ()
    """The rows of a cycle, which wait for one another. Or a spec's requirements that lack a
    tie to a test of this run."""


class Schedule(Part):
    """What the waves were worked out from, and their totals."""

    slots: int
    """How many jobs can be worked on at once."""
    tiers: dict[TierName, Tier]
    low_minutes: int
    high_minutes: int
    serial_minutes: int
