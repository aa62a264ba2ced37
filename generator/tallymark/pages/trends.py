"""The trends page: what moved from run to run."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from tallymark.archive.entry import Entry
from tallymark.core.highlights import DENOMINATORS
from tallymark.pages.contents import Contents
from tallymark.render.templates import render

# Past these, a chart can no longer be read, and its table slows every build.
_MOST_POINTS = 120
_MOST_MONTHS = 36


@dataclass(frozen=True)
class Point:
    label: str
    entry: Entry
    note: str
    is_drawn: bool = True
    """False for a run whose figures would show as a move that the project did not make."""


def render_trends(contents: Contents) -> str:
    reckonings = [entry for entry in contents.entries["reckoning"] if entry.highlights.denominators]
    reflections = _growing(contents.entries["reflection"])

    def unrefused(category: str) -> list[Entry]:
        return [entry for entry in reflections if category not in entry.highlights.refused]

    sized = [entry for entry in unrefused("instructions") if entry.highlights.instruction_lines]
    return render(
        "archive/trends.md.j2",
        contents=contents,
        names=DENOMINATORS,
        most_points=_MOST_POINTS,
        reckonings=points_of(reckonings, contents.caveats),
        classes={
            "tests": _classes_seen([entry.highlights.tests for entry in reckonings]),
            "promises": _classes_seen([entry.highlights.promises for entry in reckonings]),
        },
        months=_months(unrefused("momentum")),
        rework=points_of(unrefused("rework")),
        instructions=points_of(sized),
        instruction_files=sorted({name for e in sized for name in e.highlights.instruction_lines}),
        boards=points_of(unrefused("boards")),
    )


def points_of(entries: list[Entry], caveats: Mapping[str, list[str]] | None = None) -> list[Point]:
    """A point for each run, or for the last whole one of each day, week or month where many."""
    shown, caveats = entries, caveats or {}
    whole_last = sorted(entries, key=lambda entry: entry.id not in caveats)
    for period in ("%Y-%m-%d", "%G-%V", "%Y-%m"):
        if len(shown) > _MOST_POINTS:
            kept = set({entry.date.strftime(period): entry.id for entry in whole_last}.values())
            shown = [entry for entry in entries if entry.id in kept or entry is entries[-1]]
    runs_that_day = Counter(entry.date for entry in shown)
    points = []
    for before, entry in zip([None, *shown], shown, strict=False):
        timed = runs_that_day[entry.date] > 1 and entry.created.date() == entry.date
        notes = list(caveats.get(entry.id, ()))
        if before and before.tool_version != entry.tool_version:
            notes.append(f"Tallymark {before.tool_version} to {entry.tool_version}")
        label = f"{entry.created:%Y-%m-%d %H:%M}" if timed else str(entry.date)
        points.append(Point(label, entry, "; ".join(notes), entry.id not in caveats))
    return points


def _growing(reflections: list[Entry]) -> list[Entry]:
    """Without those of a branch since merged or rewritten, whose history was another."""
    counted = [
        (entry, commits) for entry in reflections if (commits := entry.counts.get("commits"))
    ]
    kept, most = [], 0
    for entry, commits in counted:
        if most <= commits <= counted[-1][1]:
            kept.append(entry)
            most = commits
    return kept


def _classes_seen(counts: list[dict[str, int]]) -> list[str]:
    return [name for name in next(iter(counts), ()) if any(each[name] for each in counts)]


def _months(entries: list[Entry]) -> list[tuple[Point, int]]:
    """The latest count of each month, leading to the reflection that closed that month."""
    if not entries:
        return []
    latest = entries[-1]
    closing = {f"{entry.date:%Y-%m}": entry for entry in entries}
    complete = latest.highlights.last_complete_month
    return [
        (Point(month, closing.get(month, latest), "partial" if month > complete else ""), commits)
        for month, commits in list(latest.highlights.months.items())[-_MOST_MONTHS:]
    ]
