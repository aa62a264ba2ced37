"""The user of `tallymark prospect`, with a terminal or without. Questions go to standard error."""

import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any

import click

from tallymark.cli import output
from tallymark.core import escaping
from tallymark.core.errors import TallymarkError
from tallymark.core.redaction.scrubber import scrub
from tallymark.core.text import check_size, decode
from tallymark.core.wording import slug
from tallymark.reports.prospect.answers.schema import Answers, FrameAnswers, NewPattern, StepAnswer
from tallymark.reports.prospect.load.intake import STANDARD_INPUT
from tallymark.reports.prospect.load.request import User
from tallymark.reports.prospect.model.asks import Ask, AskKind
from tallymark.reports.prospect.model.record import Prospect

_PATIENCE = 3
"""Seconds. Job runners leave standard input open and silent, and nothing may wait on that."""

Option = tuple[str, Callable[[], dict[str, Any]]]


def has_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


class Unattended(User):
    def __init__(self, limit: int, *, waits: bool) -> None:
        self._limit = limit
        self._waits = waits

    def warn(self, message: str) -> None:
        output.warn(message)

    def piped_text(self) -> str | None:
        if not sys.stdin or (sys.stdin.isatty() and not self._waits):
            return None
        first = b"" if self._waits else _first_byte()
        if first is None:
            self.warn(f"nothing came on standard input in {_PATIENCE} s; give `-` to wait for it")
            return None
        return self._read(first)

    def _read(self, first: bytes = b"") -> str | None:
        data = first + sys.stdin.buffer.read(self._limit + 1)
        check_size(len(data), STANDARD_INPUT, self._limit)
        return decode(data, STANDARD_INPUT) if data else None


class AtTerminal(Unattended):
    def pasted_ticket(self, ticket: str, failure: TallymarkError) -> str | None:
        self.warn(failure.cause)
        _say(f"Paste the text of {ticket}, then press Ctrl-D on a new line.")
        return self._read()

    def pick_plan(self, paths: Sequence[str]) -> str:
        _say("Which plan?", bold=True)
        return paths[_choose(paths)]

    def goal(self, heading: str) -> str | None:
        _say("The plan states no goal.", bold=True)
        return _type(f"What is it for? [{heading}]", required=False) or None

    def go_on_with_written_code(self, warning: str) -> bool:
        _say(warning, bold=True)
        return click.confirm("Go on?", default=True, err=True)

    def answer(self, ask: Ask, record: Prospect) -> Answers:
        _present(ask, record)
        if ask.step is None:
            return _success_signal()
        options = [*_OPTIONS[ask.kind], _OTHER, _SKIP]
        fields = options[_choose([label for label, _ in options])][1]()
        return Answers(answers=[StepAnswer(ask=ask.id, **fields)])

    def add_evidence(self, record: Prospect) -> Answers | None:
        steps = {str(step.number): step for step in record.judged}
        while steps:
            _say()
            given = _type(
                "Your own evidence on a step? Its number, or Enter to go on", required=False
            )
            if not given:
                break
            if step := steps.get(given):
                _say(f"Step {step.number}: {step.title}", bold=True)
                fields = _EVIDENCE[_choose([label for label, _ in _EVIDENCE])][1]()
                return Answers(answers=[StepAnswer(step=step.number, **fields)])
            _say(f"There is no open step {given}.")
        return None

    def approve(self, record: Prospect) -> Answers:
        approved = []
        for line in record.suggestions:
            _say(line.text)
            if click.confirm(f"Add that to the backlog of {line.backlog}?", err=True):
                approved.append(line.id)
        has_news = record.lessons and click.confirm("Add a pattern to the library?", err=True)
        return Answers(approve=approved, patterns=[_new_pattern(record)] if has_news else [])


def _typed(key: str, prompt: str, **fixed: Any) -> Callable[[], dict[str, Any]]:
    return lambda: {key: _type(prompt), **fixed}


_EVIDENCE: list[Option] = [
    ("I measured it", _typed("because", "What did you measure?", evidence="measured")),
    ("I infer it", _typed("because", "From what?", evidence="inferred")),
    ("I have evidence against it", _typed("because", "What is it?", evidence="contradicted")),
    ("It is untested", lambda: {"evidence": "untested"}),
]
_ACCEPT = ("The risk is acceptable", _typed("accept", "Acceptable risk because"))
_SMALLER = ("A smaller version will do", _typed("smaller", "Which?"))
_NEEDLESS = ("It is not needed", _typed("because", "Why not?", necessary=False))
_OTHER = ("Other", _typed("because", "Your note"))
_SKIP: Option = ("Skip", lambda: {"skip": True})
_OPTIONS: dict[AskKind, list[Option]] = {
    "evidence": [*_EVIDENCE, _ACCEPT, _SMALLER, _NEEDLESS],
    "risk": [_ACCEPT, _EVIDENCE[0], _SMALLER, _NEEDLESS],
    "design": [("I can make it concrete", _typed("smaller", "As what?")), _ACCEPT, _NEEDLESS],
    "contest": [
        ("The finding is right", _typed("because", "What will you do?", evidence="contradicted")),
        ("The finding is wrong", _typed("contest", "Why?")),
    ],
    "necessity": [("It is needed", _typed("because", "Why?", necessary=True)), _NEEDLESS],
}


def _present(ask: Ask, record: Prospect) -> None:
    _say()
    if ask.step:
        _say(f"Step {ask.step}: {record.steps[ask.step - 1].title}", dim=True)
    _say(ask.question, bold=True)
    _say(f"  Why it matters: {ask.why}")
    for text in ask.tried or ["Nothing was probed."]:
        _say(f"  Tried: {text}")
    if ask.citations:
        _say(f"  See: {', '.join(map(str, ask.citations))}")


def _success_signal() -> Answers:
    choice = _choose(["I can name a signal", _OTHER[0], _SKIP[0]])
    if choice == 0:
        return Answers(frame=FrameAnswers(success_signal=_type("Which?")))
    return Answers(frame=FrameAnswers(because=_type("Your note")) if choice == 1 else None)


def _new_pattern(record: Prospect) -> NewPattern:
    while not (name := slug(_type("Its name"), 60)):
        _say("Use Latin letters or digits.")
    summary, counter = _type("What goes wrong, in a line"), _type("What to do instead")
    phrase = _type("A phrase that gives it away, or Enter for none", required=False)
    libraries = ["The shared library", *(f"That of {project}" for project in record.projects)]
    project = [None, *record.projects][_choose(libraries)] if record.projects else None
    match = [phrase] if phrase else []
    return NewPattern(name=name, summary=summary, counter=counter, match=match, project=project)


def _choose(labels: Sequence[str]) -> int:
    for number, label in enumerate(labels, 1):
        _say(f"  {number}. {label}")
    return int(click.prompt("Choice", type=click.IntRange(1, len(labels)), err=True)) - 1


def _type(prompt: str, *, required: bool = True) -> str:
    while True:
        text = click.prompt(escaping.terminal(prompt), default="", show_default=False, err=True)
        if text.strip() or not required:
            return scrub(text).strip()[:2000]


def _say(line: str = "", **style: Any) -> None:
    output.say(line, err=True, **style)


def _first_byte() -> bytes | None:
    """None where nothing comes in time. A thread waits, since Windows cannot select on a pipe."""
    # Below the buffer, whose lock a thread that is still waiting would hold at exit.
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    came: list[bytes] = []
    reader = threading.Thread(target=lambda: came.append(stream.read(1)), daemon=True)
    reader.start()
    reader.join(_PATIENCE)
    return came[0] if came else None
