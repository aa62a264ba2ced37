"""Finds the plan that a change carries out."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from tallymark.core.errors import InputError
from tallymark.evidence.file_kinds import base_name, folder_of, is_source
from tallymark.evidence.plan import FileUse, Plan
from tallymark.project.session import Session
from tallymark.readers.plan_folders import plans_to_prospect
from tallymark.readers.plans.discovery import list_plans
from tallymark.readers.plans.read import read_plan
from tallymark.readers.specs.layouts import TASK_LIST, discover
from tallymark.reports.review.load.diff import Diff
from tallymark.reports.review.rules.plans import OwnPlan, due_files, left_out

_MOSTLY = 0.5
_DESIGNS = ("proposal.md", "design.md", "plan.md")


def changed_plans(session: Session, diff: Diff) -> list[str]:
    """The plans and task lists that the change added, edited or deleted."""
    if not any(path.endswith((".md", ".html")) for path in diff.paths):
        return []
    trees = (diff.before, diff.after)
    plans = {plan.name for tree in trees for plan in plans_to_prospect(session.workspace, tree)}
    plans.update(path for path in discover(diff.paths) if base_name(path) == TASK_LIST)
    return [path for path in diff.paths if path in plans]


def own_plans(
    session: Session, diff: Diff, changed: Collection[str], ticked: Collection[str]
) -> list[OwnPlan]:
    """Those that it ticks, or adds and mostly does. Else the open plan that it mostly does."""
    old, new = diff.texts(changed)
    earlier = {base_name(path): plan for path, plan in _read(session, old)}
    found = [
        _own(plan, due, diff)
        for path, plan in _read(session, new)
        for due in [due_files(plan, earlier.get(base_name(path)))]
        if path in ticked or (path not in old and _share_done(due, diff) >= _MOSTLY)
    ]
    return found or _best_open_plan(session, diff)


def _best_open_plan(session: Session, diff: Diff) -> list[OwnPlan]:
    names = [base_name(path) for path in diff.paths if is_source(path)]

    def parse(text: str, name: str) -> Plan | None:
        return read_plan(text, name, session.settings) if any(n in text for n in names) else None

    listed = list_plans(session.workspace, diff.before, parse) if names else []
    plans = [(it.plan, due_files(it.plan, it.plan)) for it in listed if it.plan and it.is_open]
    shares = [_share_done(due, diff) for _, due in plans]
    if max(shares, default=0) < _MOSTLY:
        return []
    plan, due = plans[shares.index(max(shares))]
    return [_own(plan, due, diff)]


def _share_done(due: tuple[FileUse, ...], diff: Diff) -> float:
    return 1 - len(left_out(due, diff.paths)) / len(due) if due else 0


def _read(session: Session, texts: Mapping[str, str]) -> Iterator[tuple[str, Plan]]:
    for path, text in texts.items():
        with suppress(InputError):
            yield path, read_plan(text, path, session.settings)


def _own(plan: Plan, due: tuple[FileUse, ...], diff: Diff) -> OwnPlan:
    is_list = base_name(plan.source) == TASK_LIST
    beside = (plan.source.removesuffix(TASK_LIST) + name for name in _DESIGNS if is_list)
    design = "\n".join(text for _, text in diff.new.texts(beside))
    return OwnPlan(plan, due, _documents(plan.source, diff), design)


def _documents(plan: str, diff: Diff) -> frozenset[str]:
    folder = f"{folder_of(plan)}/"
    beside = (p for p in diff.paths if p.startswith(folder) and not is_source(p))
    moved = (p for p in diff.paths if base_name(p) == base_name(plan))
    return frozenset((plan, *beside, *moved, *discover(diff.paths)))
