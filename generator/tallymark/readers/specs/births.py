"""The commit that first had each path, from one pass over history."""

from collections.abc import KeysView

from tallymark.git.run import Git

_LOG = ("log", "-z", "--reverse", "--topo-order", "--no-renames", "--diff-filter=A", "--name-only")


class Births:
    def __init__(self, git: Git, head: str | None) -> None:
        self._order: dict[str, int] = {}
        self._parents: list[str] = []
        # No path begins with a slash.
        for field in git.paths(*_LOG, "--format=/%P", head, "--") if head else ():
            if field.startswith("/"):
                self._parents.append(field[1:].partition(" ")[0])
            else:
                self._order.setdefault(field.removeprefix("\n"), len(self._parents) - 1)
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
