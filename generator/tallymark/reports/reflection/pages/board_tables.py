"""The tables of a reflection's page for one board, or for all of them together."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from tallymark.core.wording import counted, runs_of
from tallymark.reports.reflection.model.boards import EVENT_COUNTS, Board

_LABELS = {
    "board_events": "Events",
    "created_events": "“created” events",
    "cards_created": "Cards",
    "cards_closed": "Closed",
    "cards_open": "Open",
    "splits": "Split",
    "never_left_blocked": "Never left blocked",
    "backward_moves": "Backward moves",
    "off_scale": "Off scale",
    "claim_races": "Claim races",
    "from_mismatches": "From-mismatches",
    "stray_releases": "Stray releases",
    "coordinator_claims": "Coordinator claims",
    "overlapping_claims": "Claims while another held the board",
    "writes_under_overlap": "Card writes while two or more held it",
    "unreadable_lines": "Unreadable lines",
}


@dataclass(frozen=True)
class Row:
    label: str
    count: int
    points: int | None
    """Those of the cards that it concerns. None for a count that is not of cards."""
    lines: str = ""


def history_rows(boards: list[Board]) -> Iterator[Row]:
    points = [_points(board) for board in boards]
    for name, label in _LABELS.items():
        yield Row(
            label,
            count=sum(board.counts[name] for board in boards),
            points=sum(one[name] for one in points) if name in points[0] else None,
            lines="" if boards[1:] else _ranges(_lines(boards[0], name)),
        )


def actor_rows(boards: list[Board]) -> list[Row]:
    """The cards that each actor touched, the busiest first."""
    cards: Counter[str] = Counter()
    points: Counter[str] = Counter()
    for board in boards:
        for actor, touched in board.touched.items():
            cards[actor] += len(touched)
            points[actor] += _points_of(board, touched)
    return [Row(actor, count, points[actor]) for actor, count in cards.most_common()]


def duration(hours: float) -> str:
    return counted(round(hours * 60), "minute") if hours < 1 else f"{hours:,.1f} hours"


def _points(board: Board) -> dict[str, int]:
    return {
        "cards_created": board.counts["points"],
        "cards_closed": board.counts["points_closed"],
        "cards_open": board.counts["points_open"],
        "never_left_blocked": _points_of(board, [b.card for b in board.blocked if b.never_left]),
        **{
            name: _points_of(board, {event.card for event in board.events if event.kind == kind})
            for kind, name in EVENT_COUNTS.items()
        },
    }


def _points_of(board: Board, cards: Collection[str]) -> int:
    return sum(board.card_points[card] for card in cards)


def _lines(board: Board, name: str) -> list[int]:
    noted = [event.line for event in board.events if EVENT_COUNTS[event.kind] == name]
    return board.lines.get(name, noted)


def _ranges(lines: list[int]) -> str:
    """`2, 19-40`."""
    return ", ".join(
        f"{run[0]}\u2013{run[-1]}" if run[1:] else str(run[0]) for run in runs_of(lines)
    )
