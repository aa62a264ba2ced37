"""`path`: a file to change, delete or test is there."""

import re
from collections.abc import Iterator

from tallymark.evidence.file_kinds import FOREIGN_FOLDERS, base_name, folder_of, is_test
from tallymark.evidence.planning.repository import Place
from tallymark.reports.prospect.claims.scope import StepScope, cited
from tallymark.reports.prospect.locate import NOT_LOOKED_AT, Located
from tallymark.reports.prospect.model.claims import Claim, ClaimResult
from tallymark.reports.prospect.model.steps import Citation
from tallymark.reports.prospect.phrases import code

_MAKES = re.compile(
    r"(?:\b(?:create|new file):? (?:\S+ \(?or )?|\b(?:mv|cp) \S+ |\btouch "
    r"|\b(?:rename|move)\b.* (?:to|into|→) )\S*$",
    re.I,
)
_IS_NEW = re.compile(r"\W{1,6}(?:new|create)\b", re.I)

_Outcome = tuple[ClaimResult, str, Place | Citation | None, str | None]
"""The result, the rest of a sentence about the path, the citation and the nearest file."""


def check_paths(scope: StepScope) -> Iterator[Claim]:
    for file in scope.files:
        if file.use.intent == "changes" and file.state != "planned":
            if file.state == "found" or not file.path.endswith("/"):
                yield _claim(scope, file, _outcome(scope, file), file.use.line)
        elif file.is_taken_as_new and (outcome := _maybe_new(scope, file)):
            yield _claim(scope, file, outcome, file.use.line)
    for needed in scope.step.statements.files:
        file = scope.locate(needed.path)
        if not scope.is_made(file):
            yield _claim(scope, file, _outcome(scope, file), needed.line)


def absent_file(scope: StepScope, file: Located) -> _Outcome:
    """What to say of a path that must be there and is not."""
    path, facts, context = file.path, scope.facts, scope.context
    if removal := facts.removals.get(path):
        commit = Citation(kind="commit", ref=removal.commit)
        if now := removal.renamed_to:
            if any(other.path == now for other in scope.files):
                return "unchecked", f"is {code(now)} already, so the step may be done.", commit, now
            return "fails", f"was renamed to {code(now)}.", commit, now
        return "fails", "was deleted.", commit, _nearest(scope, path)
    if path in facts.ignored or not FOREIGN_FOLDERS.isdisjoint(path.split("/")):
        return "unchecked", "is absent, and may be built or installed.", None, None
    is_foreign = (
        context.reaches_out and folder_of(path) and not context.index.exact(folder_of(path))
    )
    if is_foreign or any(other.endswith(f"/{path}") for other in context.outside):
        return "unchecked", "is not here, and may be in another repository.", None, None
    if others := [place for place in facts.promised.get(path, ()) if place.path != context.path]:
        return "unchecked", f"does not exist yet: {code(others[0].path)} adds it.", others[0], None
    if maker := context.created_in.get(path):
        return "fails", f"does not exist until step {maker} creates it.", None, None
    if _is_announced(path, context.plan.text):
        return "unchecked", "does not exist, and the plan may mean to make it.", None, None
    first = context.first_named_in.get(path, scope.step.number)
    if first < scope.step.number and not scope.editing(path):
        return "unchecked", f"does not exist, unless step {first} writes it.", None, None
    nearest = _nearest(scope, path)
    offer = f" The nearest is {code(nearest)}." if nearest else ""
    return "fails", f"does not exist.{offer}", None, nearest


def _is_announced(path: str, text: str) -> bool:
    """In a list of files above the steps, say, or as where a command moves another file."""
    name = re.compile(rf"(?<![\w.-]){re.escape(base_name(path))}(?![\w-])")
    parts = (name.split(line, 1) for line in text.split("\n") if base_name(path) in line)
    return any(
        _MAKES.search(before[-300:]) or _IS_NEW.match(after[0]) for before, *after in parts if after
    )


def _outcome(scope: StepScope, file: Located) -> _Outcome:
    if why := NOT_LOOKED_AT.get("outside" if file.path in scope.facts.leaving else file.state):
        return "unchecked", f"was not looked at, {why}.", None, None
    if file.state == "ambiguous":
        return "unchecked", "could be any of several files.", None, None
    if file.state == "found":
        return "holds", "exists.", Place(file.path, 0), None
    return absent_file(scope, file)


def _maybe_new(scope: StepScope, file: Located) -> _Outcome | None:
    """The step leaves open whether the file exists, and a wrong path would look the same."""
    removal = scope.facts.removals.get(file.path)
    if removal and removal.renamed_to:
        return absent_file(scope, file)
    nearest = _nearest(scope, file.path)
    if nearest and _spelling(nearest) == _spelling(file.path):
        return "fails", f"does not exist, but {code(nearest)} does.", Place(nearest, 0), nearest
    # A test file is mostly new, and `session/load` is mostly no file.
    if is_test(file.path) or "." not in base_name(file.path)[1:]:
        return None
    offer = f" Or is {code(nearest)} meant?" if nearest else ""
    at = cited(Place(nearest, 0)) if nearest else None
    return "unchecked", f"does not exist, and may be new.{offer}", at, nearest


def _spelling(path: str) -> str:
    return re.sub("[-_]", "", path).lower()


def _nearest(scope: StepScope, path: str) -> str | None:
    """A file of that name in the likest folder, else a like name in its own."""
    index, parts = scope.context.index, set(path.split("/"))
    namesakes = [fit for fit in index.ending_with(base_name(path)) if fit in index.files]
    folders = {fit: len(parts & set(fit.split("/")[:-1])) for fit in namesakes}
    likest = max(namesakes, key=folders.__getitem__, default=None)
    is_close = likest and (len(namesakes) == 1 or folders[likest] >= len(parts) - 2 > 0)
    return likest if is_close and likest != scope.context.path else index.near_name(path)


def _claim(scope: StepScope, file: Located, outcome: _Outcome, line: int) -> Claim:
    result, rest, at, nearest = outcome
    text = f"{code(file.path)} {rest}"
    return scope.claim("path", file.path, result, text, line=line, at=at, nearest=nearest)
