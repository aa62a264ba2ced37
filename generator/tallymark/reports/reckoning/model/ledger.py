"""The keys of a ledger, which is the record of one reckoning."""

import datetime as dt
from typing import Any, ClassVar, Literal

from pydantic import Field

from tallymark.core.parts import Part
from tallymark.core.record import Record, anchor
from tallymark.evidence.inputs import InputKind
from tallymark.reports.reckoning.model.row import Class, Entity, Row, Sparse
from tallymark.reports.reckoning.model.schedule import Aside, Job, Schedule, Wave
from tallymark.reports.reckoning.model.specs import LooseCitation, Spec
from tallymark.reports.reckoning.rules.reasons import missing_module

# Past this many, the page counts plain passes by suite, and so they have no anchors.
MOST_PASSES_LISTED = 200

CauseKind = Literal["reason", "no-result", "vanished", "stale"]
WaiverState = Literal["in force", "expired", "matches nothing"]


class Denominator(Part):
    n: int
    of: int
    pct: float | None
    """Null when `of` is 0."""
    floor: bool = True
    """Always true: what was proved and not written down is not counted."""


class Denominators(Part):
    """Five figures that are never merged into one."""

    cases_adjudicated: Denominator
    """Cases that passed or failed, of all cases."""
    decisions_taken: Denominator
    """Cases that were waived, of all cases."""
    requirements_observed: Denominator
    """Requirements that a passing case verifies."""
    surfaces_spoken_for: Denominator
    """Surfaces that a brief or requirement reaches."""
    briefs_joined: Denominator
    """Briefs that a citation ties to another row."""


class Cause(Part):
    """Why a group of cases gave no verdict."""

    id: str
    reason: str
    """The commonest wording among its cases."""
    cases: tuple[str, ...]
    points: float
    """The points of `cases_adjudicated` that removing it returns."""
    remedy: str
    whole_suites: Sparse[int] = 0
    """How many of its cases stand for a whole suite, so that it hides more tests than it lists."""
    kind: CauseKind = "reason"
    """`reason` is one that results give. `stale` lists no cases, since they keep their class."""

    @property
    def title(self) -> str:
        """The reason, in plainer words where there are some."""
        module = missing_module(self.reason)
        return f"{module} cannot be imported" if module else self.reason

    @property
    def anchor(self) -> str:
        return anchor("cause", self.id.removeprefix("CAUSE-").upper())


class Change(Part):
    id: str
    entity: Entity
    title: str
    was: Class | None
    """Null for a row that is new."""
    now: Class | None
    """Null for a row that is gone."""


class Changes(Part):
    """How the rows differ from those of an earlier run."""

    earlier_tool_version: str
    """Where this is not the record's own, a change may be the tool's and not the project's."""
    newly_broken: tuple[Change, ...] = ()
    newly_unmeasured: tuple[Change, ...] = ()
    newly_proved: tuple[Change, ...] = ()
    gone: tuple[Change, ...] = ()
    other: tuple[Change, ...] = ()
    """Rows that are new in, or moved to, any other class."""
    not_read: int = 0
    """How many earlier rows were not run, or came from inputs that this run lacks."""


class Departure(Part):
    """A row that stopped being unmeasured, or a failing test that went, with no evidence."""

    id: str
    now: Class | None
    """Null where it vanished."""
    was: Class = "unmeasured"


class Acceptance(Part):
    reason: str
    rows: tuple[Departure, ...] = ()
    missing: tuple[str, ...] = ()
    not_run: Sparse[int] = 0
    commits: Sparse[tuple[str, ...]] = ()
    """Those whose `Tallymark-Accept` trailer gave the reason."""


class Ratchet(Part):
    tripped: tuple[Departure, ...] = ()
    """The departures that nobody has accepted."""
    missing: tuple[str, ...] = ()
    """The baseline's inputs that this run has no row from, which make it partial."""
    not_run: Sparse[int] = 0
    """How many tests had a result before, are still in the source and have none now. They too
    make it partial."""
    accepted: Acceptance | None = None
    """What `--accept` or a commit's trailer covered, and why."""


class Input(Part):
    kind: InputKind
    path: str
    format: str
    sha256: str
    time: Sparse[dt.datetime | None] = None
    """When the tests ran, by the file's own word."""
    commit: Sparse[str | None] = None
    """The commit that was tested, by the file's own word."""
    older_than_commit: Sparse[bool] = False
    stale: Sparse[str] = ""
    """How it is known that these results are of other code: `app.py changed since…`."""
    interrupted: Sparse[str] = ""
    """How the file shows that its run crashed or was stopped."""
    notes: Sparse[tuple[str, ...]] = ()
    ids: tuple[str, ...]
    """The rows that were read from it."""


class Unreadable(Part):
    """A discovered input that could not be read."""

    path: str
    line: int | None
    cause: str


class RunCommand(Part):
    """How to get a file of results from one of the project's test runners."""

    runner: str
    command: str
    """To be run at the repository's root."""


class SourceTests(Part):
    """What the tests' source showed."""

    tests: int = 0
    files: int = 0
    no_result: int = 0
    """How many cases no result names."""
    unmatched: int = 0
    """Tests that could not be matched: they may have run under another name. They are no rows."""
    unmatched_tests: tuple[str, ...] = ()
    """The first few of them."""
    unread: int = 0
    """Files that may hold tests, and do not parse or are in another language."""
    unread_files: tuple[Unreadable, ...] = ()
    """The first few of them."""
    commands: tuple[RunCommand, ...] = ()
    """For the runners that the project uses. Empty where none could be told."""


class Search(Part):
    """Where one kind of input was looked for."""

    kind: InputKind
    places: tuple[str, ...]
    option: str
    """The flag that overrides them."""
    found: int


class WaiverUse(Part):
    pattern: str
    reason: str
    who: str
    until: dt.date | None
    state: WaiverState
    waives: int
    """How many rows it set aside."""


class Ambiguity(Part):
    """A bare citation of an id that several files use. It joins nothing."""

    name: str
    cited_by: tuple[str, ...]
    candidates: tuple[str, ...]


class Ledger(Record):
    """The keys of a reckoning."""

    kind: Literal["reckoning"] = "reckoning"
    name: str = ""
    """What people call the project."""
    scope: str = ""
    """What a campaign says its run covered."""
    fingerprint: str = ""
    """The same for the same code, committed or not. Empty from an older release."""
    stale: bool = False
    """Some case has only results of other code. Such a run is no baseline."""
    source: SourceTests = Field(default_factory=SourceTests)
    denominators: Denominators
    baseline: str | None = None
    """The id of the last whole run that passed the ratchet."""
    ratchet: Ratchet = Field(default_factory=Ratchet)
    changes: Changes | None = None
    """Since the baseline. Null where there is none."""
    causes: tuple[Cause, ...]
    """Largest first."""
    schedule: Schedule
    waves: tuple[Wave, ...]
    jobs: tuple[Job, ...]
    asides: tuple[Aside, ...]
    waivers: tuple[WaiverUse, ...] = ()
    specs: tuple[Spec, ...] = ()
    ambiguous: tuple[Ambiguity, ...] = ()
    loose_citations: tuple[LooseCitation, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    searches: tuple[Search, ...] = ()
    rows: tuple[Row, ...]
    """By id."""
    inputs: tuple[Input, ...]

    # An acceptance shows in the findings as a ratchet that is no longer tripped.
    NOT_FINDINGS: ClassVar[dict[str, Any]] = {
        "baseline": True,
        "changes": True,
        "name": True,
        "searches": True,
        "ratchet": {"accepted"},
        "inputs": {"__all__": {"sha256", "time", "commit"}},
        "rows": {"__all__": {"seconds"}},
    }

    @property
    def tripped(self) -> bool:
        return bool(self.ratchet.tripped)

    @property
    def partial(self) -> bool:
        return bool(self.ratchet.missing or self.ratchet.not_run)

    @property
    def has_evidence(self) -> bool:
        """Whether any case has a result. With none, no denominator is shown."""
        return (self.counts.get("cases") or 0) > self.source.no_result

    @property
    def lists_every_pass(self) -> bool:
        return sum(row.status == "pass" for row in self.rows) <= MOST_PASSES_LISTED
