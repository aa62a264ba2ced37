"""`symbol`: a name that a step treats as existing is defined, and in the file that it says."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher, get_close_matches

from tallymark.evidence.file_kinds import is_source, is_test
from tallymark.evidence.planning.repository import Place
from tallymark.evidence.planning.statements import NameUse
from tallymark.evidence.source import Definition
from tallymark.reports.prospect.claims.scope import StepScope
from tallymark.reports.prospect.context import identifiers
from tallymark.reports.prospect.model.claims import Claim, ClaimResult
from tallymark.reports.prospect.phrases import code

_NEAR_IN_ITS_FILES = 0.6
_NEAR_ANYWHERE = 0.8
_BODY_FITS = 0.1
_IS_COMPOUND = re.compile(r"[a-z0-9][A-Z_]")
_PART = re.compile(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])")


def check_symbols(scope: StepScope) -> Iterator[Claim]:
    return (_check(scope, use) for use in scope.presumed)


def _check(scope: StepScope, use: NameUse) -> Claim:
    def claim(
        result: ClaimResult, rest: str, at: Place | None = None, nearest: str | None = None
    ) -> Claim:
        text = f"{code(use.name)} {rest}"
        return scope.claim("symbol", use.name, result, text, line=use.line, at=at, nearest=nearest)

    facts, named = scope.facts, scope.locate(use.file) if use.file else None
    home = named.path if named and named.path in facts.texts else None
    own = [home] if home else [file.path for file in scope.files]
    defined = _nearest_first(map(_place, facts.definitions.get(use.name, ())), own)
    # A step may work on a document, which the search for words leaves out.
    lines = (Place(path, _line_in(path, facts.texts.get(path, ""), use.name)) for path in own)
    words = facts.words.get(use.name, ())
    others = (p for p in words if not (p.path in own and p.path in facts.texts))
    places = [*(place for place in lines if place.line), *others]
    if words and not (places or defined):
        return claim("unchecked", "stands only in a comment.", words[0])
    if not (places or defined):
        return claim(*_absent(scope, use, own))
    if home and defined and all(place.path != home for place in (*places, *defined)):
        if any(use.name in step.text + step.code for step in scope.editing(home)):
            return claim(
                "unchecked", f"is not in {code(home)}, unless an earlier step puts it there."
            )
        there = defined[0]
        return claim(
            "fails", f"is not in {code(home)}, but in {code(there.path)}.", there, there.path
        )
    if defined:
        return claim("holds", "is defined.", defined[0])
    return claim("holds", "is in the code.", places[0])


def _absent(
    scope: StepScope, use: NameUse, own: list[str]
) -> tuple[ClaimResult, str, Place | None, str | None]:
    facts = scope.facts
    if not facts.is_searched:
        return "unchecked", "could not be searched for.", None, None
    if others := [p for p in facts.promised.get(use.name, ()) if p.path != scope.context.path]:
        return "unchecked", f"does not exist yet: {code(others[0].path)} adds it.", others[0], None
    readable = (f for f in scope.files if f.path in facts.texts or scope.is_made(f))
    if any(not f.path.endswith("/") for f in scope.files) and not any(readable):
        return "unchecked", "was not found, and the step's files could not be read.", None, None
    near = _nearest(scope, use.name, own)
    if use.role == "uses" and not (near and _likeness(use.name, near.name) >= _NEAR_ANYWHERE):
        return "unchecked", "is nowhere in the code. It may be a library's.", None, None
    if near:
        offer = f"does not exist. The nearest is {code(near.name)}."
        return "fails", offer, _place(near), near.name
    return "fails", "does not exist.", None, None


def _nearest(scope: StepScope, name: str, own: list[str]) -> Definition | None:
    """A like name in the step's own files, else one that is much like it anywhere."""
    known = scope.facts.definitions
    here = [d for found in known.values() for d in found if d.path in own]
    here = [d for d in here if is_test(d.path) <= ("test" in name.lower())]
    likeness = {d: _likeness(name, d.name) for d in here}
    if close := [d for d in here if likeness[d] >= _NEAR_IN_ITS_FILES]:
        return max(close, key=lambda d: likeness[d] + _BODY_FITS * _body_fits(scope, d))
    return next((known[n][0] for n in get_close_matches(name, known, 1, _NEAR_ANYWHERE)), None)


def _body_fits(scope: StepScope, definition: Definition) -> bool:
    """Whether its body has something else that the step names."""
    lines = scope.facts.texts.get(definition.path, "").split("\n")
    body = set(re.findall(r"\w+", "\n".join(lines[definition.line : definition.end_line])))
    return not body.isdisjoint(
        name for name in identifiers(scope.step) if _IS_COMPOUND.search(name)
    )


def _likeness(one: str, other: str) -> float:
    """By letters and by whole words, so that `load_rows` is nearer `read_rows` than `load_rose`."""
    words = [[part.lower() for part in _PART.findall(name)] for name in (one, other)]
    by_letters = SequenceMatcher(None, one.lower(), other.lower()).ratio()
    return (2 * by_letters + SequenceMatcher(None, words[0], words[1]).ratio()) / 3


def _nearest_first(places: Iterable[Place], own: list[str]) -> list[Place]:
    return sorted(places, key=lambda place: (place.path not in own, is_test(place.path)))


def _line_in(path: str, text: str, name: str) -> int:
    """The first that is not a comment."""
    start = r"^(?![ \t]*(?://|# |/?\* )).*?" if is_source(path) else ""
    found = re.search(rf"{start}\b{name}\b", text, re.M)
    return text.count("\n", 0, found.start()) + 1 if found else 0


def _place(definition: Definition) -> Place:
    return Place(definition.path, definition.line)
