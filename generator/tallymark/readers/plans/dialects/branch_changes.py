"""Asks git which files a run of commits, or a working tree, has changed and by how many lines."""

import os
from collections import deque
from contextlib import suppress
from dataclasses import dataclass

from tallymark.core.errors import InputError
from tallymark.git.run import Git
from tallymark.git.tree import Tree
from tallymark.readers.plans.words.paths import SOURCE_EXTENSIONS

_DIFF = ("--raw", "--numstat", "-z", "-M", "--no-ext-diff", "--no-textconv")


@dataclass(frozen=True)
class Change:
    """A rename is two changes: one file removed and one added."""

    path: str
    lines: int
    added: bool = False
    removed: bool = False
    renamed: bool = False


@dataclass(frozen=True)
class Commit:
    name: str
    subject: str
    body: str
    changes: list[Change]


def commits_between(git: Git, base: str, tip: str) -> list[Commit]:
    """Oldest first, and without merges."""
    options = ("--reverse", "--topo-order", "--no-merges", "--format=%H%x00%s%x00%b", *_DIFF)
    fields = deque(git.run("log", *options, f"{base}..{tip}", "--").split(b"\0")[:-1])
    commits = []
    while fields:
        name, subject, body = (fields.popleft().decode("utf-8", "replace") for _ in range(3))
        commits.append(Commit(name.strip(), subject, body, _take_changes(fields)))
    return commits


def uncommitted(git: Git, limit: int) -> list[Change]:
    # `git diff` would rewrite the index. This does not, but lists files that were only touched.
    listed = _take_changes(deque(git.run("diff-index", *_DIFF, "HEAD", "--").split(b"\0")[:-1]))
    tree = Tree(git)
    untracked = git.paths("ls-files", "-z", "--others", "--exclude-standard")
    return [
        *(change for change in listed if change.lines or change.added or change.removed),
        *(Change(path, _lines_in(tree, path, limit), added=True) for path in untracked),
    ]


def _lines_in(tree: Tree, path: str, limit: int) -> int:
    """Only source is opened: an untracked file of another kind may hold credentials."""
    if path.rpartition(".")[2] in SOURCE_EXTENSIONS:
        with suppress(InputError):
            return tree.read(path, limit).count("\n")
    return 0


def _take_changes(fields: deque[bytes]) -> list[Change]:
    """Takes one diff off the front: its raw entries, and then its counts."""
    entries = []
    while fields and fields[0].lstrip(b"\n").startswith(b":"):
        status = fields.popleft().rpartition(b" ")[2][:1]
        paths = [os.fsdecode(fields.popleft()) for _ in range(2 if status in b"RC" else 1)]
        entries.append((status, paths))
    lines = {}
    while fields and fields[0].count(b"\t") >= 2:
        added, deleted, path = fields.popleft().split(b"\t", 2)
        if not path:
            _, path = fields.popleft(), fields.popleft()
        lines[os.fsdecode(path)] = int(added) + int(deleted) if added.isdigit() else 0
    changes = []
    for status, paths in entries:
        is_rename = status == b"R"
        if is_rename:
            changes.append(Change(paths[0], 0, removed=True, renamed=True))
        count = lines.get(paths[-1], 0)
        changes.append(Change(paths[-1], count, status in b"ARC", status == b"D", is_rename))
    return changes
