"""What the categories of a reflection count."""

import datetime as dt
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tallymark.evidence.board import BoardLog, FaultyBoard
from tallymark.evidence.history import InstructionHistories, RecentHistory, Worktrees
from tallymark.evidence.plan_folders import PlanSurvey
from tallymark.reports.reflection.sections.follow_through.planned import Planned
from tallymark.reports.reflection.sections.tally import Tally

RECENT_DAYS = 90
IDLE_DAYS = 30
NEAR_COMMITS = 2_000
# Lists a commit's files without their contents, whatever the user's git settings say.
LISTING = ("--no-renames", "--ignore-submodules=none")


class RecentCommit(NamedTuple):
    subject: str
    files: list[str]
    """A renamed one is here under both its paths."""


class RecentWork(NamedTuple):
    """The commits of the `RECENT_DAYS` up to the head, without merges. The newest is first."""

    since: int
    """Seconds since 1970."""
    until: dt.date | None
    commits: list[RecentCommit]
    renames: list[tuple[str, str]]
    """The old path and the new."""
    renames_unread: int
    present: frozenset[str]
    """The files of the head."""
    generated: frozenset[str]
    """The changed files that their first lines, or `.gitattributes`, call generated."""


class Verdicts(NamedTuple):
    """The cases of a reckoning."""

    reckoning: str
    by_file: Mapping[str, tuple[int, int]]
    """How many a test file has, and how many of those are unmeasured."""


class UnmergedBranch(NamedTuple):
    name: str
    commit: str
    committed: dt.date | None
    ahead: int
    behind: int | None
    """None where it left the default branch before the last `NEAR_COMMITS` of that."""
    squashed: bool


class BranchSurvey(NamedTuple):
    default: str
    bases: dict[str, str]
    """The commits of the default branch, here and on the remote, by their refs."""
    places: list[str]
    """The prefixes of the refs that were looked at."""
    unrelated: list[str]
    """The branches that share no commit with the default one, such as a site's."""
    unmerged: int
    newest: list[UnmergedBranch]
    fetches_all: bool
    """False for a clone of a single branch."""


class TaskFile(NamedTuple):
    path: str
    dialect: str
    archived: bool
    ticked: int
    open: int
    touched: int
    """When a commit last changed its folder, in seconds since 1970."""


class TaskFiles(NamedTuple):
    files: list[TaskFile]
    passed_over: list[str]
    """Files of that name among them that are templates, or too large, or no text."""


class Prospects(NamedTuple):
    planned: list[Planned]
    """Oldest first."""
    history: RecentHistory
    own_output: list[str]


class Evidence(NamedTuple):
    """What is behind a call may still be being read. Where git fails, the call does."""

    head: str | None
    date: dt.date
    day_is_over: bool
    is_past: bool
    shallow: bool
    agents: Mapping[str, str]
    tally: Callable[[], Tally]
    recent: Callable[[], RecentWork]
    verdicts: Callable[[], Verdicts | None]
    worktrees: Callable[[], Worktrees]
    branches: Callable[[], BranchSurvey | None]
    """None where there is no default branch."""
    instructions: Callable[[], InstructionHistories]
    plans: Callable[[], PlanSurvey]
    task_files: Callable[[], TaskFiles]
    boards: Callable[[], tuple[list[BoardLog], list[FaultyBoard]]]
    prospects: Callable[[], Prospects]
