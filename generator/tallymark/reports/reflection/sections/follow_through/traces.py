"""Traces planned files through the recent history.

A set of commits is an integer here, with a bit for each change of that history.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tallymark.evidence.history import ChangeSet, RecentHistory
from tallymark.reports.reflection.sections.follow_through.planned import Planned


@dataclass(frozen=True)
class Trace:
    changed: list[str]
    unchanged: list[str]
    unplanned: set[str]
    reverts: list[str]


class ChangeIndex:
    """Which changes touched which files."""

    def __init__(self, history: RecentHistory) -> None:
        self.history = history
        self._touching: defaultdict[str, list[int]] = defaultdict(list)
        for number, change in enumerate(history.changes):
            for path in change.files:
                self._touching[path].append(number)
        self._paths = sorted(self._touching)
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)
        for path in self._paths:
            self._by_name[path.rpartition("/")[2]].append(path)
        self._commits: dict[str, int] = {}

    def files_at(self, path: str) -> list[str]:
        """The changed files that have this path, or lie in the folder that has."""
        folder = path.removesuffix("/")
        # "0" is the character after the slash.
        start, stop = (bisect_left(self._paths, folder + sign) for sign in "/0")
        return [*([path] if path in self._touching else []), *self._paths[start:stop]]

    def files_ending(self, path: str) -> list[str]:
        fellows = self._by_name.get(path.rpartition("/")[2], ())
        return [file for file in fellows if file.endswith(f"/{path}")]

    def commits_to(self, path: str) -> int:
        if path not in self._commits:
            numbers = {number for file in self.files_at(path) for number in self._touching[file]}
            self._commits[path] = sum(1 << number for number in numbers)
        return self._commits[path]

    def authored_since(self, time: int) -> int:
        digits = ("01"[change.authored >= time] for change in reversed(self.history.changes))
        return int("0" + "".join(digits), 2)

    def changes(self, commits: int) -> Iterator[ChangeSet]:
        while commits:
            lowest = commits & -commits
            yield self.history.changes[lowest.bit_length() - 1]
            commits ^= lowest


class Tracer:
    """The commits since one prospect."""

    def __init__(self, prospect: Planned, index: ChangeIndex, own_output: list[str]) -> None:
        self.prospect = prospect
        self._index = index
        after = index.history.since_commit.get(prospect.commit or "")
        # Its commit was rebased away, and a rebase keeps author dates.
        self.by_time = after is None
        self.since = index.authored_since(prospect.created) if after is None else after
        self._placed = {path: self._place(path) for path in prospect.unplaced}
        self.named = [self._placed.get(path, path) for path in (*prospect.named, *own_output)]
        self._named_files = {file for path in self.named for file in index.files_at(path)}

    def trace(self, files: Iterable[str]) -> Trace:
        paths = sorted({self._placed.get(path, path) for path in files})
        commits = {path: self._index.commits_to(path) & self.since for path in paths}
        touching = 0
        for some in commits.values():
            touching |= some
        changes = list(self._index.changes(touching))
        return Trace(
            changed=[path for path in paths if commits[path]],
            unchanged=[path for path in paths if not commits[path]],
            unplanned={file for change in changes for file in change.files} - self._named_files,
            reverts=[c.commit for c in changes if c.subject[:6].lower() == "revert"],
        )

    def _place(self, path: str) -> str:
        """Plans often leave out a new file's folder. The one changed file that fits is meant."""
        fitting = [
            file
            for file in (path, *self._index.files_ending(path))
            if self._index.commits_to(file) & self.since
        ]
        return fitting[0] if len(fitting) == 1 else path
