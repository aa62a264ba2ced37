"""`lines`: a range of lines is within its file."""

from collections.abc import Iterator

from tallymark.core.wording import counted
from tallymark.evidence.planning.repository import Place
from tallymark.evidence.planning.statements import LineRange
from tallymark.reports.prospect.claims.scope import StepScope
from tallymark.reports.prospect.model.claims import Claim, ClaimResult
from tallymark.reports.prospect.phrases import code

# Authors round a range up to cover "the rest of the file".
_ROUNDING = 1.1
_GROWTH_OF_A_STEP = 50


def check_lines(scope: StepScope) -> Iterator[Claim]:
    for given in scope.step.statements.ranges:
        files = [scope.locate(given.file)] if given.file else scope.files
        # A missing file is the `path` claim's to report, and a new one has no lines yet.
        if files and all(file.path in scope.facts.texts for file in files):
            longest = max((file.path for file in files), key=lambda path: _length(scope, path))
            yield _check(scope, given, longest)


def _check(scope: StepScope, given: LineRange, path: str) -> Claim:
    length = _length(scope, path)
    growth = sum(_GROWTH_OF_A_STEP + step.code.count("\n") for step in scope.editing(path))
    span = f"{given.first}-{given.last}" if given.last > given.first else str(given.first)
    lines = f"lines {span}" if "-" in span else f"line {span}"
    too_short = f"{code(path)} has {counted(length, 'line')}, and the step names {lines}."
    result: ClaimResult = "fails"
    if _fits(given, length):
        result, text = "holds", f"{code(path)} has {lines}."
    elif _fits(given, length + growth):
        result, text = "unchecked", f"{too_short} An earlier step may lengthen it."
    else:
        text = too_short
    at = Place(path, min(given.first, length))
    nearest = f"{path}:{length}" if result == "fails" else None
    subject = f"{path}:{span}"
    return scope.claim("lines", subject, result, text, line=given.line, at=at, nearest=nearest)


def _fits(given: LineRange, length: int) -> bool:
    return given.first <= length + 1 and given.last <= length * _ROUNDING + 2


def _length(scope: StepScope, path: str) -> int:
    return len(scope.facts.texts[path].removesuffix("\n").split("\n"))
