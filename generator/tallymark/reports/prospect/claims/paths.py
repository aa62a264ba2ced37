"""`path`: a file to change, delete or test is there."""

from collections.abc import Iterator

from tallymark.evidence.file_kinds import FOREIGN_FOLDERS, base_name, is_test
from tallymark.evidence.planning.repository import Place
from tallymark.reports.prospect.claims.scope import StepScope, cited
from tallymark.reports.prospect.locate import NOT_LOOKED_AT, Located, top_of
from tallymark.reports.prospect.model.claims import Claim, ClaimResult
from tallymark.reports.prospect.model.steps import Citation
from tallymark.reports.prospect.phrases import code

_Outcome = tuple[ClaimResult, str, Place | Citation | None, str | None]
"""The result, the rest of a sentence about the path, the citation and the nearest file."""


def check_paths(scope: StepScope) -> Iterator[Claim]:
    for file in scope.files:
        if file.use.intent == "changes" and file.state != "planned":
            if file.state == "found" or not file.path.endswith("/"):
                yield _claim(scope, file, _outcome(scope, file), file.use.line)
        elif file.is_taken_as_new and "." in base_name(file.path)[1:] and not is_test(file.path):
            yield _claim(scope, file, _maybe_new(scope, file), file.use.line)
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
    is_foreign = context.reaches_out and "/" in path and top_of(path) not in context.index.folders
    if is_foreign or any(other.endswith(f"/{path}") for other in context.outside):
        return "unchecked", "is not here, and may be in another repository.", None, None
    if others := [place for place in facts.promised.get(path, ()) if place.path != context.path]:
        return "unchecked", f"does not exist yet: {code(others[0].path)} adds it.", others[0], None
    if maker := context.created_in.get(path):
        return "fails", f"does not exist until step {maker} creates it.", None, None
    first = context.first_named_in.get(path, scope.step.number)
    if first < scope.step.number and not scope.editing(path):
        return "unchecked", f"does not exist, unless step {first} writes it.", None, None
    nearest = _nearest(scope, path)
    offer = f" The nearest is {code(nearest)}." if nearest else ""
    return "fails", f"does not exist.{offer}", None, nearest


def _outcome(scope: StepScope, file: Located) -> _Outcome:
    if why := NOT_LOOKED_AT.get("outside" if file.path in scope.facts.leaving else file.state):
        return "unchecked", f"was not looked at, {why}.", None, None
    if file.state == "ambiguous":
        return "unchecked", "could be any of several files.", None, None
    if file.state == "found":
        return "holds", "exists.", Place(file.path, 0), None
    return absent_file(scope, file)


def _maybe_new(scope: StepScope, file: Located) -> _Outcome:
    """The step leaves open whether the file exists, and a wrong path would look the same."""
    removal = scope.facts.removals.get(file.path)
    if removal and removal.renamed_to:
        return absent_file(scope, file)
    nearest = _nearest(scope, file.path)
    offer = f" Or is {code(nearest)} meant?" if nearest else ""
    at = cited(Place(nearest, 0)) if nearest else None
    return "unchecked", f"does not exist, and may be new.{offer}", at, nearest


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
