"""Reads answers from a file, which must be sound, or from a program, which need not be."""

import difflib
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from tallymark.core.errors import InputError, first_fault
from tallymark.core.structured import parse_json, parse_yaml
from tallymark.reports.prospect.answers.schema import Answers, FrameAnswers, NewPattern, StepAnswer
from tallymark.reports.prospect.decide.questions import SUCCESS_ASK

_FENCED = re.compile(r"^```\w*\n(.*?)^```", re.M | re.S)
_ASK_ID = re.compile(rf"[a-z]+-[0-9a-f]{{8}}|\d+|{SUCCESS_ASK}")
_MOST_ANSWERS = 5_000


def parse_answers(text: str, name: str, depth: int) -> Answers:
    parse = parse_json if name.lower().endswith(".json") else parse_yaml
    # A model that writes the file often fences it. The line is kept, so that errors count right.
    fenced = _FENCED.match(text)
    data = parse(f"\n{fenced[1]}" if fenced else text, name, depth)
    if data is None:
        raise InputError("it is empty", path=name)
    try:
        return Answers.model_validate(_in_full(data))
    except ValidationError as error:
        raise InputError(
            first_fault(error),
            path=name,
            remedy=_nearest_key(error) or "The manual's page on the prospect shows the form.",
        ) from None


def parse_reply(text: str, depth: int) -> tuple[Answers, int]:
    """The answers in what a program printed, and how many more were malformed."""
    data = next(_documents(text, depth), None)
    if data is None:
        raise InputError("it printed no answers that could be read")
    listed = data.get("answers")
    given = listed[:_MOST_ANSWERS] if isinstance(listed, list) else []
    answers, frame = [], None
    for one in given:
        with suppress(ValidationError):
            answers.append(StepAnswer.model_validate(_known(one, StepAnswer.model_fields)))
    with suppress(ValidationError):
        frame = FrameAnswers.model_validate(_known(data.get("frame"), FrameAnswers.model_fields))
    return Answers(answers=answers, frame=frame), len(given) - len(answers)


def _documents(text: str, depth: int) -> Iterator[dict[str, Any]]:
    """Models wrap their JSON in fences and in chat."""
    fenced = _FENCED.search(text)
    spans = [text[text.find(a) : text.rfind(b) + 1] for a, b in ("{}", "[]")]
    tries = [(parse_json, part) for part in [text, *([fenced[1]] if fenced else []), *spans]]
    for parse, part in [*tries, (parse_yaml, fenced[1] if fenced else text)]:
        with suppress(InputError):
            data = _in_full(parse(part, "the reply", depth))
            if isinstance(data, dict) and data.keys() & {"answers", "frame"}:
                yield data


def _in_full(data: Any) -> Any:
    """People also write a bare list, one answer, or answers under asks' ids or steps' numbers."""
    if isinstance(data, list):
        data = {"answers": data}
    if not isinstance(data, dict):
        return data
    if data.keys() & {"ask", "id", "step"}:
        data = {"answers": [data]}
    keyed = {key: value for key, value in data.items() if _ASK_ID.fullmatch(str(key))}
    given = data.get("answers", [] if keyed else None)
    if isinstance(given, dict):
        given = [_under(key, value) for key, value in given.items()]
    if keyed and isinstance(given, list):
        given = [*given, *(_under(key, value) for key, value in keyed.items())]
        data = {key: value for key, value in data.items() if key not in keyed}
    return _sorted_out(data, given) if isinstance(given, list) else data


def _under(key: object, answer: Any) -> Any:
    if key == SUCCESS_ASK and isinstance(answer, str):
        answer = {"because": answer}
    name = "step" if str(key).isdigit() else "ask"
    return {name: key, **answer} if isinstance(answer, dict) else answer


def _sorted_out(data: dict[str, Any], given: list[Any]) -> dict[str, Any]:
    """The ask for a success signal has an id like any other, but its answer is the frame's."""
    answers, frame = [], data.get("frame") or {}
    for answer in given:
        fields = answer.items() if isinstance(answer, dict) else ()
        named = {"ask" if key == "id" else key: value for key, value in fields}
        signal = named.get("success_signal") or named.get("because")
        if named.get("ask") == SUCCESS_ASK and signal and isinstance(frame, dict):
            frame = {"success_signal": signal, **_known(named, ("by", "cite", "quote")), **frame}
        else:
            answers.append(named or answer)
    return data | {"answers": answers, "frame": frame or None}


def _known(data: Any, fields: Collection[str]) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: value for key, value in data.items() if key in fields and value not in (None, "")}


def _nearest_key(error: ValidationError) -> str | None:
    fault = error.errors()[0]
    if fault["type"] != "extra_forbidden":
        return None
    parts = {"answers": StepAnswer, "frame": FrameAnswers, "patterns": NewPattern}
    model: Any = parts.get(str(fault["loc"][0]), Answers) if fault["loc"][1:] else Answers
    nearest = difflib.get_close_matches(str(fault["loc"][-1]), model.model_fields, 1, 0)
    return f"The nearest key is `{nearest[0]}`."
