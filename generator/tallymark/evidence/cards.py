"""Replays a board's events on its cards, as history or as the board itself shows them."""

import datetime as dt
from dataclasses import dataclass, field

from tallymark.evidence.board import BoardEvent, BoardLog, Flaw

SCALE = (1, 2, 3, 5, 8)
CARD_EVENTS = ("created", "claimed", "released", "note", "moved", "split")
_ORDER = ("backlog", "claimed", "in-progress", "review", "done")


@dataclass
class Card:
    """A card since its last `created`."""

    points: int
    status: str = "backlog"
    claim: BoardEvent | None = None
    """The owner's claim."""
    losers: set[str] = field(default_factory=set)
    """Who lost a race for it, and has not released it since."""
    flaws: set[Flaw] = field(default_factory=set)
    split_from: str | None = None
    done: bool = False
    """Whether its last move was to `done`. A release after that does not undo the work."""
    took: dt.timedelta | None = None
    """From the claim to that move."""

    @property
    def flags(self) -> list[Flaw]:
        """A race is the one flaw that clears."""
        return sorted(self.flaws if self.losers else self.flaws - {"claim-race"})


class Replay:
    """A race goes to the first claim in the file, or `by_time` to the earliest."""

    def __init__(self, board: BoardLog, *, by_time: bool = False) -> None:
        self._by_time = by_time
        self.cards: dict[str, Card] = {}
        self.applied: list[tuple[str, BoardEvent]] = []
        """The events that name a declared card, each with that card's id."""
        self.skipped: list[BoardEvent] = []
        self.flaws: list[tuple[Flaw, BoardEvent]] = []
        self.backward: list[BoardEvent] = []
        for event in board.events:
            if event.kind not in CARD_EVENTS:
                continue
            if event.card and (event.kind == "created" or event.card in self.cards):
                self.applied.append((event.card, event))
                self._apply(event.card, event)
            else:
                self.skipped.append(event)

    def _apply(self, name: str, event: BoardEvent) -> None:
        if event.kind == "created":
            self.cards[name] = Card(event.points or 0, split_from=event.split_from)
            if event.points not in SCALE:
                self._flag(self.cards[name], "off-scale", event)
        elif event.kind == "claimed":
            self._claim(self.cards[name], event)
        elif event.kind == "released":
            self._release(self.cards[name], event)
        elif event.kind == "moved":
            self._move(self.cards[name], event)
        elif event.kind == "split":
            self.cards[name].status = "split"

    def _claim(self, card: Card, event: BoardEvent) -> None:
        if card.claim is None:
            card.claim, card.status = event, "claimed"
            return
        self._flag(card, "claim-race", event)
        card.losers |= {event.actor, card.claim.actor}
        if self._by_time and event.time and card.claim.time and event.time < card.claim.time:
            card.claim = event
        card.losers.remove(card.claim.actor)

    def _release(self, card: Card, event: BoardEvent) -> None:
        if card.claim and card.claim.actor == event.actor:
            card.claim, card.status = None, "backlog"
        elif event.actor in card.losers:
            card.losers.remove(event.actor)
        else:
            self._flag(card, "stray-release", event)

    def _move(self, card: Card, event: BoardEvent) -> None:
        if event.source != card.status:
            self._flag(card, "from-mismatch", event)
        source, target = event.source or card.status, event.target or card.status
        if source in _ORDER and target in _ORDER[: _ORDER.index(source)]:
            self.backward.append(event)
        card.status, card.done = target, target == "done"
        began = card.claim.time if card.claim else None
        card.took = event.time - began if card.done and event.time and began else None

    def _flag(self, card: Card, flaw: Flaw, event: BoardEvent) -> None:
        card.flaws.add(flaw)
        self.flaws.append((flaw, event))


def cycle_times(board: BoardLog) -> list[tuple[int, float]]:
    """The points and claim-to-done minutes of each finished card that has both."""
    return [
        (card.points, card.took / dt.timedelta(minutes=1))
        for card in Replay(board, by_time=True).cards.values()
        if card.points > 0 and card.took is not None and card.took >= dt.timedelta()
    ]
