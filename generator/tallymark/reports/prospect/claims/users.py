"""`unused` and `callers`: who uses what a step removes, renames or gives a new signature."""

import re
from collections.abc import Iterator

from tallymark.core.wording import counted
from tallymark.evidence.file_kinds import base_name, folder_of, is_test
from tallymark.evidence.planning.repository import Place
from tallymark.evidence.planning.statements import NameUse, Role
from tallymark.evidence.source import Definition, Use
from tallymark.reports.prospect.claims.scope import StepScope
from tallymark.reports.prospect.context import imports_of
from tallymark.reports.prospect.locate import parents
from tallymark.reports.prospect.model.claims import Claim, ClaimResult
from tallymark.reports.prospect.phrases import code, codes

BREAKING: dict[Role, str] = {
    "removes": "is removed",
    "renames": "is renamed",
    "re-signs": "gets a new signature",
}
_MOST_FILES = 50
_MENDS_IMPORTS = re.compile(r"\b(?:updat|fix|rewrit|repoint)\w* (?:all |every )+import", re.I)


def check_unused(scope: StepScope) -> Iterator[Claim]:
    for use in scope.presumed:
        if use.unused and use.name in scope.facts.words:
            yield _unused(scope, use)


def check_callers(scope: StepScope) -> Iterator[Claim]:
    # `unused` has named the same files already.
    told = {claim.subject for claim in check_unused(scope) if claim.result == "fails"}
    for use in scope.presumed:
        breaks = use.role in BREAKING and use.name not in told and not _has_defaults(scope, use)
        if breaks and (definition := _the_one(scope, use)):
            yield _callers(scope, use, definition)
    for file in scope.files:
        if file.use.removes and file.is_file and (importers := _importers(scope, file.path)):
            yield _left_out(scope, file.path, "goes away", importers, file.use.line)


def _unused(scope: StepScope, use: NameUse) -> Claim:
    def claim(result: ClaimResult, rest: str, at: Place | None = None) -> Claim:
        return scope.claim(
            "unused", use.name, result, f"{code(use.name)} {rest}", line=use.line, at=at
        )

    definition = _the_one(scope, use)
    if definition is None:
        return claim("unchecked", "is called unused, and has no one definition to follow.")
    uses = [u for u in _uses(scope, definition) if not (u.imported or is_test(u.path))]
    if not uses:
        return claim("holds", "has no use outside tests.", Place(definition.path, definition.line))
    first = Place(uses[0].path, uses[0].line)
    if any(re.search(rf"\b{use.name}\b", step.text) for step in scope.earlier):
        return claim("unchecked", "has uses, which an earlier step may remove.", first)
    where = codes(dict.fromkeys(u.path for u in uses))
    return claim(
        "fails", f"is called unused, but has {counted(len(uses), 'use')} in {where}.", first
    )


def _callers(scope: StepScope, use: NameUse, definition: Definition) -> Claim:
    uses = [u for u in _uses(scope, definition) if not (u.imported and use.role == "re-signs")]
    left = [u for u in uses if u.path != definition.path and not _is_named(scope, u.path)]
    if left:
        places = [Place(u.path, u.line) for u in left]
        return _left_out(scope, use.name, BREAKING[use.role], places, use.line)
    at = Place(definition.path, definition.line)
    text = f"{code(use.name)} {BREAKING[use.role]}, and the plan names each file that uses it."
    return scope.claim("callers", use.name, "holds", text, line=use.line, at=at)


def _has_defaults(scope: StepScope, use: NameUse) -> bool:
    """The step's code gives the new signature optional parameters, so calls may still work."""
    declared = rf"\b(?:def|function) {use.name}\(([^()]{{1,2000}})\)"
    found = re.search(declared, scope.step.statements.new_code)
    return use.role == "re-signs" and bool(found and re.search(r"\w\?:|=(?!>)", found[1]))


def _left_out(scope: StepScope, subject: str, what: str, uses: list[Place], line: int) -> Claim:
    uses = sorted(uses, key=lambda place: is_test(place.path))
    files = tuple(dict.fromkeys(place.path for place in uses))
    text = f"{code(subject)} {what}, and is used in {codes(files)}, which the plan never names."
    return scope.claim(
        "callers", subject, "fails", text, line=line, at=uses[0], files=files[:_MOST_FILES]
    )


def _importers(scope: StepScope, path: str) -> list[Place]:
    """The unnamed files that import a module by its folder and its name, if no other has those."""
    tail = "/" + "/".join(path.rpartition(".")[0].split("/")[-2:])
    alike = re.compile(rf"{re.escape(tail)}\b")
    others = (p for p in scope.context.index.files if p != path and not is_test(p))
    if _language(path) not in ("py", "js") or _MENDS_IMPORTS.search(scope.context.plan.text):
        return []
    if any(alike.search(f"/{p}") for p in others):
        return []
    places = (place for term in imports_of(path) for place in scope.facts.words.get(term, ()))
    return [
        place
        for place in places
        if _language(place.path) == _language(path) and not _is_named(scope, place.path)
    ]


def _the_one(scope: StepScope, use: NameUse) -> Definition | None:
    """Uses are found by name, so they can be told apart only where one thing has that name."""
    found = scope.facts.definitions.get(use.name, ())
    if len(found) != 1 or found[0].kind in ("field", "module"):
        return None
    # A method with a plain name shares it with the methods of every library.
    if found[0].parent and not re.search(r"[a-z0-9][A-Z_]", use.name):
        return None
    # "Remove `a` from PATH" takes away a call, where `a` is defined elsewhere.
    own = [scope.locate(use.file)] if use.file else scope.context.touched(scope.step)
    holding = [file.path for file in own if use.name in scope.facts.texts.get(file.path, "")]
    return found[0] if not holding or found[0].path in holding else None


def _uses(scope: StepScope, definition: Definition) -> list[Use]:
    """Those in its language and outside its own body."""
    lines = range(definition.line, definition.end_line + 1)
    return [
        use
        for use in scope.facts.uses.get(definition.name, ())
        if not (use.path == definition.path and use.line in lines)
        and _language(use.path) == _language(definition.path)
    ]


def _is_named(scope: StepScope, path: str) -> bool:
    context = scope.context
    folders = (folder for folder in context.touched_in if folder.endswith("/"))
    if path in context.first_named_in or f"{folder_of(path)}/" in folders:
        return True
    if any(f"{folder}/" in context.removed for folder in parents(path)):
        return True
    name = base_name(path)
    is_unique = len(context.index.ending_with(name)) == 1
    return path in context.plan.text or (is_unique and name in context.plan.text)


def _language(path: str) -> str:
    suffix = path.rpartition(".")[2]
    return "js" if re.fullmatch(r"[cm]?[jt]sx?", suffix) else "java" if suffix == "kt" else suffix
