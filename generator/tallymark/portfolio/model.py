"""What the portfolio keeps of each project, so that no record is parsed twice."""

import datetime as dt

from pydantic import Field

from tallymark.archive.entry import Entry
from tallymark.core.parts import Item, Part


class Standing(Part):
    """A reckoning's figures."""

    date: dt.date
    tool_version: str
    tests: int
    broken: int | None
    """Null where no test has a result."""
    unmeasured: int | None
    promises: int
    proved: int | None
    broken_names: dict[str, str] | None
    """The broken tests' titles by id. Null where they are too many to keep."""
    stale: bool
    incomplete: bool
    """Part of the suite was not run, or an input could not be read."""
    tripped: bool
    has_baseline: bool

    @property
    def is_whole(self) -> bool:
        """Only such runs are compared: in any other, fewer broken tests is no good news."""
        return self.broken is not None and not (self.stale or self.incomplete)


class Run(Part):
    """One record."""

    entry: Entry
    standing: Standing | None = None
    closed_plans: list[str] | None = None


class Report(Part):
    """The latest run on a subject."""

    entry: Entry
    page: str | None
    """Its page in the project's folder. Null where it has none."""


class Week(Part):
    monday: dt.date
    updated: dt.datetime
    last: Standing | None
    """Its last reckoning."""
    last_whole: Standing | None
    tripped: bool
    """Whether any of its reckonings tripped the ratchet."""
    verdicts: list[tuple[str, str]]
    """The plans whose verdict is new or has changed, each with that verdict."""


class Mention(Part):
    """What names a ticket, in the last run on a subject that did."""

    item: Item
    kind: str
    date: dt.date
    page: str | None
    is_current: bool
    """False where a later run no longer names it, or its plan is closed."""


class History(Part):
    branch: str | None = None
    """The branch that is followed, where that is not the one wanted: it has no reports."""
    reckoning: Report | None = None
    standing: Standing | None = None
    reflection: Report | None = None
    plans: list[Report] = Field(default_factory=list)
    """Those that are not known to be closed, newest first."""
    weeks: list[Week] = Field(default_factory=list)
    tickets: dict[str, list[Mention]] = Field(default_factory=dict)
    held_back: int = 0
    unread: dict[str, str] = Field(default_factory=dict)
    """Why each record that was skipped could not be read, by its path."""

    @property
    def reports(self) -> list[Report]:
        return [each for each in (self.reckoning, self.reflection, *self.plans) if each]

    @property
    def on_hold(self) -> list[Report]:
        return [plan for plan in self.plans if is_on_hold(plan.entry)]


def is_on_hold(prospect: Entry) -> bool:
    return prospect.highlights.verdict in ("HOLD", "KILL")
