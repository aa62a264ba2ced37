"""A board: the log of what agents did with the cards of one plan."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

Flaw = Literal["off-scale", "claim-race", "from-mismatch", "stray-release"]


@dataclass(frozen=True, slots=True)
class BoardEvent:
    """One call on a board. A field that is missing, or of the wrong type, is None."""

    line: int
    kind: str | None
    actor: str
    stamped: bool
    """Whether it has a `ts`, readable or not."""
    time: dt.datetime | None
    card: str | None
    points: int | None
    source: str | None
    """`from`."""
    target: str | None
    """`to`."""
    split_from: str | None


@dataclass(frozen=True)
class BoardLog:
    name: str
    events: list[BoardEvent]
    not_objects: list[int]
    """The lines of calls whose value is no object."""


@dataclass(frozen=True)
class FaultyBoard:
    name: str
    line: int | None
    cause: str
