"""A reflection's page."""

import re
from collections import Counter
from dataclasses import dataclass

from tallymark.evidence.plan_folders import EXECUTION_FILES
from tallymark.render.neighbours import Neighbours
from tallymark.render.templates import render
from tallymark.reports.reflection.model.record import Heading, InstructionFile, Reflection
from tallymark.reports.reflection.pages import board_tables

# With no remote and no setting, a project is known by its first commit, or not at all.
_NO_NAME = re.compile(r"[0-9a-f]{40,64}|unknown")


@dataclass(frozen=True)
class _Location:
    path: str
    layout: str
    plans: int


def render_files(record: Reflection, neighbours: Neighbours) -> dict[str, str]:
    plans = record.plans.plans if record.plans else []
    locations = Counter((plan.location, plan.layout) for plan in plans)
    page = render(
        "reflection/page.md.j2",
        record=record,
        neighbours=neighbours,
        templates_of=lambda category: _templates_of(category, record),
        is_named=not _NO_NAME.fullmatch(record.project),
        locations=[_Location(*place, count) for place, count in locations.most_common()],
        execution_files={name: sum(name in p.records for p in plans) for name in EXECUTION_FILES},
        sizes_by_day=lambda file: _sizes_by_day(file, record),
        history_rows=board_tables.history_rows,
        actor_rows=board_tables.actor_rows,
        duration=board_tables.duration,
    )
    return {f"{record.id}.md": re.sub(r"\n{3,}", "\n\n", page)}


def _templates_of(category: Heading, record: Reflection) -> list[str]:
    """The first that exists is used. The last shows any category's findings and counts."""
    # One that could not be read has nothing to draw, unless it kept its part of the record.
    unreadable = any(r.unreadable and r.category == category.name for r in record.refusals)
    name = re.sub(r"\W", "_", category.name)
    own = [] if unreadable and not getattr(record, name, None) else [f"reflection/{name}.md.j2"]
    return [*own, "reflection/plain.md.j2"]


def _sizes_by_day(file: InstructionFile, record: Reflection) -> list[tuple[str, int, bool]]:
    """The file's size at the end of each day that it changed, and whether it was pruned then."""
    pruned = {pruning.date for pruning in file.prunings}
    months = record.momentum.months if record.momentum else {}
    sizes = {
        change.date: change.lines
        for change in file.changes
        if change.date and change.lines is not None and change.date.isoformat()[:7] in months
    }
    return [(str(day), lines, day in pruned) for day, lines in sorted(sizes.items())]
