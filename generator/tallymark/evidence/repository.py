"""What the probes are asked about a repository, and what they find."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Wanted:
    """What one plan, or several, needs to have looked up."""

    names: frozenset[str] = frozenset()
    """Identifiers, to find where they are defined and which tests use them."""
    imports: frozenset[str] = frozenset()
    """The ways in which a test would refer to the plans' files."""
    files: frozenset[str] = frozenset()
    missing: frozenset[str] = frozenset()
    """Paths that a step means to change, and that are not there as written."""
    cites_history: bool = False
    """A ticket or a commit is named, so a revert of any age may matter."""

    def __or__(self, other: "Wanted") -> "Wanted":
        return Wanted(
            self.names | other.names,
            self.imports | other.imports,
            self.files | other.files,
            self.missing | other.missing,
            self.cites_history or other.cites_history,
        )


@dataclass(frozen=True, slots=True, order=True)
class Place:
    path: str
    line: int


@dataclass(frozen=True, slots=True)
class Commit:
    name: str
    time: int
    subject: str
    files: tuple[str, ...]
    body: str = ""
    """Read for reverts alone."""


@dataclass(frozen=True, slots=True)
class Removal:
    """The commit in which a path last went away."""

    commit: str
    renamed_to: str | None
    """Where the file is now, after all its renames."""


def as_literal(name: str) -> str:
    """Keys, commands and states are defined by standing in quotes."""
    return f'"{name}"'


@dataclass(frozen=True)
class Facts:
    definitions: Mapping[str, Sequence[Place]] = field(default_factory=dict)
    """By name, and by `as_literal`: its first definition in each file."""
    test_uses: Mapping[str, Sequence[Place]] = field(default_factory=dict)
    """By name or import: its first use in each test file."""
    tracked: frozenset[str] = frozenset()
    ignored: frozenset[str] = frozenset()
    leaving: frozenset[str] = frozenset()
    """Links that lead out of the repository."""
    promised: Mapping[str, Sequence[Place]] = field(default_factory=dict)
    """By missing path: the documents that say they create it."""
    removals: Mapping[str, Removal] = field(default_factory=dict)
    former_folders: frozenset[str] = frozenset()
    """Top folders that are gone, each with its slash."""
    recent: Sequence[Commit] = ()
    """The latest commits, newest first."""
    reverts: Sequence[Commit] = ()
    """Newest first, with the commits that undo them."""
    elsewhere: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By path: the other worktrees that are changing it."""
    faults: tuple[str, ...] = ()
    """The probes that could not finish, and why."""
