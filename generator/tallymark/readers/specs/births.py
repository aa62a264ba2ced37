"""The commit that first had each path, from one pass over history."""

from collections.abc import KeysView

from tallymark.git.log import RAW, read_log
from tallymark.git.run import Git

_ADDITIONS = ("--reverse", "--topo-order", "--no-renames", "--diff-filter=A")


class Births:
    def __init__(self, git: Git, head: str | None) -> None:
        self._order: dict[str, int] = {}
        self._parents: list[str] = []
        for commit in read_log(git, *RAW, *_ADDITIONS, head, "--") if head else ():
            for change in commit.changes:
                self._order.setdefault(change.path, len(self._parents))
            self._parents.append("".join(commit.parents[:1]))
        self._parents.append(head or "")

    @property
    def paths(self) -> KeysView[str]:
        return self._order.keys()

    def came_with(self, path: str, other: str) -> bool:
        """In the same commit or a later one. What is not committed comes last."""
        return self._place(path) >= self._place(other)

    def commit_before(self, path: str) -> str:
        """Empty where the path is as old as the repository."""
        return self._parents[self._place(path)]

    def _place(self, path: str) -> int:
        return self._order.get(path, len(self._parents) - 1)
