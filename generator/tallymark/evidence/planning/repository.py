"""What the probes are asked about a repository, and what they find."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields

from tallymark.evidence.knowledge import Dependency
from tallymark.evidence.planning.statements import Runner
from tallymark.evidence.source import Definition, Use


@dataclass(frozen=True)
class Wanted:
    """What one plan, or several, needs to have looked up."""

    names: frozenset[str] = frozenset()
    """Identifiers, to find where they stand."""
    presumed: frozenset[str] = frozenset()
    """Those of them that a step treats as existing."""
    followed: frozenset[str] = frozenset()
    """Those of them whose uses matter."""
    imports: frozenset[str] = frozenset()
    """The ways in which a test would refer to the plans' files."""
    packages: frozenset[str] = frozenset()
    runners: frozenset[str] = frozenset()
    files: frozenset[str] = frozenset()
    missing: frozenset[str] = frozenset()
    """Paths that a step needs, and that are not there."""
    references: frozenset[str] = frozenset()
    """Tickets and commits. With any, a revert of any age may matter."""

    def __or__(self, other: "Wanted") -> "Wanted":
        return Wanted(*(getattr(self, f.name) | getattr(other, f.name) for f in fields(self)))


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


@dataclass(frozen=True)
class Targets:
    """What all the Makefiles, all the justfiles or all the package manifests define."""

    places: Mapping[str, Place]
    open_in: frozenset[str] = frozenset()
    """The folders in which an include or a pattern rule may define more. The root is empty."""


@dataclass(frozen=True)
class Facts:
    texts: Mapping[str, str] = field(default_factory=dict)
    """Of the files that the steps name."""
    words: Mapping[str, Sequence[Place]] = field(default_factory=dict)
    """By name or import: where it first stands in each file that is not a document."""
    is_searched: bool = True
    """False where the search for `words` failed, so that a name's absence means nothing."""
    definitions: Mapping[str, Sequence[Definition]] = field(default_factory=dict)
    """By name: those of the files that the steps name, and of the files that hold their names."""
    uses: Mapping[str, Sequence[Use]] = field(default_factory=dict)
    targets: Mapping[Runner, Targets] = field(default_factory=dict)
    """A runner that has no file here has no entry."""
    dependencies: Sequence[Dependency] = ()
    imported: frozenset[str] = frozenset()
    """The wanted packages that the code imports already."""
    edited: frozenset[str] = frozenset()
    """The files that differ from the commit."""
    tracked: frozenset[str] = frozenset()
    ignored: frozenset[str] = frozenset()
    leaving: frozenset[str] = frozenset()
    """Links that lead out of the repository."""
    promised: Mapping[str, Sequence[Place]] = field(default_factory=dict)
    """By missing path or name: the other plans that say they create it."""
    removals: Mapping[str, Removal] = field(default_factory=dict)
    recent: Sequence[Commit] = ()
    """The latest commits, newest first."""
    reverts: Sequence[Commit] = ()
    """Newest first, with the commits that undo them."""
    elsewhere: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By path: the other worktrees that are changing it."""
    faults: tuple[str, ...] = ()
    """The probes that could not finish, and why."""
