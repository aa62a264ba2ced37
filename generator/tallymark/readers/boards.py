"""Parses boards. They are JavaScript by name only, and are never run."""

import datetime as dt
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from tallymark.core.errors import InputError
from tallymark.core.redaction.scrubber import Scrubber
from tallymark.core.structured import parse_json, too_deep
from tallymark.core.text import read_text
from tallymark.evidence.board import BoardEvent, BoardLog, FaultyBoard
from tallymark.evidence.plan_folders import BOARD_FILE, FoundPlan
from tallymark.git.tree import Tree
from tallymark.project.settings.limits import Limits

_FILLER = re.compile(r"(?:\s+|//[^\n]*|/\*.*?\*/)*", re.DOTALL)
_OPENING = re.compile(r"qstackBoardEvent[ \t]*+\([ \t]*+")
_CLOSING = re.compile(r"\s*+\)\s*+;?")
_DECODER = json.JSONDecoder(strict=False)
_HEADER = '{"event":"board","format":1}'
_MOST_POINTS = 1_000_000


def read_boards(
    plans: Iterable[FoundPlan], tree: Tree, limits: Limits
) -> tuple[list[BoardLog], list[FaultyBoard]]:
    """The boards of the plans in a recognised layout: the sound ones, and the others."""
    sound, faulty = [], []
    for plan in plans:
        if plan.layout != "unrecognised" and BOARD_FILE in plan.records:
            name = plan.name_beside(BOARD_FILE)
            try:
                text = _read(plan, tree, limits.document_bytes)
                sound.append(parse_board(text, name, limits.depth))
            except InputError as error:
                cause = ". ".join(filter(None, [error.cause, error.remedy]))
                faulty.append(FaultyBoard(name, error.line, cause.removesuffix(".")))
    return sound, faulty


def parse_board(text: str, name: str, depth: int) -> BoardLog:
    calls = _calls(text, name, depth)
    if first := next(calls, None):
        _check_header(*first, name)
    board, scrub = BoardLog(name, [], []), Scrubber()
    for line, value in calls:
        if isinstance(value, dict):
            board.events.append(_event(line, value, scrub))
        else:
            board.not_objects.append(line)
    return board


def _read(plan: FoundPlan, tree: Tree, limit: int) -> str:
    file = plan.file.with_name(BOARD_FILE)
    if file.is_relative_to(tree.root):
        return tree.read(file.relative_to(tree.root).as_posix(), limit)
    if not file.is_file():
        raise InputError("this is not a plain file")
    return read_text(file, BOARD_FILE, limit)


def _calls(text: str, name: str, depth: int) -> Iterator[tuple[int, Any]]:
    """The line and the argument of each call."""
    position, line, last_call = 0, 1, 0
    while True:
        filler = _FILLER.match(text, position)
        start = filler.end() if filler else position
        if start == len(text):
            return
        line += text.count("\n", position, start)
        end_of_line = text.find("\n", start)
        try:
            if line == last_call:
                raise InputError("something follows the call on this line")
            value, length = _call(text[start : end_of_line if end_of_line > 0 else None], depth)
        except InputError as error:
            raise InputError(error.cause, path=name, line=line, remedy=error.remedy) from None
        yield line, value
        position, last_call = start + length, line


def _call(line: str, depth: int) -> tuple[Any, int]:
    """The argument of the call that the line begins with, and the call's length."""
    opening = _OPENING.match(line)
    if not opening:
        raise InputError("this line is no qstackBoardEvent call, comment or blank")
    try:
        _, end = _DECODER.raw_decode(line, opening.end())
    except RecursionError:
        raise too_deep(BOARD_FILE, depth) from None
    except ValueError:
        raise InputError("the call's argument is not valid JSON on one line") from None
    closing = _CLOSING.match(line, end)
    if not closing:
        raise InputError("the call is not closed after its argument")
    return parse_json(line[opening.end() : end], BOARD_FILE, depth), closing.end()


def _check_header(line: int, value: Any, name: str) -> None:
    if not isinstance(value, dict) or value.get("event") != "board":
        raise InputError(f"the first call is not the header {_HEADER}", path=name, line=line)
    if value.get("format") != 1:
        raise InputError("the board is not of format 1, the only one known", path=name, line=line)


def _event(line: int, fields: dict[str, Any], scrub: Scrubber) -> BoardEvent:
    def word(key: str) -> str | None:
        value = fields.get(key)
        return scrub(str(value)) if type(value) in (str, int) and value != "" else None

    return BoardEvent(
        line=line,
        kind=word("event"),
        actor=word("actor") or "(no actor)",
        stamped=fields.get("ts") is not None,
        time=_time(fields.get("ts")),
        card=word("card"),
        points=_points(fields.get("points")),
        source=word("from"),
        target=word("to"),
        split_from=word("split_from"),
    )


def _time(value: Any) -> dt.datetime | None:
    try:
        time = dt.datetime.fromisoformat(value)
    except (TypeError, ValueError):
        return None
    return time if time.tzinfo else time.replace(tzinfo=dt.UTC)


def _points(value: Any) -> int | None:
    """Counts are whole numbers, so points that are not cannot be added up."""
    whole = type(value) in (int, float) and abs(value) <= _MOST_POINTS and value == int(value)
    return int(value) if whole else None
