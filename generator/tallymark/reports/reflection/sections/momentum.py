"""Momentum: commits by month and by weekday. Months are numbered from the year 0 in here."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from tallymark.core.wording import counted
from tallymark.evidence.history import date_of
from tallymark.reports.reflection.model.record import Momentum, OddDate
from tallymark.reports.reflection.sections.commands import GIT, LOG, matching
from tallymark.reports.reflection.sections.evidence import Evidence
from tallymark.reports.reflection.sections.section import SHALLOW, Category, Fact, Section, share
from tallymark.reports.reflection.sections.tally import BOT_WORDS, Tally

FEWEST_MONTHS = 3

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# So many commits, so many months before all the others, were made by a clock that was not set.
_STRAY_COMMITS, _STRAY_MONTHS = 5, 120


def _count(found: Evidence) -> Section:
    tally, head, date = found.tally(), found.head, found.date
    days = _dated(tally)
    by_month: Counter[int] = Counter()
    by_weekday: Counter[int] = Counter()
    for day, commits in days.items():
        by_month[_month(day)] += commits
        by_weekday[day.weekday()] += commits
    span = _span(by_month, _month(date))
    drawn = range(span.start, max(span.stop, _month(date) + 1)) if span else span
    last_complete = _month(date + dt.timedelta(1 if found.day_is_over else 0)) - 1
    plausible = [day for day in days if _month(day) in span]
    part = Momentum(
        first_commit=min(plausible, default=None),
        last_commit=max(plausible, default=None),
        months={_name(month): by_month[month] for month in drawn},
        last_complete_month=_name(last_complete),
        weekdays={name: by_weekday[number] for number, name in enumerate(_WEEKDAYS)},
        odd_dates=_odd_dates(tally, span),
        reproduce=_table_commands(head) if head else {},
    )
    counts = {name: tally.counts[name] for name in ("commits", "merges", "bot_commits")}
    refusal = SHALLOW if found.shallow else _too_few(len(span), counts["commits"])
    complete = {_name(month): by_month[month] for month in drawn if month <= last_complete}
    return Section(
        counts | {"months": len(span)},
        _commands(head, span) if head else {},
        [] if refusal else list(_trend(complete, date)),
        refusal,
        {"momentum": part, "commits_by_month": _commits_by_month(part)},
    )


def _commits_by_month(part: Momentum) -> dict[str, int]:
    """The months that are drawn, and those of the odd dates."""
    months = Counter(part.months)
    for odd in part.odd_dates:
        if odd.date:
            months[_name(_month(odd.date))] += odd.commits
    return dict(sorted(months.items()))


def _dated(tally: Tally) -> dict[dt.date, int]:
    return {date: commits for day, commits in tally.days.items() if (date := date_of(day))}


def _month(day: dt.date) -> int:
    return day.year * 12 + day.month - 1


def _name(month: int) -> str:
    return f"{month // 12:04}-{month % 12 + 1:02}"


def _span(by_month: Counter[int], running: int) -> range:
    """From the first month with a commit to the last, without the absurd ones."""
    # In the author's time zone it may be next month already.
    months = sorted(month for month in by_month if 1971 * 12 <= month <= running + 1)
    if not months:
        return range(0)
    first, before, total = months[0], 0, sum(by_month[month] for month in months)
    for month, following in pairwise(months):
        before += by_month[month]
        if following - month > _STRAY_MONTHS and before <= _STRAY_COMMITS and before * 2 < total:
            first = following
    return range(first, months[-1] + 1)


def _odd_dates(tally: Tally, span: range) -> list[OddDate]:
    dates = {day: date_of(day) for day in sorted(tally.days, key=lambda day: day or 0)}
    return [
        OddDate(date=date, commits=tally.days[day], example=tally.examples[day])
        for day, date in dates.items()
        if date is None or _month(date) not in span
    ]


def _too_few(months: int, commits: int) -> str | None:
    if months >= FEWEST_MONTHS:
        return None
    have = f"the commits span only {counted(months, 'calendar month')}"
    if not months:
        have = "no commit has a plausible date" if commits else "there is no commit"
    return f"{have}; a finding needs {FEWEST_MONTHS} months"


def _trend(complete: dict[str, int], date: dt.date) -> Iterator[Fact]:
    months, sizes = list(complete), list(complete.values())
    for verb, sign in (("rose", 1), ("fell", -1)):
        start = len(sizes) - 1
        while start > 0 and (sizes[start] - sizes[start - 1]) * sign > 0:
            start -= 1
        if len(sizes) - start >= FEWEST_MONTHS:
            text = (
                f"Commits {verb} each month from {sizes[start]:,} in {months[start]} "
                f"to {sizes[-1]:,} in {months[-1]}."
            )
            # Three months move one way by chance, so the size is against all of their commits.
            size = share(abs(sizes[-1] - sizes[start]), sum(sizes[start:]))
            yield Fact("Trend", text, size, date.replace(day=1))


def _dates(head: str, pattern: str) -> str:
    return f"{LOG} --format=%ad --date=format:{pattern} {head} --"


def _table_commands(head: str) -> dict[str, str]:
    patterns = {"months": "%Y-%m", "weekdays": "%u"}
    return {name: f"{_dates(head, code)} | sort | uniq -c" for name, code in patterns.items()}


def _commands(head: str, span: range) -> dict[str, str]:
    commands = {
        "commits": f"{GIT} rev-list --count {head} --",
        "merges": f"{GIT} rev-list --count --merges {head} --",
        "bot_commits": matching(f"{LOG} --format=%an {head} --", "wE", BOT_WORDS),
    }
    if span:
        # The bounds only keep the odd dates out.
        within = f'$0 >= "{_name(span[0])}" && $0 <= "{_name(span[-1])}" && length == 7'
        commands["months"] = (
            f"{_dates(head, '%Y-%m')} | sort -u | awk -F- '{within} "
            "{last = $1 * 12 + $2; if (!first) first = last} END {print last - first + 1}'"
        )
    return commands


CATEGORY = Category("momentum", "Momentum", ("commits", "merges", "bot_commits", "months"), _count)
