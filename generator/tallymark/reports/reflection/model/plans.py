"""The stored form of a project's plans and their records."""

import datetime as dt
from typing import Literal

from pydantic import Field

from tallymark.core.parts import Part
from tallymark.evidence.plan_folders import Layout

TaskState = Literal["open", "ticked", "archived", "archived with tasks open", "no tasks"]


class TaskList(Part):
    """The `tasks.md` of an OpenSpec change, or of a spec-kit or Kiro spec."""

    path: str
    name: str
    dialect: str
    state: TaskState
    ticked: int
    open: int
    """Without those that are marked as optional."""
    last_commit: dt.date | None
    """The last in its folder. Null in a shallow clone."""
    idle: bool


class Plan(Part):
    path: str
    slug: str
    location: str
    layout: Layout
    records: list[str]
    """The execution records, outcome record and board beside it, in a recognised layout."""


class Plans(Part):
    given: list[str]
    """The folders that were named. With none, the plans were discovered."""
    not_in_history: list[str]
    """Named folders outside the repository, which a report on a past day cannot read."""
    conventions: dict[str, int]
    """Documents in the folders of other well-known conventions."""
    plans: list[Plan]
    repeated_slugs: dict[str, list[str]]
    """The locations of each slug that has more than one."""
    records_elsewhere: list[str]
    """Execution records, outcome records and boards of no plan in a recognised layout."""
    task_lists: list[TaskList] = Field(default_factory=list)
    idle_days: int | None = None
    """An open plan is idle after so many days with no commit."""
