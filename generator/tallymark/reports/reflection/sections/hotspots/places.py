"""Gathers the recent commits by the files and the folders that they changed."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from tallymark.evidence.file_kinds import (
    FOREIGN_FOLDERS,
    folder_of,
    is_source,
)
from tallymark.reports.reflection.sections.evidence import (
    RecentWork,
)

MOST_FILES_IN_A_COMMIT = 50

# Lock files, changelogs and what tools write. They change with the work, and are not the work.
_BY_PRODUCT = re.compile(
    r".*[.-]lock(\.json|\.ya?ml|\.hcl|b|file)?|npm-shrinkwrap\.json|go(\.work)?\.sum"
    r"|package\.resolved|(change(log|s)|history|news|authors|contributors)(\.(md|rst|txt|adoc))?"
    r"|.*(\.min\.(js|css)|\.(js|css)\.map|\.snap|\.pb\.\w+|_pb2\w*\.pyi?|\.g\.dart"
    r"|[._](gen|generated)\.\w+)",
    re.IGNORECASE,
)
_BY_PRODUCT_FOLDERS = FOREIGN_FOLDERS | {"generated", "__generated__", "__snapshots__"}
_SNAPSHOTS = re.compile(r"(.*/)?(tests?|spec)/(.*/)?snapshots/")
_CHANGE_NOTES = re.compile(r"(.*/)?(\.changeset|changelog(\.d|s)?|newsfragments)/.*")


@dataclass
class Place:
    """A file or a folder, and the commits that changed it, by their numbers."""

    commits: set[int] = field(default_factory=set)
    fixes: set[int] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    """The paths under which they changed it."""


def files_changed(work: RecentWork, usual: set[int], fixes: set[int]) -> dict[str, Place]:
    """Each file by its latest path. A path that is in use again keeps its commits."""
    became: dict[str, str] = {}
    for old, new in work.renames:
        became.setdefault(old, became.get(new, new))
    latest = {old: new for old, new in became.items() if old not in work.present}
    files: defaultdict[str, Place] = defaultdict(Place)
    for number in usual:
        for name in work.commits[number].files:
            place = files[latest.get(name, name)]
            place.commits.add(number)
            place.names.add(name)
    for place in files.values():
        place.fixes = place.commits & fixes
    return {p: files[p] for p in files if p not in work.generated and not _is_by_product(p)}


def _is_by_product(path: str) -> bool:
    *folders, name = path.split("/")
    if not _BY_PRODUCT_FOLDERS.isdisjoint(folders) or _BY_PRODUCT.fullmatch(name):
        return True
    is_note = _CHANGE_NOTES.fullmatch(path) and not is_source(path)
    return bool(is_note or _SNAPSHOTS.match(path))


def folders_changed(files: dict[str, Place], present: Collection[str]) -> dict[str, Place]:
    """A folder has the commits of the files that lie, or lay, directly in it."""
    existing = {folder_of(path) for path in present} - {""}
    folders: defaultdict[str, Place] = defaultdict(Place)
    for path, place in files.items():
        if folder_of(path) in existing:
            folder = folders[f"{folder_of(path)}/"]
            folder.commits |= place.commits
            folder.fixes |= place.fixes
            folder.names |= place.names
    return folders
