"""Tells what is committed from what is only on this machine, and reads the former alone."""

import os
from collections.abc import Collection
from functools import cached_property
from pathlib import Path

from tallymark.git.run import Git, GitError
from tallymark.git.tree import Tree


class Committed:
    """How the working tree stands to `HEAD`. Paths are from the repository's root."""

    def __init__(self, git: Git, skip: Collection[str] = ()) -> None:
        self._git = git
        self._skip = skip

    @cached_property
    def changed(self) -> frozenset[str]:
        """The files that are edited, staged, deleted or untracked. Ignored ones are not listed."""
        options = ("--porcelain", "-z", "--no-renames", "-uall", "--ignore-submodules=all")
        left_out = (f":(exclude,literal){path}" for path in self._skip)
        try:
            return frozenset(e[3:] for e in self._git.paths("status", *options, "--", *left_out))
        except GitError:
            if self._git.text("rev-parse", "--is-bare-repository") == "true":
                return frozenset()
            raise

    @cached_property
    def _unchanged(self) -> frozenset[str]:
        # Any tag but H is on a file whose changes git was told to overlook.
        listed = self._git.paths("ls-files", "-z", "-v")
        return frozenset(entry[2:] for entry in listed if entry[0] == "H") - self.changed

    def has(self, path: str | Path) -> bool:
        """Whether opening that path gives what `HEAD` holds, wherever its links lead."""
        root = self._git.folder.resolve()
        real = Path(os.path.realpath(root / path))
        return real.is_relative_to(root) and real.relative_to(root).as_posix() in self._unchanged


class CommittedTree(Tree):
    """The tree of `HEAD`. It reads unchanged files from the disk, which is far quicker."""

    def __init__(self, git: Git, head: str, committed: Committed, skip: Collection[str]) -> None:
        super().__init__(git, head, skip)
        self._committed = committed
        self._disk = Tree(git, None, skip)

    def read(self, path: str, limit: int) -> str:
        if self._committed.has(path):
            return self._disk.read(path, limit)
        return super().read(path, limit)
