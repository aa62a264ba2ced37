"""Counts one board."""

import datetime as dt
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tallymark.evidence.board import BoardEvent, BoardLog
from tallymark.evidence.cards import Replay
from tallymark.reports.reflection.model.boards import EVENT_COUNTS, Blocked, Board, CardEvent, Split


def count_board(log: BoardLog) -> Board:
    history, now = Replay(log), Replay(log, by_time=True)
    splits = _splits(history)
    parents = {split.card for split in splits}
    points = {name: 0 if name in parents else card.points for name, card in history.cards.items()}
    closed = parents | {name for name, card in history.cards.items() if card.done}
    events, blocked, touched = _noted_events(history), _blocked(history), _touched(history)
    holders, lines = _coordination(log.events)
    lines["unreadable_lines"] = sorted([*log.not_objects, *(e.line for e in history.skipped)])
    flagged = {name: card.flags for name, card in sorted(now.cards.items()) if card.flags}
    kinds = Counter(EVENT_COUNTS[event.kind] for event in events)
    counts = {
        "board_events": sum(event.stamped for event in log.events),
        "created_events": sum(event.kind == "created" for _, event in history.applied),
        "cards_created": len(points),
        "points": sum(points.values()),
        "cards_closed": len(closed),
        "points_closed": sum(points[name] for name in closed),
        "cards_open": len(points) - len(closed),
        "points_open": sum(size for name, size in points.items() if name not in closed),
        "never_left_blocked": sum(spell.never_left for spell in blocked),
        "splits": len(splits),
        **{name: kinds[name] for name in EVENT_COUNTS.values()},
        **{name: len(numbers) for name, numbers in lines.items()},
        "holders": len(holders),
        "boards_held": 1 if holders else 0,
        "flagged_now": len(flagged),
    }
    return Board(
        path=log.name,
        counts=counts,
        card_points=points,
        touched=touched,
        events=events,
        blocked=blocked,
        splits=splits,
        lines=lines,
        holders=holders,
        flagged=flagged,
    )


def _noted_events(history: Replay) -> list[CardEvent]:
    noted = [*history.flaws, *(("backward-move", event) for event in history.backward)]
    return [
        CardEvent(kind=kind, card=event.card, actor=event.actor, line=event.line)
        for kind, event in sorted(noted, key=lambda pair: pair[1].line)
    ]


def _touched(history: Replay) -> dict[str, list[str]]:
    cards: defaultdict[str, set[str]] = defaultdict(set)
    for card, event in history.applied:
        if event.kind != "created":
            cards[event.actor].add(card)
    return {actor: sorted(cards[actor]) for actor in sorted(cards)}


def _splits(history: Replay) -> list[Split]:
    """One for each parent, however often it was split."""
    children: Counter[str | None] = Counter()
    for card in history.cards.values():
        children[card.split_from] += card.points
    lines: dict[str, int] = {}
    for name, event in history.applied:
        if event.kind == "split":
            lines.setdefault(name, event.line)
    return [
        Split(
            card=name, line=line, points=history.cards[name].points, children_points=children[name]
        )
        for name, line in lines.items()
    ]


@dataclass
class _Spells:
    line: int
    since: BoardEvent | None = None
    ended: list[tuple[dt.datetime | None, dt.datetime | None]] = field(default_factory=list)

    @property
    def hours(self) -> float | None:
        lengths = [end - start for start, end in self.ended if start and end and start <= end]
        if len(lengths) < len(self.ended):
            return None
        return round(sum(length / dt.timedelta(hours=1) for length in lengths), 4)


def _blocked(history: Replay) -> list[Blocked]:
    cards: dict[str, _Spells] = {}
    for name, event in history.applied:
        if event.kind == "moved" and event.target == "blocked":
            spells = cards.setdefault(name, _Spells(event.line))
            spells.since = spells.since or event
        elif event.kind in ("moved", "split") and name in cards and (since := cards[name].since):
            cards[name].ended.append((since.time, event.time))
            cards[name].since = None
    return [
        Blocked(card=name, line=spells.line, hours=spells.hours, never_left=bool(spells.since))
        for name, spells in cards.items()
    ]


def _coordination(events: list[BoardEvent]) -> tuple[list[str], dict[str, list[int]]]:
    """Who holds the board at its end, and the lines behind each count."""
    holders: set[str] = set()
    claims, overlapping, writes = [], [], []
    for event in events:
        if event.kind == "coordinator":
            holders.add(event.actor)
            claims.append(event.line)
            if len(holders) > 1:
                overlapping.append(event.line)
        elif event.kind == "stood-down":
            holders.discard(event.actor)
        elif event.card and len(holders) > 1:
            writes.append(event.line)
    return sorted(holders), {
        "coordinator_claims": claims,
        "overlapping_claims": overlapping,
        "writes_under_overlap": writes,
    }
