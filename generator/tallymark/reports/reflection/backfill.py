"""Gives an archive a past: a reflection for the end of each month that has none."""

import datetime as dt
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass

from tallymark.archive.store import Report
from tallymark.core.errors import InputError
from tallymark.git.history import commits_as_of, is_shallow
from tallymark.project.session import Session
from tallymark.reports.reflection.model.record import Reflection
from tallymark.reports.reflection.run import UNSHALLOW, reflect_on_past, require_repository


@dataclass(frozen=True)
class Backfill:
    reports: list[Report[Reflection]]
    """The new reflections, oldest first."""
    had_one: int
    """Months that had a reflection already."""
    before_history: int
    """Months that ended before the first commit."""


def backfill(session: Session, months: int = 12) -> Backfill:
    require_repository(session)
    if is_shallow(session.git):
        raise InputError(
            "the clone is shallow, and its cut history would be stored for good", remedy=UNSHALLOW
        )
    have = {entry.date.replace(day=1) for entry in session.archive.entries("reflection")}
    ends = list(_month_ends(session.now.date(), months))
    wanted = [day for day in ends if day.replace(day=1) not in have]
    commits = commits_as_of(session.git, session.head, wanted) if session.head else {}
    # Like a build, it writes the pages once, at its end.
    batch = copy(session)
    batch.in_a_build = True
    reports = [reflect_on_past(batch, day, commit) for day, commit in sorted(commits.items())]
    if session.save and have | commits.keys():
        batch.write_pages()
    had_one = len(ends) - len(wanted)
    return Backfill(reports, had_one, months - had_one - len(reports))


def _month_ends(today: dt.date, months: int) -> Iterator[dt.date]:
    day = today
    # No commit is older than 1970.
    for _ in range(min(months, (today.year - 1969) * 12)):
        day = day.replace(day=1) - dt.timedelta(1)
        yield day
