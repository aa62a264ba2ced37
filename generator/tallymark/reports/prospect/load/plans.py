"""The repository's plans. Parsing them is most of a build's work here, so it is cached."""

import json
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache

from pydantic import TypeAdapter

from tallymark.evidence.plan import ListedPlan, Plan
from tallymark.evidence.planning.repository import Facts
from tallymark.project.session import Session
from tallymark.readers.plans.carried_out import carried_out
from tallymark.readers.plans.discovery import list_plans
from tallymark.readers.plans.read import read_plan
from tallymark.reports.prospect.answers.given import short_mark
from tallymark.reports.prospect.findings.history import idle_files


def listed_plans(
    session: Session, is_wanted: Callable[[str, str], bool] = lambda _text, _name: True
) -> list[ListedPlan]:
    settings = session.settings.model_dump_json()

    def parse(text: str, name: str) -> Plan | None:
        if not is_wanted(text, name):
            return None
        entry, basis = f"plans/{short_mark(name)}", "\n".join([settings, name, text])
        if cached := session.archive.cache.get(entry, basis):
            return _plan_json().validate_json(cached)
        plan = read_plan(text, name, session.settings)
        if session.archive.cache.writable:
            session.archive.cache.put(entry, basis, _plan_json().dump_json(plan))
        return plan

    return list_plans(session.workspace, session.tree, parse)


def with_history(
    session: Session, listed: list[ListedPlan], which: str = "all"
) -> list[ListedPlan]:
    """Also closes the plans that git's history shows to be carried out. `which` names the list."""
    plans = {found.path: found.plan for found in listed if found.plan and found.is_open}
    if not (plans and session.head):
        return listed
    basis = "\n".join(
        [session.head, *(path + short_mark(plan.text) for path, plan in plans.items())]
    )
    entry = f"plans/carried-out-{which}"
    if cached := session.archive.cache.get(entry, basis):
        reasons = json.loads(cached)
    else:
        reasons = carried_out(plans, session.tree, session.head)
        session.archive.cache.put(entry, basis, json.dumps(reasons).encode())
    return [replace(p, carried_out=reasons[p.path]) if p.path in reasons else p for p in listed]


def changing_too(
    session: Session, paths: Collection[str], facts: Facts, but: Collection[str | None]
) -> dict[str, list[str]]:
    """For each path, the open plans that someone is still working on and that change it."""
    idle = idle_files(facts)

    def may_overlap(text: str, name: str) -> bool:
        return name not in idle and name not in but and any(path in text for path in paths)

    found: dict[str, list[str]] = {}
    for listed in (
        with_history(session, listed_plans(session, may_overlap), "overlapping") if paths else ()
    ):
        steps = listed.plan.steps if listed.plan and listed.is_open else ()
        for path in {path for step in steps if not step.done for path in step.paths("changes")}:
            found.setdefault(path, []).append(listed.path)
    return found


@cache
def _plan_json() -> TypeAdapter[Plan]:
    return TypeAdapter(Plan)
