"""All that a reckoning reads, with where it came from and what could not be read."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Literal

from tallymark.evidence.campaign import Campaign
from tallymark.evidence.cases import Case
from tallymark.evidence.matching.matches import Matches
from tallymark.evidence.promises import Brief, Waiver
from tallymark.evidence.source import SourceIndex
from tallymark.evidence.specs import Requirement, Spec, Task, TaskCheck
from tallymark.evidence.ties import LooseCitation, Tie

InputKind = Literal["results", "requirements", "briefs", "issues", "campaign", "waivers", "ties"]


@dataclass(frozen=True, slots=True)
class InputFile:
    kind: InputKind
    path: str
    format: str
    """`junit`, `trx`, `tap`, `cucumber`, `ctrf`, `gotest`, `markdown`, `github`, `jira`, …"""
    sha256: str
    ids: tuple[str, ...]
    """The ids read from it. Each is that of a case, requirement, task, brief or campaign entry
    other than a flow or component."""
    time: dt.datetime | None = None
    """When the tests ran, by the file's own word. Naive where the file gives no time zone."""
    commit: str | None = None
    """The commit that was tested, by the file's own word."""
    stale: str = ""
    """How it is known that the results are of other code. Else empty."""
    private: bool = False
    """Its stale results may tell of work that is not committed, or is on another branch."""
    stale_cases: int = 0
    """How many of its tests were left out, because `stale_against` have newer results for them."""
    stale_against: tuple[str, ...] = ()
    interrupted: str = ""
    """How the file shows that its run crashed or was stopped, so that tests may be missing."""
    notes: tuple[str, ...] = ()
    """Sentences for the reader of the report, such as that an export looks cut short."""


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A discovered input that could not be read."""

    path: str
    line: int | None
    cause: str


@dataclass(frozen=True, slots=True)
class Search:
    """Where one kind of input was looked for."""

    kind: InputKind
    places: tuple[str, ...]
    """Paths and globs."""
    option: str
    """The flag that overrides them: `--results`."""
    found: int
    """How many files were read."""


@dataclass(frozen=True, slots=True)
class Runner:
    """A test runner that the project uses."""

    name: str
    command: str
    """Has it write a file of results, when run at the repository's root."""
    folder: str
    """With its last slash. Empty for the root."""
    suffixes: tuple[str, ...]

    def runs(self, path: str) -> bool:
        return path.startswith(self.folder) and path.endswith(self.suffixes)


@dataclass(frozen=True, slots=True)
class Inputs:
    """Text is scrubbed, and the order does not depend on the order of files or flags."""

    fingerprint: str = ""
    uncommitted: bool = False
    cases: tuple[Case, ...] = ()
    """Those that results name, and the tests that none does."""
    runners: tuple[Runner, ...] = ()
    source: SourceIndex = field(default_factory=lambda: SourceIndex({}, {}))
    matches: Matches = field(
        default_factory=lambda: Matches(SourceIndex({}, {}), ()), compare=False
    )
    """Between the tests of the source and the cases."""
    requirements: tuple[Requirement, ...] = ()
    specs: tuple[Spec, ...] = ()
    tasks: tuple[tuple[Task, TaskCheck], ...] = ()
    ties: tuple[Tie, ...] = ()
    """Those that are written in the source of tests, in tasks and in `ties.yml`."""
    loose_citations: tuple[LooseCitation, ...] = ()
    briefs: tuple[Brief, ...] = ()
    """Markdown briefs and issues."""
    campaign: Campaign | None = None
    waivers: tuple[Waiver, ...] = ()
    files: tuple[InputFile, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    searches: tuple[Search, ...] = ()
