"""Works out which file of the repository each path of a plan means."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Literal

from tallymark.evidence.file_kinds import (
    base_name,
    folder_of,
    is_credential,
    is_source,
    is_test,
    stem,
    tested_stem,
)
from tallymark.evidence.plan import FileUse, Plan

NOT_LOOKED_AT = {
    "outside": "being outside the repository",
    "credential": "for fear of credentials",
    "linked": "being in a submodule or behind a link",
}

_OUTSIDE = re.compile(r"[/~$%]|[A-Za-z]:|\.\.(?:/|$)")
# `/index.html` is a page of the site, and no file at the root of the disk.
_ADDRESS = re.compile(r"/[^/]+\.(?:html|json|xml|txt|js)")
_NEAR_ENOUGH = 0.72
_MOST_COMPARED = 500

Made = dict[str, tuple[int, str]]
"""By each tail of a path that a step creates: that step, and the whole path."""


@dataclass(frozen=True, slots=True)
class Located:
    use: FileUse
    state: Literal["found", "ambiguous", "absent", "planned", "outside", "credential", "linked"]
    """`planned` is absent, but created by an earlier step. See also `NOT_LOOKED_AT`."""
    path: str
    is_taken_as_new: bool = False
    """It is absent, and the step writes to it without saying that it is new."""
    made_by: int | None = None
    """The earlier step that creates it."""

    @property
    def is_touched(self) -> bool:
        return self.use.intent != "mentions"

    @property
    def is_file(self) -> bool:
        return self.state == "found" and not self.path.endswith("/")


class FileIndex:
    """The repository's paths, arranged for look-up. A folder ends with a slash."""

    def __init__(self, files: Sequence[str], repository_names: Collection[str]) -> None:
        self.files = frozenset(files)
        self.repository_names = repository_names
        self.folders = frozenset(f"{folder}/" for path in files for folder in parents(path))
        self.tests_named_for: dict[str, list[str]] = {}
        self._by_base: dict[str, list[str]] = {}
        self._by_folder: dict[str, list[str]] = {}
        self._by_stem: dict[str, list[str]] = {}
        for path in [*files, *sorted(self.folders)]:
            self._by_base.setdefault(base_name(path), []).append(path)
        for path in files:
            self._by_folder.setdefault(folder_of(path), []).append(path)
            self._by_stem.setdefault(stem(path).lower(), []).append(path)
            if (subject := tested_stem(path)) and is_test(path):
                self.tests_named_for.setdefault(subject, []).append(path)

    def exact(self, path: str) -> str | None:
        folder = f"{path.rstrip('/')}/"
        return path if path in self.files else folder if folder in self.folders else None

    def module(self, path: str) -> str | None:
        """The source file that a path means when it has no extension, as in an import."""
        named = self._by_stem.get(base_name(path).lower(), ())
        return next((p for p in named if p.rpartition(".")[0] == path and is_source(p)), None)

    def ending_with(self, path: str) -> list[str]:
        tail = f"/{path.rstrip('/')}"
        named = self._by_base.get(base_name(path), ())
        return [found for found in named if f"/{found.rstrip('/')}".endswith(tail)]

    def nearest_folder(self, path: str) -> str | None:
        """The deepest folder of a new path that exists. The root counts for its own files alone."""
        if not folder_of(path):
            return ""
        for folder in parents(path):
            fits = [folder + "/"] if self.exact(folder + "/") else self.ending_with(folder)
            if len(fits) == 1 and fits[0].endswith("/"):
                return fits[0]
        return None

    def test_file(self, suite: str) -> str | None:
        """The file of a suite that a test run names by a path, or as `tests.test_cache.TestGet`."""
        parts = suite.split(".")
        modules = ["/".join(parts[:end]) for end in range(len(parts), 0, -1)]
        for path in [suite, *(module + end for module in modules for end in (".py", ".java"))]:
            if len(fits := self.ending_with(path)) == 1 and fits[0] in self.files:
                return fits[0]
        return None

    def near_name(self, path: str) -> str | None:
        """The file in its folder whose name is most like this one's, if any is much like it."""
        name = stem(path).lower()
        siblings = self._by_folder.get(folder_of(path), [])[:_MOST_COMPARED]
        beside = {stem(p).lower(): p for p in reversed(siblings) if is_test(p) == is_test(path)}
        return next(map(beside.get, get_close_matches(name, beside, 1, _NEAR_ENOUGH)), None)


def top_of(path: str) -> str:
    return f"{path.partition('/')[0]}/"


def parents(path: str) -> Iterator[str]:
    """The folders above a path, the deepest first."""
    while path := folder_of(path):
        yield path


def locate_plan(
    plan: Plan, plan_path: str | None, index: FileIndex
) -> tuple[dict[int, list[Located]], Made]:
    """The files of each step by its number, and those that the plan creates."""
    home = folder_of(plan_path or "")
    made: Made = {}
    located = {}
    for step in plan.steps:
        places = [_settled(use, home, index, made) for use in step.files]
        places = [p for p in places if not (p.state == "outside" and _ADDRESS.fullmatch(p.path))]
        once: dict[str, Located] = {}
        for place in sorted(places, key=lambda place: not place.is_touched):
            once.setdefault(place.path, place)
        located[step.number] = list(once.values())
        for place in places:
            if place.use.intent == "creates" and place.state == "absent":
                for tail in _tails(place.path):
                    made.setdefault(tail, (step.number, place.path))
    return located, made


def _settled(use: FileUse, home: str, index: FileIndex, made: Made) -> Located:
    """Where a step writes a file and does not say whether it is new, the repository tells."""
    if use.plainly or use.intent == "mentions":
        return locate(use, home, index, made)
    place = locate(replace(use, intent="changes"), home, index, made)
    if place.state != "absent":
        return place
    new = locate(replace(use, intent="creates"), home, index, made)
    return replace(new, is_taken_as_new=use.intent == "changes")


def locate(use: FileUse, home: str, index: FileIndex, made: Made) -> Located:
    spellings = _spellings(use.path, home, index)
    if not spellings:
        return Located(use, "outside", use.path)
    path = spellings[0]
    if is_credential(path):
        return Located(use, "credential", path)
    # A new README.md is not the one beside the plan.
    for spelling in spellings[:1] if use.intent == "creates" and "/" not in path else spellings:
        if found := index.exact(spelling) or index.module(spelling):
            return Located(use, "found", found)
    if path.startswith("../"):
        return Located(use, "outside", use.path)
    if any(parent in index.files for parent in parents(path)):
        return Located(use, "linked", path)
    if maker := made.get(path.rstrip("/")):
        return Located(use, "planned", maker[1], made_by=maker[0])
    if use.intent == "creates":
        return Located(use, "absent", path)
    if makers := [made[p] for p in parents(path) if p in made and made[p][1].endswith("/")]:
        return Located(use, "planned", path, made_by=makers[0][0])
    # A file of the same name in another folder is a guess, which a claim may offer.
    fits = index.ending_with(path)
    if len(fits) == 1:
        return Located(use, "found", fits[0])
    return Located(use, "ambiguous" if fits else "absent", path)


def _spellings(written: str, home: str, index: FileIndex) -> list[str]:
    """What a path may stand for, the likeliest first. Empty where it is plainly outside."""
    slash = "/" if written.endswith("/") else ""
    path = posixpath.normpath(written)
    parts = path.split("/")
    own = [n for n, part in enumerate(parts[:-1]) if part in index.repository_names]
    bare = ["/".join(parts[n + 1 :]) for n in own]
    beside = posixpath.normpath(posixpath.join(home, path))
    if path.startswith("/") and path[1:] in index.files:  # From the repository's root.
        spellings = [path[1:]]
    elif _OUTSIDE.match(path):
        spellings = bare + ([path, beside] if path.startswith("../") else [])
    elif own[:1] == [0] and not index.exact(parts[0]):
        spellings = [*bare, path, beside]
    else:
        spellings = [path, beside, *bare]
    return [spelling + slash for spelling in spellings]


def _tails(path: str) -> list[str]:
    parts = path.rstrip("/").split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]
