"""The state of a project's code: its files other than documents, each by its content."""

import hashlib
import os
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import cached_property

from tallymark.evidence.file_kinds import is_source
from tallymark.git.log import read_columns, seconds_of
from tallymark.git.tree import Tree

Blobs = Mapping[str, str]
"""The name that git has for each file's content, by path."""

_LINK = "120000"
_OUTPUT = re.compile(r"(?:^|/)(?:site|build|dist|target|out|coverage|[\w-]*-(?:report|results))/")


class CodeState:
    """The code on the disk, or with `as_committed`, that of `head`.

    `dirty` are the paths that differ from `head`. An untracked file counts only if it is source
    code, since any other may be the output of a tool.
    """

    def __init__(
        self,
        tree: Tree,
        head: str | None,
        dirty: Collection[str],
        is_code: Callable[[str], bool],
        *,
        as_committed: bool = False,
    ) -> None:
        self._git = tree.git
        self._tree = tree
        self._head = head
        self._dirty = dirty
        self._is_code = is_code
        self._as_committed = as_committed
        self._commits: dict[str | None, Blobs] = {None: {}}

    @property
    def blobs(self) -> Blobs:
        return self.at(self._head) if self._as_committed else self.on_disk

    @cached_property
    def on_disk(self) -> Blobs:
        blobs = dict(self.at(self._head))
        dirty = self._dirty if self._head else self._tree.files
        paths = [p for p in dirty if blobs.pop(p, None) or (_is_written(p) and self._is_code(p))]
        if readable := [path for path in paths if self._is_plain_file(path)]:
            asked = b"".join(os.fsencode(f"./{path}\n") for path in readable)
            names = self._git.run("hash-object", "--stdin-paths", stdin=asked).decode().split()
            blobs.update(zip(readable, names, strict=True))
        return blobs

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same code, committed or not."""
        listing = "\0".join(f"{blob} {path}" for path, blob in sorted(self.blobs.items()))
        return hashlib.sha256(os.fsencode(listing)).hexdigest()[:16]

    @property
    def is_uncommitted(self) -> bool:
        return self._head is not None and self.blobs != self.at(self._head)

    def at(self, commit: str | None) -> Blobs:
        if commit not in self._commits:
            entries = self._git.paths("ls-tree", "-r", "-z", str(commit))
            self._commits[commit] = {
                path: about.rpartition(" ")[2]
                for about, _, path in (entry.partition("\t") for entry in entries)
                if not about.startswith(_LINK) and self._is_code(path)
            }
        return self._commits[commit]

    def commit_at(self, seconds: float) -> str | None:
        """The commit that was checked out then. Before this checkout, the last that was made."""
        # A move is timed to the second, so one in the same second may have come after.
        moves = [(moved, commit) for moved, commit in self._reflog if moved <= seconds]
        if moves:
            return next((commit for moved, commit in moves if moved + 1 <= seconds), moves[-1][1])
        options = ("-1", "--first-parent", f"--min-age={int(seconds)}")
        return (self._head and self._git.ask("rev-list", *options, self._head)) or None

    def written(self, path: str) -> float:
        """When a file was last written. For one that is gone, when its nearest folder was."""
        file = self._tree.root / path
        for place in (file, *file.parents):
            with suppress(OSError):
                return place.lstat().st_mtime
        return 0

    @cached_property
    def _reflog(self) -> list[tuple[int, str]]:
        """When `HEAD` moved and to which commit, newest first."""
        blocks = read_columns(self._git, ("%gd", "%H"), "-g", "HEAD", "--") if self._head else ()
        return [
            (seconds_of(moved.partition(b"{")[2]), commit.decode())
            for block in blocks
            for moved, commit in zip(*block, strict=True)
        ]

    def _is_plain_file(self, path: str) -> bool:
        file = self._tree.root / path
        is_readable = path.isprintable() and os.access(file, os.R_OK)
        return is_readable and file.is_file() and not file.is_symlink()


def _is_written(untracked: str) -> bool:
    """Whether a person made it. A site or a report of coverage holds scripts too."""
    return is_source(untracked) and not _OUTPUT.search(untracked)


def differing(one: Blobs, other: Blobs) -> set[str]:
    return {path for path, _ in one.items() ^ other.items()}
