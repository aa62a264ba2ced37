"""What moved in each project, week by week."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tallymark.core.wording import listed, shortened
from tallymark.portfolio.history import monday_of
from tallymark.portfolio.model import Standing, Week
from tallymark.portfolio.projects import Project

# A week in which no project reported has a digest only this far back.
_SILENT_WEEKS = 52
_MOST_NAMED = 3


@dataclass(frozen=True)
class Line:
    project: Project
    moves: list[str]
    gap: str
    """Why the week's end is not known. Empty where it is."""


@dataclass(frozen=True)
class Digest:
    monday: dt.date
    is_over: bool
    updated: dt.datetime
    lines: list[Line]

    @property
    def page(self) -> str:
        return f"digests/{self.monday}.md"

    @property
    def title(self) -> str:
        return f"Week of {self.monday}{'' if self.is_over else ', so far'}"

    @property
    def moved(self) -> list[Line]:
        return [line for line in self.lines if line.moves]

    @property
    def gaps(self) -> list[Line]:
        return [line for line in self.lines if line.gap]

    @property
    def still(self) -> list[Line]:
        return [line for line in self.lines if not (line.moves or line.gap)]


def digests(projects: Sequence[Project], today: dt.date) -> list[Digest]:
    """Newest first. Weeks run from Monday to Sunday, in UTC."""
    this = monday_of(today)
    updated: dict[dt.date, dt.datetime] = {}
    for week in (week for project in projects for week in project.history.weeks):
        updated[week.monday] = max(week.updated, updated.get(week.monday, week.updated))
    first = min([this, *updated])
    recent = (this - dt.timedelta(weeks=back) for back in range(_SILENT_WEEKS))
    mondays = sorted(monday for monday in {*updated, *recent} if first <= monday <= this)
    by_week = list(zip(*(_lines(project, mondays) for project in projects), strict=True))
    return [
        Digest(
            monday,
            monday < this,
            updated.get(monday, dt.datetime.combine(monday, dt.time(), dt.UTC)),
            list(lines),
        )
        for monday, lines in zip(mondays, by_week, strict=True)
    ][::-1]


def _lines(project: Project, mondays: Sequence[dt.date]) -> Iterator[Line]:
    weeks = {week.monday: week for week in project.history.weeks}
    before: Standing | None = None
    last: Standing | None = None
    for week in map(weeks.get, mondays):
        moves = list(_moves(week, before)) if week else []
        if week:
            before, last = week.last_whole or before, week.last or last
        yield Line(project, moves, _gap(project, week, last))


def _gap(project: Project, week: Week | None, last: Standing | None) -> str:
    if project.error:
        return "It could not be reached."
    if not (week and week.last):
        return f"No reckoning since {last.date}." if last else "No reckoning yet."
    if week.last.broken is None:
        return "Its last reckoning found no test results."
    if week.last.stale:
        return "Its last results were of other code."
    return "Its last run was partial." if week.last.incomplete else ""


def _moves(week: Week, before: Standing | None) -> Iterator[str]:
    if week.tripped:
        yield f"The ratchet {'is' if week.last and week.last.tripped else 'was'} tripped."
    if (now := week.last_whole) and before:
        changes = [*_figures(before, now), *_names(before, now)]
        yield from changes
        if changes and before.tool_version != now.tool_version:
            yield f"Tallymark changed to {now.tool_version}, so a move may be the tool's."
    elif now:
        figures = f"{now.broken:,} broken and {now.unmeasured:,} unmeasured of {now.tests:,}"
        yield f"First whole run of its tests: {figures}."
    for verdict in dict.fromkeys(verdict for _, verdict in week.verdicts):
        plans = [shortened(plan, 60) for plan, its in week.verdicts if its == verdict]
        yield f"Plans judged {verdict}: {listed(plans, _MOST_NAMED)}."


def _figures(before: Standing, now: Standing) -> Iterator[str]:
    for words, old, new in (
        ("Broken tests", before.broken, now.broken),
        ("Unmeasured tests", before.unmeasured, now.unmeasured),
        ("All tests", before.tests, now.tests),
        ("Promises proved", before.proved, now.proved),
        ("All promises", before.promises, now.promises),
    ):
        if old != new:
            yield f"{words}: {old:,} → {new:,}."


def _names(before: Standing, now: Standing) -> Iterator[str]:
    old, new = before.broken_names, now.broken_names
    if old is None or new is None:
        return
    # A test may also leave that class by being skipped or deleted, so none is called mended.
    for words, these, others in (
        ("Newly broken", new, old),
        ("No longer listed as broken", old, new),
    ):
        if titles := [title for name, title in these.items() if name not in others]:
            yield f"{words}: {listed(titles, _MOST_NAMED)}."
