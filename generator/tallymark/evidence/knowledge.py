"""What a team has written down: its knowledge folder and its libraries of patterns."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class KnowledgeFile:
    path: str
    """From the knowledge folder."""
    description: str
    tags: tuple[str, ...]
    """The tags that the plan shares with it, which is why it bears on the plan."""
    text: str


@dataclass(frozen=True, slots=True)
class Knowledge:
    """What the index brings up for one plan. Below the threshold there are no files."""

    tags: tuple[str, ...] = ()
    files: tuple[KnowledgeFile, ...] = ()
    below_threshold: bool = False
    faults: tuple[str, ...] = ()
    """Why the index, or a file that it lists, could not be read."""


@dataclass(frozen=True, slots=True)
class Pattern:
    name: str
    summary: str
    counter: str
    """The counter-discipline: what to do instead."""
    why: str = ""
    cues: str = ""
    """How a reader would notice it."""
    phrases: tuple[str, ...] = ()
    """From `**Match:**`. An entry of a team's library that has none needs a reader."""
    tier: str = ""
    first_identified: str = ""
    references: str = ""
    rung: str = ""
    """In the overbuild library: the rung of the ladder at which such a step should stop."""
    line: int = 0


@dataclass(frozen=True, slots=True)
class Library:
    name: str
    """`built-in`, or a path from the knowledge folder."""
    patterns: tuple[Pattern, ...] = ()
    fault: str | None = None
    """Why it could not be read."""


@dataclass(frozen=True, slots=True)
class Dependency:
    """A package that the repository already depends on."""

    name: str
    manifest: str
    line: int
