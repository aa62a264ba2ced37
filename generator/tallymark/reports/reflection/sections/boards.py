"""Board flow: all the boards together."""

from collections.abc import Iterator, Mapping

from tallymark.core.wording import counted, listed
from tallymark.evidence.board import BoardLog, FaultyBoard
from tallymark.reports.reflection.model.boards import Board, BoardFault, Boards
from tallymark.reports.reflection.model.record import Finding
from tallymark.reports.reflection.sections.board_counts import count_board
from tallymark.reports.reflection.sections.section import Section, finding

FEWEST_BOARDS = 3
FEWEST_EVENTS = 20

_BAD_WRITES = {
    "off_scale": ("card off the scale", "cards off the scale"),
    "claim_races": ("claim race", None),
    "from_mismatches": ("from-mismatch", "from-mismatches"),
    "stray_releases": ("stray release", None),
}


def board_flow(logs: list[BoardLog], faulty: list[FaultyBoard]) -> Section[Boards]:
    boards = [count_board(log) for log in logs]
    names = count_board(BoardLog("", [], [])).counts
    counts = {"boards": len(boards)} | {n: sum(b.counts[n] for b in boards) for n in names}
    refusal = _refusal(len(boards), counts["board_events"], len(faulty))
    faults = [BoardFault(path=board.name, line=board.line, cause=board.cause) for board in faulty]
    # Neither a held board nor a broken one is a matter of how much evidence there is.
    findings = [*_held(boards), *_broken(faults), *([] if refusal else _flow(counts))]
    return Section("boards", Boards(boards=boards, faults=faults), counts, {}, findings, refusal)


def _refusal(boards: int, events: int, faulty: int) -> str | None:
    if boards >= FEWEST_BOARDS and events >= FEWEST_EVENTS:
        return None
    need = f"a finding needs {FEWEST_BOARDS} boards and {FEWEST_EVENTS} events"
    if not boards:
        return f"no {'sound ' if faulty else ''}board was found in a recognised layout; {need}"
    return f"{counted(boards, 'board')} with {counted(events, 'event')}; {need}"


def _held(boards: list[Board]) -> Iterator[Finding]:
    if held := [f"{board.slug} by {listed(board.holders, 3)}" for board in boards if board.holders]:
        subject = counted(len(held), "board is", "boards are")
        places = "; ".join(held[:3]) + ("; and more" if held[3:] else "")
        yield finding("boards", "Boards still held", f"{subject} still held: {places}.")


def _broken(faults: list[BoardFault]) -> Iterator[Finding]:
    if places := [f"{fault.path}:{fault.line}" if fault.line else fault.path for fault in faults]:
        subject = counted(len(places), "board has a fault and is", "boards have faults and are")
        text = f"{subject} kept out of the totals: {listed(places, 2)}."
        yield finding("boards", "Faulty boards", text)


def _flow(counts: Mapping[str, int]) -> Iterator[Finding]:
    yield finding(
        "boards",
        "Cards closed",
        f"{counts['cards_closed']:,} of {counted(counts['cards_created'], 'card')} on "
        f"{counts['boards']:,} boards closed, with {counts['points_closed']:,} of "
        f"{counted(counts['points'], 'point')}.",
    )
    if bad := [counted(counts[name], *noun) for name, noun in _BAD_WRITES.items() if counts[name]]:
        yield finding("boards", "Bad writes", f"The boards' history has {listed(bad)}.")
    if writes := counts["writes_under_overlap"]:
        subject = counted(writes, "card write was", "card writes were")
        text = f"{subject} made while two or more coordinators held a board."
        yield finding("boards", "Writes under overlap", text)
    if stuck := counts["never_left_blocked"]:
        text = f"{counted(stuck, 'card')} never left the blocked column."
        yield finding("boards", "Never left blocked", text)
