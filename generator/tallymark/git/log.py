"""The one reader of `git log`."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tallymark.git.run import Git

RAW = ("--raw", "--no-abbrev")
"""Lists each commit's files. With `--no-renames` it needs no contents, as in a partial clone."""
COUNTED = (*RAW, "--numstat", "--no-ext-diff", "--no-textconv")
"""Also counts their lines."""

_HEADER = ("%H", "%P", "%ad", "%cd", "%s", "%b")


class FileChange(NamedTuple):
    status: str
    """Git's letter: A, C, D, M, R or T."""
    old_path: str
    """The same as `path`, but for a rename or a copy."""
    path: str
    mode: str
    blobs: tuple[str, str]
    """Before and after. No blob is all zeros."""
    added: int | None
    removed: int | None
    """None where lines were not counted, or the file is binary."""


class LogEntry(NamedTuple):
    name: str
    parents: list[str]
    authored: bytes
    committed: bytes
    """Both as `1700000000 +0530`."""
    subject: str
    body: str
    changes: list[FileChange]


def read_log(git: Git, *arguments: str, stdin: bytes | None = None) -> Iterator[LogEntry]:
    """The commits that the arguments select, with their changes if `RAW` or `COUNTED` is one."""
    fields = deque(git.run(*_command(_HEADER), *arguments, stdin=stdin).split(b"\0")[:-1])
    while fields:
        name, parents, authored, committed, *message = (fields.popleft() for _ in _HEADER)
        subject, body = (text.decode("utf-8", "replace") for text in message)
        commit, changes = name.decode().strip(), _take_changes(fields)
        yield LogEntry(
            commit, parents.decode().split(), authored, committed, subject, body, changes
        )


def read_columns(
    git: Git, columns: Sequence[str], *arguments: str, stdin: bytes | None = None
) -> Iterator[list[list[bytes]]]:
    """A list of values for each placeholder, a block at a time, for a history of any length."""
    width, rest = len(columns), b""
    for block in git.stream(*_command(columns), *arguments, stdin=stdin):
        fields = (rest + block).split(b"\0")
        whole = (len(fields) - 1) // width * width
        rest = b"\0".join(fields[whole:])
        yield [fields[n:whole:width] for n in range(width)]


def read_diff(git: Git, command: str, *arguments: str) -> list[FileChange]:
    """The changes that `diff-tree` or `diff-index` prints under `RAW` or `COUNTED`."""
    return _take_changes(deque(git.run(command, "-z", *arguments).split(b"\0")[:-1]))


def seconds_of(raw_date: bytes) -> int:
    """A commit with no date counts as made in 1970."""
    return int(raw_date.partition(b" ")[0] or 0)


def _command(columns: Sequence[str]) -> tuple[str, ...]:
    # Raw dates, since git dies on formatting one that its time zone puts before 1970.
    return "log", "-z", "--date=raw", f"--format={'%x00'.join(columns)}"


def _take_changes(fields: deque[bytes]) -> list[FileChange]:
    """Takes one diff off the front: its raw entries, and then its counts."""
    entries = []
    while fields and fields[0].startswith((b":", b"\n:")):
        _, mode, old, new, status = fields.popleft().decode().split()
        paths = [os.fsdecode(fields.popleft()) for _ in range(2 if status[0] in "RC" else 1)]
        entries.append((status[0], paths[0], paths[-1], mode, (old, new)))
    counts = {}
    while fields and b"\t" in fields[0]:
        added, removed, path = fields.popleft().split(b"\t", 2)
        if not path:  # A rename's two paths follow.
            _, path = fields.popleft(), fields.popleft()
        if added.isdigit():
            counts[os.fsdecode(path)] = int(added), int(removed)
    return [FileChange(*entry, *counts.get(entry[2], (None, None))) for entry in entries]
