"""Lists a repository's plans, and says which are still open."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from tallymark.core.errors import InputError
from tallymark.core.text import read_text
from tallymark.core.wording import counted
from tallymark.evidence.plan import ListedPlan, Plan
from tallymark.evidence.plan_folders import FoundPlan
from tallymark.git.tree import Tree
from tallymark.project.workspace import Workspace
from tallymark.readers.plan_folders import plans_to_prospect
from tallymark.readers.plans.read import read_plan

_TASKS = "tasks.md"
_DESIGNS = frozenset({"plan.md", "spec.md", "proposal.md", "design.md", "requirements.md"})
_CLOSED_FOLDERS = frozenset({"completed", "archive", "archived", "done"})
_CLOSED_STATUS = re.compile(r"\W*(completed?|done|shipped|implemented|merged|superseded)\b")


Parser = Callable[[str, str], Plan | None]
"""Takes a text and its name. It may remember plans, or give None for one that is of no interest."""


def list_plans(workspace: Workspace, tree: Tree, parse: Parser | None = None) -> list[ListedPlan]:
    """A plan that cannot be read is listed with its fault, and stops no other."""
    parse = parse or partial(read_plan, settings=workspace.settings)
    files = frozenset(tree.files)
    listed = []
    for found in _holding_the_steps(plans_to_prospect(workspace, tree)):
        try:
            if why := _why_closed(found):
                listed.append(ListedPlan(found.name, None, why))
            elif plan := parse(_text_of(found, workspace, tree), found.name):
                listed.append(ListedPlan(found.name, plan, _why_carried_out(plan, files)))
        except InputError as error:
            listed.append(ListedPlan(found.name, None, fault=error.cause))
    return listed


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


def _why_closed(found: FoundPlan) -> str | None:
    """What shows without reading the plan."""
    if found.has_outcome:
        return "it has an outcome record"
    folders = PurePosixPath(found.name).parent.parts
    closed = (name for name in folders if name.lower().lstrip("_.") in _CLOSED_FOLDERS)
    return next((f"it is in the folder {name}" for name in closed), None)


def _text_of(found: FoundPlan, workspace: Workspace, tree: Tree) -> str:
    limit = workspace.settings.limits.document_bytes
    if not found.file.is_relative_to(workspace.root):
        return read_text(found.file, found.name, limit)
    return tree.read(found.file.relative_to(workspace.root).as_posix(), limit)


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
