"""Board flow: all the boards together."""

import datetime as dt
from collections.abc import Iterator, Mapping

from tallymark.core.wording import counted, listed
from tallymark.evidence.board import BoardLog, FaultyBoard
from tallymark.reports.reflection.model.boards import Board, BoardFault, Boards
from tallymark.reports.reflection.sections.boards.counts import count_board
from tallymark.reports.reflection.sections.evidence import Evidence
from tallymark.reports.reflection.sections.section import Category, Fact, Section, share

FEWEST_BOARDS = 3
FEWEST_EVENTS = 20

_OF_A_BOARD = tuple(count_board(BoardLog("", [], [])).counts)
_BAD_WRITES = {
    "off_scale": ("card off the scale", "cards off the scale"),
    "claim_races": ("claim race", None),
    "from_mismatches": ("from-mismatch", "from-mismatches"),
    "stray_releases": ("stray release", None),
}


def board_flow(logs: list[BoardLog], faulty: list[FaultyBoard], today: dt.date) -> Section:
    boards = [count_board(log) for log in logs]
    counts = {"boards": len(boards)} | {n: sum(b.counts[n] for b in boards) for n in _OF_A_BOARD}
    refusal = _refusal(len(boards), counts["board_events"], len(faulty))
    faults = [BoardFault(path=board.name, line=board.line, cause=board.cause) for board in faulty]
    # Neither a held board nor a broken one is a matter of how much evidence there is.
    findings = [Fact(title, text, 1, today) for title, text in (*_held(boards), *_broken(faults))]
    if not refusal:
        times = (event.time for log in logs for event in log.events if event.time)
        last = max((time.date() for time in times), default=None)
        findings += [Fact(title, text, size, last) for title, text, size in _flow(counts)]
    return Section(counts, {}, findings, refusal, {"boards": Boards(boards=boards, faults=faults)})


def _refusal(boards: int, events: int, faulty: int) -> str | None:
    if boards >= FEWEST_BOARDS and events >= FEWEST_EVENTS:
        return None
    need = f"a finding needs {FEWEST_BOARDS} boards and {FEWEST_EVENTS} events"
    if not boards:
        return f"no {'sound ' if faulty else ''}board was found in a recognised layout; {need}"
    return f"{counted(boards, 'board')} with {counted(events, 'event')}; {need}"


def _held(boards: list[Board]) -> Iterator[tuple[str, str]]:
    if held := [f"{board.slug} by {listed(board.holders, 3)}" for board in boards if board.holders]:
        subject = counted(len(held), "board is", "boards are")
        places = "; ".join(held[:3]) + ("; and more" if held[3:] else "")
        yield "Boards still held", f"{subject} still held: {places}."


def _broken(faults: list[BoardFault]) -> Iterator[tuple[str, str]]:
    if places := [f"{fault.path}:{fault.line}" if fault.line else fault.path for fault in faults]:
        subject = counted(len(places), "board has a fault and is", "boards have faults and are")
        text = f"{subject} kept out of the totals: {listed(places, 2)}."
        yield "Faulty boards", text


def _flow(counts: Mapping[str, int]) -> Iterator[tuple[str, str, float]]:
    cards, events = counts["cards_created"], counts["board_events"]
    text = (
        f"{counts['cards_closed']:,} of {counted(cards, 'card')} on {counts['boards']:,} boards "
        f"closed, with {counts['points_closed']:,} of {counted(counts['points'], 'point')}."
    )
    yield "Cards closed", text, share(max(counts["cards_closed"], counts["cards_open"]), cards)
    if bad := [counted(counts[name], *noun) for name, noun in _BAD_WRITES.items() if counts[name]]:
        size = share(sum(counts[name] for name in _BAD_WRITES), events)
        yield "Bad writes", f"The boards' history has {listed(bad)}.", size
    if writes := counts["writes_under_overlap"]:
        subject = counted(writes, "card write was", "card writes were")
        text = f"{subject} made while two or more coordinators held a board."
        yield "Writes under overlap", text, share(writes, events)
    if stuck := counts["never_left_blocked"]:
        text = f"{counted(stuck, 'card')} never left the blocked column."
        yield "Never left blocked", text, share(stuck, cards)


def _count(found: Evidence) -> Section:
    return board_flow(*found.boards(), found.date)


CATEGORY = Category("boards", "Board flow", ("boards", *_OF_A_BOARD), _count)
