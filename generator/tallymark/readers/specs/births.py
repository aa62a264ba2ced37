"""The commits that first had and last changed each path, from one pass over history."""

from collections.abc import KeysView

from tallymark.git.log import RAW, read_log
from tallymark.git.run import Git

_OLDEST_FIRST = ("--reverse", "--topo-order", "--no-renames")


class Births:
    def __init__(self, git: Git, head: str | None) -> None:
        self._first: dict[str, int] = {}
        self._last: dict[str, int] = {}
        self._commits: list[tuple[str, str]] = []
        """Each with its parent. What is not committed comes last, and has no name."""
        for commit in read_log(git, *RAW, *_OLDEST_FIRST, head, "--") if head else ():
            for change in commit.changes:
                self._first.setdefault(change.path, len(self._commits))
                self._last[change.path] = len(self._commits)
            self._commits.append((commit.name, "".join(commit.parents[:1])))
        self._commits.append(("", head or ""))

    @property
    def paths(self) -> KeysView[str]:
        return self._first.keys()

    def came_with(self, path: str, other: str) -> bool:
        """In the same commit or a later one."""
        return self._place(path) >= self._place(other)

    def changed_since(self, path: str, other: str) -> bool:
        """In the commit that brought the other, or a later one."""
        return self._last.get(path, len(self._commits)) >= self._place(other)

    def commit_of(self, path: str) -> str:
        """Empty where the path is not committed."""
        return self._commits[self._place(path)][0]

    def commit_before(self, path: str) -> str:
        """Empty where the path is as old as the repository."""
        return self._commits[self._place(path)][1]

    def _place(self, path: str) -> int:
        return self._first.get(path, len(self._commits) - 1)
