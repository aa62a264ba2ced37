"""`command`: a make target, a just recipe, a package script or a script file is there."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from tallymark.evidence.file_kinds import base_name
from tallymark.evidence.planning.repository import Place
from tallymark.evidence.planning.statements import Command, Runner
from tallymark.reports.prospect.claims.paths import absent_file
from tallymark.reports.prospect.claims.scope import StepScope
from tallymark.reports.prospect.model.claims import Claim, ClaimResult
from tallymark.reports.prospect.model.steps import Citation
from tallymark.reports.prospect.phrases import code

_RUNNERS: dict[Runner, tuple[str, str]] = {
    "make": ("Makefile", "target"),
    "just": ("justfile", "recipe"),
    "package": ("package.json", "script"),
}
_Outcome = tuple[ClaimResult, str, Place | Citation | None, str | None]


def check_commands(scope: StepScope) -> Iterator[Claim]:
    for command in scope.step.statements.commands:
        check = _script if command.runner == "script" else _target
        if not command.is_added and (outcome := check(scope, command)):
            result, text, at, nearest = outcome
            yield scope.claim(
                "command", command.text, result, text, line=command.line, at=at, nearest=nearest
            )


def _script(scope: StepScope, command: Command) -> _Outcome | None:
    file = scope.locate(command.subject)
    if file.is_file:
        return "holds", f"{code(file.path)} exists.", Place(file.path, 0), None
    if file.state != "absent" or scope.is_made(file):
        return None
    result, rest, at, nearest = absent_file(scope, file)
    return result, f"The script {code(file.path)} {rest}", at, nearest


def _target(scope: StepScope, command: Command) -> _Outcome | None:
    targets = scope.facts.targets.get(command.runner)
    file, noun = _RUNNERS[command.runner]
    if targets and (place := targets.places.get(command.subject)):
        return "holds", f"{code(command.text)} is defined.", place, None
    if _is_added(scope, command, file):
        return None
    # Sphinx's `docs/Makefile` takes any target, but only for a step that works there.
    said = f"{scope.step.text}\n{scope.step.code}"
    if targets and any(base_name(folder) in said for folder in targets.open_in):
        return "unchecked", f"{code(command.text)} may come from an include or a rule.", None, None
    if targets is None and scope.context.reaches_out:
        return "unchecked", f"{code(command.text)} may be another repository's.", None, None
    if targets is None:
        return "fails", f"{code(command.text)} cannot run: there is no {file}.", None, None
    text = f"{code(command.text)} cannot run: no {file} has that {noun}."
    for near in get_close_matches(command.subject, targets.places, 1):
        return "fails", f"{text} The nearest is {code(near)}.", targets.places[near], near
    return "fails", text, None, None


def _is_added(scope: StepScope, command: Command, file: str) -> bool:
    """A step by now says that it adds it, or writes the file and names it other than to run it."""
    named = re.compile(
        rf"(?<![\w:-])(?<!make )(?<!run )(?<!just ){re.escape(command.subject)}(?![\w-])"
    )
    for step in (*scope.earlier, scope.step):
        if any(c.is_added and c.subject == command.subject for c in step.statements.commands):
            return True
        text = f"{step.text}\n{step.statements.new_code}"
        made = (f for f in scope.context.touched(step) if f.state != "found")
        if any(base_name(f.path).lower() == file.lower() for f in made):
            return True
        if file.lower() in text.lower() and named.search(text):
            return True
    return False
