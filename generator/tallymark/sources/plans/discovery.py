"""Lists a repository's plans, and says which are still open."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from tallymark.errors import InputError
from tallymark.evidence.plan import ListedPlan, Plan
from tallymark.evidence.plan_folders import FoundPlan
from tallymark.sources.plan_folders import plans_to_prospect
from tallymark.sources.plans.read import read_plan, read_plan_file
from tallymark.sources.tree import Tree
from tallymark.wording import counted
from tallymark.workspace import Workspace

_TASKS = "tasks.md"
_DESIGNS = frozenset({"plan.md", "spec.md", "proposal.md", "design.md", "requirements.md"})
_CLOSED_FOLDERS = frozenset({"completed", "archive", "archived", "done"})
_CLOSED_STATUS = re.compile(r"\W*(completed?|done|shipped|implemented|merged|superseded)\b")


def list_plans(workspace: Workspace, tree: Tree) -> list[ListedPlan]:
    """A plan that cannot be read is listed with its fault, and stops no other."""
    files = frozenset(tree.files)
    found = _holding_the_steps(plans_to_prospect(workspace, tree))
    return [_listed(plan, workspace, tree, files) for plan in found]


def _holding_the_steps(plans: list[FoundPlan]) -> Iterator[FoundPlan]:
    """A `tasks.md` beside a design is one piece of work, whose other documents only explain it."""
    works = {
        plan.file.parent: plan
        for plan in plans
        if plan.file.name in _DESIGNS and plan.file.with_name(_TASKS).is_file()
    }
    for plan in plans:
        if works.get(plan.file.parent) is plan:
            yield replace(plan, file=plan.file.with_name(_TASKS), name=plan.name_beside(_TASKS))
        elif works.keys().isdisjoint(plan.file.parents):
            yield plan


def _listed(
    found: FoundPlan, workspace: Workspace, tree: Tree, files: frozenset[str]
) -> ListedPlan:
    if found.has_outcome:
        return ListedPlan(found.name, None, "it has an outcome record")
    for folder in PurePosixPath(found.name).parent.parts:
        if folder.lower().lstrip("_.") in _CLOSED_FOLDERS:
            return ListedPlan(found.name, None, f"it is in the folder {folder}")
    try:
        plan = _read(found, workspace, tree)
    except InputError as error:
        return ListedPlan(found.name, None, fault=error.cause)
    return ListedPlan(found.name, plan, _why_carried_out(plan, files))


def _read(found: FoundPlan, workspace: Workspace, tree: Tree) -> Plan:
    settings = workspace.settings
    if not found.file.is_relative_to(workspace.root):
        return read_plan_file(found.file, found.name, settings)
    path = found.file.relative_to(workspace.root).as_posix()
    return read_plan(tree.read(path, settings.limits.document_bytes), found.name, settings)


def _why_carried_out(plan: Plan, files: Collection[str]) -> str | None:
    if plan.steps and all(step.done for step in plan.steps):
        return "every step is ticked"
    if status := _CLOSED_STATUS.match(plan.status):
        return f"its status is {status[1]}"
    created = {
        file.path: step.done
        for step in plan.steps
        for file in step.files
        if file.intent == "creates" and file.plainly
    }
    # Where only ticked steps made them, the plan is under way.
    if not all(created.values()) and all(path in files for path in created):
        return f"all that it creates exists already ({counted(len(created), 'file')})"
    return None
