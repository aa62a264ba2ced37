"""What git knows of a project: its commits, its checkouts, and the past of single files."""

import datetime as dt
from typing import NamedTuple

_FIRST_DAY = dt.date(1970, 1, 1).toordinal()


def date_of(day: int | None) -> dt.date | None:
    """The date of a day counted from 1970, where the calendar has one."""
    try:
        return None if day is None else dt.date.fromordinal(_FIRST_DAY + day)
    except (OverflowError, ValueError):
        return None


class Commits(NamedTuple):
    """A stretch of history, in columns and undecoded: it may be one of thousands."""

    names: list[bytes]
    days: list[int | None]
    """Author dates in the author's own time zone, counted from 1970."""
    parents: list[bytes]
    """Separated by spaces."""
    authors: list[bytes]
    addresses: list[bytes]
    """Of the authors."""
    subjects: list[bytes]
    messages: list[bytes]


class Worktree(NamedTuple):
    path: str
    """From the repository's root, exactly as it can be opened."""
    name: str
    """The same as records may hold it."""
    branch: str | None
    commit: str | None
    committed: dt.date | None
    ahead: int | None
    uncommitted: int | None
    prunable: bool
    locked: bool
    missing: bool
    is_named: bool = True
    """False where it is only counted: it then has no path, branch or commit."""


class Worktrees(NamedTuple):
    checkouts: list[Worktree]
    default_branch: str | None
    default_ref: str | None
    found_by: str | None
    own_output: list[str]
    """What was left out of the uncommitted files."""


class Touch(NamedTuple):
    """One commit's change to one file. Sizes are None where git does not have the contents."""

    commit: str
    date: dt.date | None
    subject: str
    path: str
    copied_from: str | None
    is_link: bool
    added: int | None
    removed: int | None
    lines_before: int | None
    lines_after: int | None


class FileHistory(NamedTuple):
    path: str
    links: list[str]
    lines: int | None
    committed: bool
    touches: list[Touch] | None
    """Newest first. None where git could not tell."""
    commits_since: int | None
    complete: bool
    """False where git cannot read the old contents, so that renames were not followed."""
    blank: bool = False
    """Whether it holds nothing but white space."""


class InstructionHistories(NamedTuple):
    looked_for: list[str]
    files: list[FileHistory]
    dead_links: list[str]


class ChangeSet(NamedTuple):
    """A commit and the files that it changed. A merge has none."""

    commit: str
    parents: list[str]
    authored: int
    """Seconds since 1970."""
    subject: str
    files: list[str]


class RecentHistory(NamedTuple):
    """The commits that came after some others."""

    changes: list[ChangeSet]
    since_commit: dict[str, int]
    """For each of those others that is in this history, a bit for each change that it lacks."""
