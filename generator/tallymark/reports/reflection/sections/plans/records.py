"""Plan records: how many plans there are, where, and what was written down about them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator

from tallymark.core.wording import counted, listed
from tallymark.evidence.plan_folders import (
    BOARD_FILE,
    EXECUTION_FILES,
    OUTCOME_FILE,
    FoundPlan,
    PlanSurvey,
)
from tallymark.reports.reflection.model.plans import Plan, Plans
from tallymark.reports.reflection.sections.evidence import IDLE_DAYS, Evidence
from tallymark.reports.reflection.sections.plans import task_lists
from tallymark.reports.reflection.sections.plans.commands import task_commands
from tallymark.reports.reflection.sections.section import Category, Fact, Section, share, some

FEWEST_PLANS = 5

_RECOGNISED = "plans in qstack's layout"
_RECORDS = {
    "plans_with_execution": "an execution record",
    "plans_with_outcome": "an outcome record",
    "plans_with_board": "a board",
}


def _count(found: Evidence) -> Section:
    survey, files = found.plans(), found.task_files()
    lists = task_lists.states(files, found)
    recognised = [plan for plan in survey.plans if plan.layout != "unrecognised"]
    counted_records = {plan.name_beside(name) for plan in recognised for name in plan.records}
    part = Plans(
        given=survey.given,
        not_in_history=survey.not_in_history,
        conventions={
            folder: documents
            for folder, documents in survey.conventions.items()
            if not any(each.path.startswith(f"{folder}/") for each in lists)
        },
        task_lists=lists,
        idle_days=IDLE_DAYS,
        plans=[_plan(plan) for plan in survey.plans],
        repeated_slugs=_repeated_slugs(survey.plans),
        records_elsewhere=[name for name in survey.record_files if name not in counted_records],
    )
    counts = {
        "plans": len(survey.plans),
        "plans_recognised": len(recognised),
        "plans_with_execution": _having(recognised, *EXECUTION_FILES),
        "plans_with_outcome": _having(recognised, OUTCOME_FILE),
        "plans_with_board": _having(recognised, BOARD_FILE),
    }
    findings: list[Fact] = []
    if len(recognised) >= FEWEST_PLANS:
        findings += _no_outcomes(recognised, survey.record_files, found.date)
        findings += _findings(counts, part)
    if len(lists) >= FEWEST_PLANS:
        findings += task_lists.findings(lists, found.date)
    return Section(
        counts | task_lists.counts(lists, shallow=found.shallow),
        task_commands(files, found),
        findings,
        _refusal(survey, max(len(recognised), len(lists))),
        {"plans": part},
    )


def _plan(plan: FoundPlan) -> Plan:
    return Plan(
        path=plan.name,
        slug=plan.slug,
        location=plan.location,
        layout=plan.layout,
        records=[] if plan.layout == "unrecognised" else list(plan.records),
    )


def _having(plans: list[FoundPlan], *records: str) -> int:
    return sum(any(name in plan.records for name in records) for plan in plans)


def _repeated_slugs(plans: list[FoundPlan]) -> dict[str, list[str]]:
    locations: defaultdict[str, set[str]] = defaultdict(set)
    for plan in plans:
        locations[plan.slug].add(plan.location)
    return {slug: sorted(places) for slug, places in sorted(locations.items()) if len(places) > 1}


def _refusal(survey: PlanSurvey, recognised: int) -> str | None:
    if recognised >= FEWEST_PLANS:
        return None
    need = f"a finding needs {FEWEST_PLANS} in a recognised layout"
    if recognised:
        return f"only {counted(recognised, 'plan')}; {need}"
    if not survey.plans and survey.conventions:
        folders = listed(list(survey.conventions), 2)
        return f"no plan.md or plan.html was found, and {folders} went uncounted; {need}"
    if not survey.plans:
        return f"no plan was found; {need}"
    return f"{counted(len(survey.plans), 'plan')}, none in a recognised layout; {need}"


def _no_outcomes(plans: list[FoundPlan], record_files: list[str], today: dt.date) -> Iterator[Fact]:
    if _having(plans, OUTCOME_FILE):
        return
    text = f"None of the {len(plans):,} {_RECOGNISED} has an {OUTCOME_FILE} beside it"
    if others := sum(name.rpartition("/")[2] == OUTCOME_FILE for name in record_files):
        text += f", though {counted(others, 'such file lies', 'such files lie')} elsewhere"
    yield Fact("No outcome records", f"{text}.", share(len(plans), len(plans)), today)


def _findings(counts: dict[str, int], part: Plans) -> Iterator[Fact]:
    having = [
        f"{some(counts[name], 'has', 'have')} {what}"
        for name, what in _RECORDS.items()
        # That none has an outcome record is a finding of its own.
        if counts[name] or name != "plans_with_outcome"
    ]
    text = f"Of {counts['plans_recognised']:,} {_RECOGNISED}, {listed(having)}."
    yield Fact("Plan records", text, 1)
    if slugs := list(part.repeated_slugs):
        subject = counted(len(slugs), "slug occurs", "slugs occur")
        text = f"{subject} in more than one location: {listed(slugs, 3)}."
        yield Fact("Repeated slugs", text, share(len(slugs), counts["plans"]))


_COUNTS = ("plans", "plans_recognised", *_RECORDS, *task_lists.COUNTS)
CATEGORY = Category("plans", "Plan records", _COUNTS, _count)
