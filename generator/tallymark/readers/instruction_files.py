"""Finds the files that instruct coding agents, and which of them are links to another."""

import posixpath
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tallymark.core.errors import InputError
from tallymark.core.redaction.scrubber import scrub
from tallymark.evidence.history import FileHistory, InstructionHistories
from tallymark.git.file_history import LINK_MODE, read_file_history
from tallymark.git.run import Git
from tallymark.git.tree import Tree
from tallymark.project.workspace import Workspace

USUAL_FILES = ("CLAUDE.md", "AGENTS.md")
_MOST_LINKS = 8


def read_instruction_files(
    workspace: Workspace, tree: Tree, head: str | None
) -> InstructionHistories:
    """The files as `head` has them. Of the working tree, also those that were never committed."""
    settings = workspace.settings
    added = (workspace.name_of(Path(name)) for name in settings.instruction_files)
    names = list(dict.fromkeys([*USUAL_FILES, *added]))
    places = _Places(tree, head)
    names_of: defaultdict[str | None, list[str]] = defaultdict(list)
    for name in filter(places.exists, names):
        names_of[places.resolve(name)].append(name)
    dead_links = names_of.pop(None, [])

    def read(path: str) -> FileHistory:
        links = [name for name in names_of[path] if name != path]
        if head and (entry := places.committed(path)):
            return read_file_history(tree.git, head, path, entry[1], links)
        lines = _lines_on_disk(tree, path, settings.limits.document_bytes)
        return FileHistory(scrub(path), links, lines, False, [], None, complete=True)

    with ThreadPoolExecutor(4) as pool:
        files = list(pool.map(read, filter(None, names_of)))
    return InstructionHistories(names, files, dead_links)


class _Places:
    """Looks a path up in the commit, and then on disk where the tree is the working tree."""

    def __init__(self, tree: Tree, head: str | None) -> None:
        self._git: Git = tree.git
        self._head = head
        self._disk = None if tree.commit else tree.root
        self._entries: dict[str, tuple[str, str] | None] = {}

    def committed(self, path: str) -> tuple[str, str] | None:
        """The mode and the blob."""
        if path not in self._entries:
            listing = self._head and self._git.text("ls-tree", self._head, "--", f"./{path}")
            words = (listing or "").split(maxsplit=3)
            self._entries[path] = (words[0], words[2]) if words[1:2] == ["blob"] else None
        return self._entries[path]

    def exists(self, path: str) -> bool:
        if posixpath.isabs(path) or path.partition("/")[0] in ("..", "~"):
            return False
        file = self._disk / path if self._disk else None
        return bool(self.committed(path) or (file and (file.is_symlink() or file.is_file())))

    def resolve(self, path: str) -> str | None:
        """The file that a path leads to. None for a link that dangles, loops or leads outside."""
        for _ in range(_MOST_LINKS):
            target = self._link_target(path)
            if target is None:
                return path
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
            if path.startswith(f"{self._git.folder.as_posix()}/"):
                path = posixpath.relpath(path, self._git.folder.as_posix())
            if not self.exists(path):
                break
        return None

    def _link_target(self, path: str) -> str | None:
        if entry := self.committed(path):
            mode, blob = entry
            return self._git.text("cat-file", "blob", blob) if mode == LINK_MODE else None
        file = self._git.folder / path
        return file.readlink().as_posix() if file.is_symlink() else None


def _lines_on_disk(tree: Tree, path: str, limit: int) -> int | None:
    try:
        text = tree.read(path, limit)
    except InputError:
        return None
    return text.removesuffix("\n").count("\n") + 1 if text else 0
