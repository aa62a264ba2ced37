"""What a project wrote down: briefs and waivers. Their words are kept as written.

`cites` and `depends_on` hold ids in the spelling of the thing that has that id, where one was read.
An id that nothing has is kept too, because a brief may be unbuilt.
"""

import datetime as dt
from dataclasses import dataclass

from tallymark.evidence.issues import Issue

WAIVER_FILES = ("waivers.yml", "waivers.yaml", "docs/waivers.yml", "docs/waivers.yaml")


@dataclass(frozen=True, slots=True)
class Brief:
    """A Markdown brief, or an issue."""

    id: str
    """`BRIEF-<file slug>`, or the issue's id."""
    title: str
    text: str
    """All of its words, without code fences, comments and struck text."""
    path: str
    """Its file or export. Empty for an issue from a live tracker."""
    status: str = ""
    """From front matter or a status line, else `archive`, `consumed` or `done` for a brief in such
    a folder. For an issue, the tracker's word."""
    reason: str = ""
    """The front matter's `reason`, which a brief that is set aside may give."""
    aliases: tuple[str, ...] = ()
    """The ticket ids in its file's name. What cites one of them cites the brief."""
    cites: tuple[str, ...] = ()
    """Without what it only depends on."""
    depends_on: tuple[str, ...] = ()
    size: str = ""
    """A declared size, as written: `L`, `small`, `3`. An issue's is `issue.estimate`."""
    issue: Issue | None = None


@dataclass(frozen=True, slots=True)
class Waiver:
    patterns: tuple[str, ...]
    """Ids, in which only `*` is special."""
    reason: str
    who: str
    until: dt.date | None
    """The last day on which it holds."""
    path: str
