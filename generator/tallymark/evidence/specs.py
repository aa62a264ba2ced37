"""Specs: each feature's requirements and tasks, and what became of the things that tasks name."""

from dataclasses import dataclass
from typing import Literal

Layout = Literal["openspec", "kiro", "spec-kit", "markdown"]
SpecState = Literal["current", "proposed", "archived"]
Fate = Literal["present", "moved", "removed", "never-made", "unknown"]


@dataclass(frozen=True, slots=True)
class Requirement:
    """A requirement, acceptance criterion or scenario from Markdown."""

    id: str
    """Unique: `PATH#name`, or `name` alone for a prefixed id that only one file uses."""
    name: str
    """What its own file calls it: `FR-001`, `2.1` or `requirement-slug/scenario-slug`."""
    title: str
    text: str
    """All of its words, without code fences, comments and struck text."""
    path: str
    line: int
    spec: str = ""
    """The id of its spec."""
    aliases: tuple[str, ...] = ()
    """What else cites it: an id in its title, and the names of the requirement that holds it."""
    titles: tuple[str, ...] = ()
    """The titles that cite it when quoted exactly."""
    context: str = ""
    """The title of the requirement that holds it."""
    status: str = ""
    """What it claims: a status line or column, `done` for a ticked box, or `proposed`."""
    cites: tuple[str, ...] = ()
    depends_on: tuple[str, ...] = ()
    size: str = ""


@dataclass(frozen=True, slots=True)
class Mention:
    """A file or a name in code that a task mentions."""

    kind: Literal["file", "name"]
    text: str
    to_make: bool
    """The task says to create it, or to write in it."""


@dataclass(frozen=True, slots=True)
class Task:
    """A checkbox of a spec's task list."""

    id: str
    """`PATH#name`."""
    name: str
    """Its number, such as `T003` or `1.2`, or else a slug of its title."""
    title: str
    text: str
    """With the lines below it, up to the next checkbox. Code keeps its backticks."""
    path: str
    line: int
    spec: str
    ticked: bool
    mentions: tuple[Mention, ...] = ()
    cites: tuple[str, ...] = ()
    """The requirements that it claims."""


@dataclass(frozen=True, slots=True)
class Spec:
    """The documents of one feature or change."""

    id: str
    """Its folder, or the file where it has no folder of its own."""
    name: str
    layout: Layout
    state: SpecState
    documents: tuple[str, ...]
    requirements: tuple[Requirement, ...]
    tasks: tuple[Task, ...]
    non_promises: frozenset[str] = frozenset()
    """Numbers that its documents give to what is no promise, such as a bug's description."""

    @property
    def is_history(self) -> bool:
        """An archived OpenSpec change was merged into the current specs, and adds no rows."""
        return self.layout == "openspec" and self.state == "archived"


@dataclass(frozen=True, slots=True)
class Trace:
    """What became of a mention."""

    mention: Mention
    fate: Fate
    """`unknown` where history is cut short, or git ignores the path."""
    where: tuple[str, ...] = ()
    """The paths that it has or had."""


@dataclass(frozen=True, slots=True)
class TaskCheck:
    """What the tree and its history say of one task."""

    traces: tuple[Trace, ...]
    own_files: tuple[str, ...] = ()
    """The files that it says to make, and that came with its task list or later."""
    written_files: tuple[str, ...] = ()
    """The files that it names, but for those that were there before its work began."""

    @property
    def lacks_files(self) -> bool:
        made = (t for t in self.traces if t.mention.kind == "file" and t.mention.to_make)
        return any(each.fate in ("never-made", "unknown") for each in made)

    @property
    def never_made(self) -> list[Mention]:
        """What contradicts a tick."""
        return [t.mention for t in self.traces if t.fate == "never-made" and t.mention.to_make]
