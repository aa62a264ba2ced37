"""Reads both sides of the specs, task lists, waivers and ties that changed."""

from collections.abc import Callable, Collection, Iterable
from fnmatch import fnmatch
from typing import TypeVar

from tallymark.core.errors import InputError
from tallymark.evidence.file_kinds import folder_of
from tallymark.evidence.specs import Requirement, Task
from tallymark.git.log import RAW, read_log
from tallymark.project.settings import Settings
from tallymark.readers.specs.layouts import discover, place_of
from tallymark.readers.specs.read import parse_specs
from tallymark.readers.specs.tasks import read_tasks
from tallymark.reports.review.load.diff import Diff

T = TypeVar("T")
Sides = tuple[list[T], list[T]]
"""Before and after."""


def promises(diff: Diff, settings: Settings) -> Sides[Requirement]:
    named = [path for path in diff.paths if _is_named(path, settings.requirements)]
    old, new = diff.texts(named if settings.requirements else discover(diff.paths))
    # An archived change is carried out, and has not withdrawn what it proposed.
    archived = tuple(p.spec for p in map(place_of, new) if p.state == "archived")
    old = {
        path: text
        for path, text in old.items()
        if path in new or not any(it.endswith(_change_name(path)) for it in archived)
    }
    before, after = (
        parse_specs(texts, settings.requirement_prefixes, settings.limits.depth).specs
        for texts in (old, new)
    )
    return (
        [it for spec in before for it in spec.requirements],
        [it for spec in after for it in spec.requirements],
    )


def tasks(diff: Diff, plans: Collection[str]) -> Sides[Task]:
    return sides(
        diff, plans, lambda text, path: read_tasks(text.split("\n"), path, folder_of(path))
    )


def sides(diff: Diff, paths: Collection[str], read: Callable[[str, str], list[T]]) -> Sides[T]:
    """What `read` gives for those that changed. Only the new side's faults are the change's."""
    old, new = diff.texts(path for path in diff.paths if path in paths)
    try:
        before = [it for path, text in old.items() for it in read(text, path)]
    except InputError:
        before = []
    return before, [it for path, text in new.items() for it in read(text, path)]


def worked_on(diff: Diff, task_list: str, files: Iterable[str]) -> set[str]:
    """The files that this change touched, and those that an earlier one did since the list."""
    git, base = diff.before.git, str(diff.before.commit)
    wanted = [f":(literal){path}" for path in files if path not in diff.paths]
    # Following only exact renames needs no old blob, which a partial clone lacks.
    added = ("--diff-filter=A", "--follow", "-M100%")
    births = read_log(git, *added, base, "--", f":(literal){task_list}")
    first = list(births)[-1:] if wanted else []
    span = [(base, *(f"^{parent}" for parent in entry.parents)) for entry in first]
    entries = (
        e for since in span for e in read_log(git, *RAW, "--no-renames", *since, "--", *wanted)
    )
    # A repository's first commit writes every file, and works on none.
    earlier = (change.path for entry in entries if entry.parents for change in entry.changes)
    return {*diff.paths, *earlier}


def _is_named(path: str, places: Iterable[str]) -> bool:
    globs = (glob for it in places for glob in (it, it.replace("**/", ""), f"{it.rstrip('/')}/*"))
    return path.lower().endswith(".md") and any(fnmatch(path, g.removeprefix("./")) for g in globs)


def _change_name(path: str) -> str:
    place = place_of(path)
    return place.spec.rpartition("/")[2] if place.state == "proposed" else "\0"
