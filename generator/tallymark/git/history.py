"""Reads the commits behind a head, in one pass and a block at a time."""

import datetime as dt
from collections.abc import Collection, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import lru_cache
from typing import TypeVar

from tallymark.evidence.history import Commits
from tallymark.git.log import read_columns
from tallymark.git.run import Git

Name = TypeVar("Name")

_DAY = 86_400
_YEAR_1971 = 365 * _DAY
_COLUMNS = ("%H", "%ad", "%P", "%an", "%ae", "%s", "%B")


def is_shallow(git: Git) -> bool:
    return git.text("rev-parse", "--is-shallow-repository") == "true"


def has_grafts(git: Git) -> bool:
    """Whether a file of grafts gives some commits other parents. No option turns that off."""
    return (git.folder / git.text("rev-parse", "--git-path", "info/grafts")).is_file()


def read_commits(git: Git, *revisions: str) -> Iterator[Commits]:
    for names, dates, *rest in read_columns(git, _COLUMNS, *revisions, "--"):
        yield Commits(names, list(map(local_day, dates)), *rest)


def reached_by(commits: Iterable[Sequence[Name]], marks: Mapping[Name, int]) -> Iterator[int]:
    """For each commit, the bits of the marked commits that it lies behind, or is.

    Each is its name and then its parents, and comes after its children.
    """
    pending = dict(marks)
    for commit, *parents in commits:
        bits = pending.pop(commit, 0)
        for parent in parents:
            pending[parent] = pending.get(parent, 0) | bits
        yield bits


def local_day(raw_date: bytes) -> int | None:
    """The day from 1970 of a date such as `1700000000 +0530`, in its own time zone."""
    seconds, _, zone = raw_date.partition(b" ")
    try:
        return (int(seconds) + _offset(zone)) // _DAY
    except ValueError:
        return None


@lru_cache(maxsize=256)
def _offset(zone: bytes) -> int:
    hours, minutes = divmod(abs(int(zone)), 100)
    return (hours * 3600 + minutes * 60) * (-1 if zone.startswith(b"-") else 1)


def commits_as_of(git: Git, head: str, days: Collection[dt.date]) -> dict[dt.date, str]:
    """For each day that has one, the last first-parent commit made by its end in UTC."""
    found, wanted = {}, sorted(days)
    with closing(_first_parent_line(git, head)) as line:
        for seconds, commit in line:
            # A clock that was never set must not bring later work into an earlier day.
            while wanted and _YEAR_1971 <= seconds <= _last_second(wanted[-1]):
                found[wanted.pop()] = commit
            if not wanted:
                break
    return found


def _first_parent_line(git: Git, head: str) -> Generator[tuple[int, str], None, None]:
    rest = b""
    for block in git.stream("rev-list", "--first-parent", "--timestamp", head, "--"):
        *lines, rest = (rest + block).split(b"\n")
        for seconds, commit in map(bytes.split, lines):
            yield int(seconds), commit.decode()


def _last_second(day: dt.date) -> float:
    return dt.datetime.combine(day, dt.time.max, dt.UTC).timestamp()
