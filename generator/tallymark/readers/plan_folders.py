"""Finds plans: in the folders that were named or, with none, by the usual names and places."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from tallymark.core.errors import InputError
from tallymark.core.paths import expanded
from tallymark.core.redaction.scrubber import Scrubber
from tallymark.evidence.plan_folders import (
    LAYOUTS,
    PLAN_FILES,
    RECORD_FILES,
    FoundPlan,
    Layout,
    PlanSurvey,
)
from tallymark.git.tree import Tree, walk
from tallymark.project.workspace import Workspace

# In the first group each document is a plan. In the second, each piece of work has a folder of
# documents, and its steps are in `tasks.md`.
_DOCUMENT_CONVENTIONS = ("docs/plans", "docs/superpowers/plans", "rfcs")
_FOLDER_CONVENTIONS = ("specs", ".kiro/specs", "openspec/changes")
_TASKS = "tasks.md"

# Where `plans_to_prospect` looks when no folder is named, in words for the user.
USUAL_PLACES = (f"any {' or '.join(PLAN_FILES)}", *_DOCUMENT_CONVENTIONS, *_FOLDER_CONVENTIONS)

_DOCUMENT_ENDINGS = (".md", ".markdown", ".html", ".htm")
_FOLDER_OF_PLANS = re.compile(r"((?:[^/]+/)*?(?:[\w.]+[-_]|exec|\.)?plans)/", re.IGNORECASE)
_EXAMPLES = re.compile(r"(?:^|/)(?:tests?|testdata|fixtures|examples|templates|vendor)/")
# Coding agents keep their instructions for planning in files such as `.claude/commands/plan.md`.
_INSTRUCTIONS = re.compile(
    r"(?:^|/)(?:(?:commands?|agents|prompts|templates)/[^/]+$"
    r"|\.[^/]+/(?:agents?|commands?|prompts|skills|workflows|rules|templates)/)"
)
_NO_PLANS = re.compile(r"(?:readme|index|_?template|plan[-_]template)\.", re.IGNORECASE)


def find_plans(workspace: Workspace, tree: Tree) -> list[FoundPlan]:
    """The plans in the folders of the `plans` setting, else every `plan.md` and `plan.html`."""
    finder = _Finder(workspace)
    if not workspace.settings.plans:
        found = finder.plan_folders(workspace.root, tree.files_with_ignored)
        return _in_order(plan for plan in found if not _is_instruction(plan.name))
    return _in_order(
        plan
        for folder in _given_folders(workspace)
        for plan in finder.all_plans(folder, _files_in(folder, workspace, tree))
    )


def plans_to_prospect(workspace: Workspace, tree: Tree) -> list[FoundPlan]:
    """As `find_plans`; and where no folder was named, the plans of the other conventions too."""
    plans = find_plans(workspace, tree)
    if workspace.settings.plans:
        return plans
    finder, files = _Finder(workspace), tree.files_with_ignored
    for folder in _DOCUMENT_CONVENTIONS:
        plans += finder.all_plans(workspace.root / folder, _under(folder, files))
    task_lists = [
        plan
        for folder in _FOLDER_CONVENTIONS
        for plan in finder.plan_folders(workspace.root / folder, _under(folder, files), (_TASKS,))
    ]
    with_tasks = {plan.file.parent for plan in task_lists}
    return _in_order([*task_lists, *(p for p in plans if p.file.parent not in with_tasks)])


def folders_passed_over(files: Iterable[str], read: Collection[str]) -> dict[str, int]:
    """The folders with a name such as `plans` from which no plan was read, and their sizes."""
    held: dict[str, list[str]] = {}
    for name in files:
        if (folder := _FOLDER_OF_PLANS.match(name)) and _may_be_plan(name[folder.end() :]):
            held.setdefault(folder[1], []).append(name)
    return {
        Scrubber()(folder): len(names)
        for folder, names in sorted(held.items())
        if not (_EXAMPLES.search(folder) or any(name.startswith(f"{folder}/") for name in read))
    }


def survey_plans(workspace: Workspace, tree: Tree) -> PlanSurvey:
    """The plans, with all else that bears on how their count is to be read."""
    finder, files = _Finder(workspace), tree.files_with_ignored
    given = _given_folders(workspace)
    records = [workspace.root / name for name in _record_files(files)]
    for folder in given:
        records += [folder / name for name in _record_files(_files_in(folder, workspace, tree))]
    outside = [folder for folder in given if not folder.is_relative_to(workspace.root)]
    return PlanSurvey(
        plans=find_plans(workspace, tree),
        given=[finder.name(folder) for folder in given],
        not_in_history=[finder.name(folder) for folder in outside] if tree.commit else [],
        conventions={} if given else _count_conventions(files),
        record_files=sorted({finder.name(file) for file in records}),
    )


class _Finder:
    """Its methods take a folder, and the paths from there of the files under it."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._scrub = Scrubber()

    def name(self, path: Path) -> str:
        return self._scrub(self._workspace.name_of(path))

    def plan_folders(
        self, top: Path, files: Sequence[str], documents: tuple[str, ...] = PLAN_FILES
    ) -> Iterator[FoundPlan]:
        present = {name for name in files if name.endswith(documents + RECORD_FILES)}
        for folder in {PurePosixPath(name).parent for name in present}:
            held = [name for name in documents + RECORD_FILES if str(folder / name) in present]
            if held and held[0] in documents and not folder.name.startswith("."):
                records = tuple(name for name in held if name in RECORD_FILES)
                yield self._plan(top / folder / held[0], top / folder, records)

    def all_plans(self, top: Path, files: Sequence[str]) -> Iterator[FoundPlan]:
        """Plan folders, and the lone documents that are in none of them."""
        in_folders = list(self.plan_folders(top, files))
        yield from in_folders
        taken = {plan.file.parent for plan in in_folders}
        for name in filter(_may_be_plan, files):
            if taken.isdisjoint((top / name).parents):
                yield self._plan(top / name, (top / name).with_suffix(""), ())

    def _plan(self, file: Path, home: Path, records: tuple[str, ...]) -> FoundPlan:
        """`home` is the plan's folder, or a lone document's path without its ending."""
        at_root = home == self._workspace.root
        location, layout = _location(home if at_root else home.parent)
        slug = file.stem if at_root else self._scrub(home.name)
        return FoundPlan(file, self.name(file), slug, self.name(location), layout, records)


def _location(folder: Path) -> tuple[Path, Layout]:
    for place in (folder, *folder.parents):
        for ending, layout in LAYOUTS.items():
            if place.as_posix().endswith(f"/{ending}"):
                return place, layout
    return folder, "unrecognised"


def _given_folders(workspace: Workspace) -> list[Path]:
    names = dict.fromkeys(workspace.name_of(expanded(given)) for given in workspace.settings.plans)
    return [(workspace.root / expanded(name)).resolve() for name in names]


def _files_in(folder: Path, workspace: Workspace, tree: Tree) -> Sequence[str]:
    if folder == workspace.root:
        return tree.files_with_ignored
    if tree.commit:
        inside = folder.is_relative_to(workspace.root)
        return _under(workspace.name_of(folder), tree.files) if inside else []
    if not folder.is_dir():
        raise InputError(
            "there is no such folder of plans",
            path=workspace.name_of(folder),
            remedy="Name it from the repository's root, as PLAN_DIR or in the setting `plans`.",
        )
    own_output = (f"{path}/" for path in workspace.own_output())
    return walk(folder, tuple(_under(workspace.name_of(folder), own_output)))


def _under(folder: str, files: Iterable[str]) -> list[str]:
    prefix = f"{folder}/"
    return [name.removeprefix(prefix) for name in files if name.startswith(prefix)]


def _is_document(name: str) -> bool:
    return name.lower().endswith(_DOCUMENT_ENDINGS)


def _may_be_plan(name: str) -> bool:
    path = PurePosixPath(name)
    hidden = any(part.startswith(".") for part in path.parts)
    reserved = path.name in RECORD_FILES or _NO_PLANS.match(path.name)
    return _is_document(name) and not hidden and not reserved


def _is_instruction(name: str) -> bool:
    """Among plans, such a folder is named after the feature that is planned."""
    is_among_plans = _FOLDER_OF_PLANS.match(name) or name.startswith(_FOLDER_CONVENTIONS)
    return bool(_INSTRUCTIONS.search(name)) and not is_among_plans


def _record_files(files: Iterable[str]) -> list[str]:
    return [name for name in files if name.rpartition("/")[2] in RECORD_FILES]


def _count_conventions(files: Sequence[str]) -> dict[str, int]:
    counts = {
        folder: sum(map(_is_document, _under(folder, files)))
        for folder in sorted(_DOCUMENT_CONVENTIONS + _FOLDER_CONVENTIONS)
    }
    return {folder: count for folder, count in counts.items() if count}


def _in_order(plans: Iterable[FoundPlan]) -> list[FoundPlan]:
    """Each plan once, though the folders that were searched may overlap."""
    by_file = {plan.file: plan for plan in plans}
    return sorted(by_file.values(), key=lambda plan: plan.name)
