"""Where each tool keeps its specs, and which documents look like specs elsewhere."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tallymark.readers.results.discovery import is_borrowed

if TYPE_CHECKING:
    from tallymark.evidence.specs import Layout, SpecState

PLACES = (
    "requirements*.md",
    "specs/*/{spec,tasks}.md",
    ".kiro/specs/*/{requirements,bugfix,tasks}.md",
    "openspec/{specs,changes}/",
)
TASK_LIST = "tasks.md"

_REQUIREMENTS = r"(?i:requirements[^/]*)"
_CHANGE = r"(?:specs/.+/spec|tasks)"
# The first that fits decides. Each has the spec's folder, and then its documents without `.md`.
_LAYOUTS: tuple[tuple[Layout, SpecState, str, str], ...] = (
    ("openspec", "archived", r"openspec/changes/archive/[^/]+", _CHANGE),
    ("openspec", "proposed", r"openspec/changes/[^/]+", _CHANGE),
    ("openspec", "current", r"openspec/specs/.+", "spec"),
    ("kiro", "archived", r"\.kiro/specs/[_.]?(?i:archived?)/.+", f"{_REQUIREMENTS}|bugfix|tasks"),
    ("kiro", "current", r"\.kiro/specs/.+", f"{_REQUIREMENTS}|bugfix|tasks"),
    ("spec-kit", "current", r"specs/.+", f"{_REQUIREMENTS}|spec|tasks"),
)
_PATTERNS = [
    (layout, state, re.compile(rf"((?:.*/)?{folder})/(?:{documents})\.(?i:md)"))
    for layout, state, folder, documents in _LAYOUTS
]
_PLAIN = re.compile(rf"(?:.*/)?{_REQUIREMENTS}\.(?i:md)")
_SPEC_LIKE = re.compile(
    r"(?:.*/)?(?:(?:[^/]*[._-])?(?:spec|specification|prd|srs|requirements)|prd[._-][^/]*"
    r"|(?:specs|requirements)/(?!readme|index|_?template)[^/]+)\.md",
    re.I,
)
# spec-kit's `checklists/requirements.md` checks the wording of requirements, and holds none.
_NO_SPECS = re.compile(
    r"(?:^|/)(?:checklists|_?templates?|\.(?:claude|codex|cursor|gemini|github|agents))/"
)


@dataclass(frozen=True, slots=True)
class Place:
    """The spec that a document belongs to."""

    spec: str
    layout: Layout
    state: SpecState

    @property
    def is_history(self) -> bool:
        return (self.layout, self.state) == ("openspec", "archived")


def place_of(path: str) -> Place:
    for layout, state, pattern in _PATTERNS:
        if found := pattern.fullmatch(path):
            return Place(found[1], layout, state)
    return Place(path, "markdown", "current")


def is_copy(path: str) -> bool:
    """These tools work from a project's root, so deep in the docs it is another project's."""
    return re.match(r"docs?/.+/(?:openspec|\.kiro)/", path) is not None


def discover(files: Iterable[str]) -> list[str]:
    """The documents that are read with no setting."""
    return [
        path
        for path in _own_markdown(files)
        if _PLAIN.fullmatch(path) or place_of(path).layout != "markdown"
    ]


def look_alikes(files: Iterable[str]) -> list[str]:
    """Documents that are named like specs, and lie outside every spec's folder."""
    own = _own_markdown(files)
    read = set(discover(own))
    folders = tuple({f"{place_of(path).spec}/" for path in read})
    return [
        path
        for path in own
        if _SPEC_LIKE.fullmatch(path) and path not in read and not path.startswith(folders)
    ]


def _own_markdown(files: Iterable[str]) -> list[str]:
    markdown = (path for path in files if path[-3:].lower() == ".md")
    return [path for path in markdown if not is_borrowed(path) and not _NO_SPECS.search(path)]
