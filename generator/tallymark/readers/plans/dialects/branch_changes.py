"""Asks git which files a run of commits, or a working tree, has changed and by how many lines."""

from contextlib import suppress
from dataclasses import dataclass

from tallymark.core.errors import InputError
from tallymark.git.log import COUNTED, RAW, FileChange, read_diff, read_log
from tallymark.git.run import Git, GitError
from tallymark.git.tree import Tree
from tallymark.readers.plans.words.paths import SOURCE_EXTENSIONS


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
    is_counted: bool
    """False where the clone lacks the files' contents, so that every count of lines is 0."""


def commits_between(git: Git, base: str, tip: str) -> list[Commit]:
    """Oldest first, and without merges."""
    commits = ("--reverse", "--topo-order", "--no-merges", f"{base}..{tip}", "--")
    try:
        entries, counted = list(read_log(git, "-M", *COUNTED, *commits)), True
    except GitError:  # A partial clone has the files' names alone.
        entries, counted = list(read_log(git, "--no-renames", *RAW, *commits)), False
    return [Commit(e.name, e.subject, e.body, _split_renames(e.changes), counted) for e in entries]


def uncommitted(git: Git, limit: int) -> list[Change]:
    # `git diff` would rewrite the index. This does not, but lists files that were only touched.
    listed = _split_renames(read_diff(git, "diff-index", "-M", *COUNTED, "HEAD", "--"))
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


def _split_renames(listed: list[FileChange]) -> list[Change]:
    changes = []
    for file in listed:
        is_rename, lines = file.status == "R", (file.added or 0) + (file.removed or 0)
        if is_rename:
            changes.append(Change(file.old_path, 0, removed=True, renamed=True))
        changes.append(
            Change(file.path, lines, file.status in "ARC", file.status == "D", is_rename)
        )
    return changes
