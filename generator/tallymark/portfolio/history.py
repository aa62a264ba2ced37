"""Folds a project's runs into its latest reports, its weeks and its tickets."""

import datetime as dt
from collections.abc import Sequence

from tallymark.archive.entry import Entry
from tallymark.archive.order import in_order_of_storing
from tallymark.core.record import series_mark
from tallymark.core.tickets import is_ticket_shaped
from tallymark.portfolio.model import History, Mention, Report, Run, Week, is_on_hold

# Beside those on hold, which all have one.
_MOST_PLAN_PAGES = 20


def monday_of(day: dt.date) -> dt.date:
    return day - dt.timedelta(days=day.weekday())


def history_of(runs: Sequence[Run], wanted_branch: str | None) -> History:
    branch, line = _followed(runs, wanted_branch)
    reckonings, prospects, reflections = (
        [run for run in line if run.entry.kind == kind]
        for kind in ("reckoning", "prospect", "reflection")
    )
    reckoning, reflection = (
        Report(entry=each[-1].entry, page=f"{each[-1].entry.kind}.md") if each else None
        for each in (reckonings, reflections)
    )
    plans = _open_plans([run.entry for run in prospects], reflections)
    latest = [each for each in (reckoning, reflection, *plans) if each]
    return History(
        branch=None if branch == wanted_branch else branch,
        reckoning=reckoning,
        standing=reckonings[-1].standing if reckonings else None,
        reflection=reflection,
        plans=plans,
        weeks=_weeks([*reckonings, *prospects]),
        tickets=_tickets([run.entry for run in line], latest),
    )


def _followed(runs: Sequence[Run], wanted: str | None) -> tuple[str | None, list[Run]]:
    """The runs of one branch, in order. A release that kept no branch made runs of any."""
    by_file = {run.entry.file: run for run in runs}
    entries = in_order_of_storing(run.entry for run in runs)
    known = [entry for entry in entries if entry.provenance]
    branch = wanted
    if known and not any(entry.branch == wanted for entry in known):
        branch = max(known, key=lambda entry: entry.order).branch
    return branch, [by_file[e.file] for e in entries if e.branch == branch or not e.provenance]


def _open_plans(prospects: Sequence[Entry], reflections: Sequence[Run]) -> list[Report]:
    latest = {entry.series: entry for entry in prospects}.values()
    now = next((run for run in reversed(reflections) if run.closed_plans is not None), None)
    closed = set(now.closed_plans or ()) if now else set()

    def is_closed(plan: Entry) -> bool:
        return bool(
            now and now.entry.created >= plan.created and series_mark(plan.series) in closed
        )

    plans = sorted((e for e in latest if not is_closed(e)), key=lambda e: e.order, reverse=True)
    return [
        Report(entry=plan, page=_page(plan) if n < _MOST_PLAN_PAGES or is_on_hold(plan) else None)
        for n, plan in enumerate(plans)
    ]


def _page(plan: Entry) -> str:
    return f"plan-{series_mark(plan.series)}.md"


def _weeks(runs: Sequence[Run]) -> list[Week]:
    by_week: dict[dt.date, list[Run]] = {}
    for run in runs:
        by_week.setdefault(monday_of(run.entry.date), []).append(run)
    weeks, verdicts = [], dict[str, str]()
    for monday, its in sorted(by_week.items()):
        standings = [run.standing for run in its if run.standing]
        plans = {run.entry.series: run.entry for run in its if run.entry.kind == "prospect"}
        changed = [e for e in plans.values() if verdicts.get(e.series) != e.highlights.verdict]
        verdicts |= {entry.series: entry.highlights.verdict for entry in changed}
        weeks.append(
            Week(
                monday=monday,
                updated=max(run.entry.created for run in its),
                last=standings[-1] if standings else None,
                last_whole=next((each for each in reversed(standings) if each.is_whole), None),
                tripped=any(each.tripped for each in standings),
                verdicts=[(entry.heading, entry.highlights.verdict) for entry in changed],
            )
        )
    return weeks


def _tickets(line: Sequence[Entry], latest: Sequence[Report]) -> dict[str, list[Mention]]:
    pages = {report.entry.file: report.page for report in latest}
    last = {(ticket, e.kind, e.series): e for e in line for ticket in e.mentions}
    found: dict[str, list[Mention]] = {}
    for (ticket, _, _), entry in last.items():
        # GH-1 is another issue in each repository.
        if is_ticket_shaped(ticket) and not ticket.startswith("GH-"):
            found.setdefault(ticket, []).extend(
                Mention(
                    item=item,
                    kind=entry.kind,
                    date=entry.date,
                    page=pages.get(entry.file),
                    is_current=entry.file in pages,
                )
                for item in entry.mentions[ticket]
            )
    return found
