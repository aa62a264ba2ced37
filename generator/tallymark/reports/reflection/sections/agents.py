"""Agents' share: the commits that a coding agent signed. Many sign none, so it is a floor."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Mapping

from tallymark.core.escaping import shell
from tallymark.core.wording import counted
from tallymark.evidence.history import date_of
from tallymark.reports.reflection.model.record import Agents
from tallymark.reports.reflection.sections.commands import GIT, LOG, lines_of
from tallymark.reports.reflection.sections.evidence import Evidence
from tallymark.reports.reflection.sections.section import (
    SHALLOW,
    Category,
    Fact,
    Section,
    share,
    too_few_commits,
)
from tallymark.reports.reflection.sections.signatures import signed_by


def _count(found: Evidence) -> Section:
    tally = found.tally()
    signed, names = _by_month(tally.agent_days), sorted(tally.agents)
    refusal = SHALLOW if found.shallow else too_few_commits(tally.counts["commits"])
    commands, tables = {}, {}
    if found.head:
        # The others match nothing in this history, and would only lengthen the command.
        listing = _listing(found.head, *signed_by(found.agents, names or found.agents))
        by_month = f"{LOG} --no-walk --stdin --format=%ad --date=format:%Y-%m | sort | uniq -c"
        commands["agent_commits"] = lines_of(listing)
        tables = {"months": f"{listing} | {by_month}"} if signed else {}
    return Section(
        {"agent_commits": tally.agent_days.total()},
        commands,
        [] if refusal else list(_lately(signed, tally.days, found.date)),
        refusal,
        {"agents": Agents(names=names, months=dict(sorted(signed.items())), reproduce=tables)},
    )


def _by_month(days: Mapping[int | None, int]) -> Counter[str]:
    months: Counter[str] = Counter()
    for day, commits in days.items():
        if date := date_of(day):
            months[date.isoformat()[:7]] += commits
    return months


def _lately(signed: Counter[str], days: Mapping[int | None, int], today: dt.date) -> Iterator[Fact]:
    """Of the last three months that have commits, beside the three before."""
    if not signed:
        return
    totals = _by_month(days)
    months = sorted(month for month in totals if month <= today.isoformat()[:7])

    def words(some: list[str]) -> str:
        part, whole = (sum(each[month] for month in some) for each in (signed, totals))
        period = f"from {some[0]} to {some[-1]}" if some[1:] else f"in {some[0]}"
        return f"{part:,} of {counted(whole, 'commit')} ({part / whole:.0%}) {period}"

    if part := sum(signed[month] for month in months[-3:]):
        periods = ", and ".join(words(some) for some in (months[-3:], months[-6:-3]) if some)
        size = share(part, sum(totals[month] for month in months[-3:]))
        last = min(dt.date.fromisoformat(f"{months[-1]}-28"), today)
        yield Fact("Signed by agents", f"Coding agents signed at least {periods}.", size, last)


def _listing(head: str, author: str, trailer: str) -> str:
    search = f"LC_ALL=C {GIT} rev-list --encoding=UTF-8 -i -E"
    options = f"--author={shell(author)}", f"--grep={shell(trailer)}"
    both = (f"{search} {option} {head} --" for option in options)
    return f"{{ {'; '.join(both)}; }} | sort -u"


CATEGORY = Category("agents", "Agents' share", ("agent_commits",), _count)
