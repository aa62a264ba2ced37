"""A reflection's page."""

import re
from collections import Counter
from dataclasses import dataclass

from tallymark.evidence.plan_folders import EXECUTION_FILES
from tallymark.pages.report import Neighbours
from tallymark.pages.templates import render
from tallymark.reflection.record import Board, InstructionFile, Reflection
from tallymark.wording import counted

# A board's counts in the order of the page. Where cards and points are both counted, both keys.
_BOARD_ROWS = (
    ("Events", "board_events", None),
    ("“created” events", "created_events", None),
    ("Cards", "cards_created", "points"),
    ("Closed cards", "cards_closed", "points_closed"),
    ("Open cards", "cards_open", "points_open"),
    ("Splits", "splits", None),
    ("Cards that never left blocked", "never_left_blocked", None),
    ("Backward moves", "backward_moves", None),
    ("Off scale", "off_scale", None),
    ("Claim races", "claim_races", None),
    ("From-mismatches", "from_mismatches", None),
    ("Stray releases", "stray_releases", None),
    ("Coordinator claims", "coordinator_claims", None),
    ("Claims while another held the board", "overlapping_claims", None),
    ("Card writes while two or more held it", "writes_under_overlap", None),
    ("Unreadable lines", "unreadable_lines", None),
)


@dataclass(frozen=True)
class _Location:
    path: str
    layout: str
    plans: int


def render_files(record: Reflection, neighbours: Neighbours) -> dict[str, str]:
    plans = record.plans.plans
    locations = Counter((plan.location, plan.layout) for plan in plans)
    page = render(
        "reflection/page.md.j2",
        record=record,
        neighbours=neighbours,
        locations=[_Location(*place, count) for place, count in locations.most_common()],
        execution_files={name: sum(name in p.records for p in plans) for name in EXECUTION_FILES},
        board_rows=_BOARD_ROWS,
        sizes_by_day=lambda file: _sizes_by_day(file, record),
        touched_in_all=_touched_in_all(record.boards.boards),
        points_of=_points_of,
        duration=_duration,
        line_ranges=_line_ranges,
    )
    return {f"{record.id}.md": re.sub(r"\n{3,}", "\n\n", page)}


def _sizes_by_day(file: InstructionFile, record: Reflection) -> list[tuple[str, int, bool]]:
    """The file's size at the end of each day that it changed, and whether it was pruned then."""
    pruned = {pruning.date for pruning in file.prunings}
    sizes = {
        change.date: change.lines
        for change in file.changes
        if change.date
        and change.lines is not None
        and change.date.isoformat()[:7] in record.momentum.months
    }
    return [(str(day), lines, day in pruned) for day, lines in sorted(sizes.items())]


def _touched_in_all(boards: list[Board]) -> list[tuple[str, int, int]]:
    """Each actor with their cards and points, the busiest first."""
    cards: Counter[str] = Counter()
    points: Counter[str] = Counter()
    for board in boards:
        for actor, touched in board.touched.items():
            cards[actor] += len(touched)
            points[actor] += _points_of(board, touched)
    return [(actor, count, points[actor]) for actor, count in cards.most_common()]


def _duration(hours: float) -> str:
    return counted(round(hours * 60), "minute") if hours < 1 else f"{hours:,.1f} hours"


def _points_of(board: Board, cards: list[str]) -> int:
    return sum(board.card_points[card] for card in cards)


def _line_ranges(lines: list[int]) -> str:
    """`2, 19-40`."""
    runs: list[list[int]] = []
    for line in lines:
        if runs and runs[-1][1] == line - 1:
            runs[-1][1] = line
        else:
            runs.append([line, line])
    return ", ".join(
        str(first) if first == last else f"{first}\u2013{last}" for first, last in runs
    )
