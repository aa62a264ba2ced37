"""The stored form of what the boards show."""

from typing import Literal

from tallymark.core.parts import Part
from tallymark.evidence.board import Flaw

# The count that each kind of `CardEvent` adds to.
EVENT_COUNTS = {
    "backward-move": "backward_moves",
    "off-scale": "off_scale",
    "claim-race": "claim_races",
    "from-mismatch": "from_mismatches",
    "stray-release": "stray_releases",
}


class CardEvent(Part):
    """A line of a board that was counted as a backward move or a bad write."""

    kind: Flaw | Literal["backward-move"]
    card: str
    actor: str
    line: int


class Blocked(Part):
    card: str
    line: int
    """Where it was first blocked."""
    hours: float | None
    """The spells that ended. Null where one has no readable time."""
    never_left: bool


class Split(Part):
    card: str
    line: int
    points: int
    children_points: int


class Board(Part):
    path: str
    counts: dict[str, int]
    """This board's share of the record's `counts`."""
    card_points: dict[str, int]
    """The points of each card. A split parent has 0."""
    touched: dict[str, list[str]]
    """The cards that each actor touched after breakdown."""
    events: list[CardEvent]
    blocked: list[Blocked]
    splits: list[Split]
    lines: dict[str, list[int]]
    """The lines behind the counts of coordination, and those that are unreadable."""
    holders: list[str]
    flagged: dict[str, list[Flaw]]
    """The cards that the board itself flags now."""

    @property
    def slug(self) -> str:
        """The name of its plan."""
        return self.path.rpartition("/")[0].rpartition("/")[2]


class BoardFault(Part):
    """Why a board is kept out of the totals."""

    path: str
    line: int | None
    cause: str


class Boards(Part):
    boards: list[Board]
    faults: list[BoardFault]
