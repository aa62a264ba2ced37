"""What the documents beside a checklist say of its purpose, and of the files that it will touch."""

from dataclasses import dataclass

from tallymark.evidence.repository import Place


@dataclass(frozen=True, slots=True)
class ProposedFile:
    path: str
    """As written."""
    place: Place
    purpose: str
    """Its line, where that speaks of no other file."""


@dataclass(frozen=True, slots=True)
class ProposedGoal:
    text: str
    path: str
    """The document that states it."""


@dataclass(frozen=True, slots=True)
class Proposal:
    title: str = ""
    """The folder's name, where the checklist's first heading could be any checklist's."""
    goal: ProposedGoal | None = None
    """Only where the checklist states none."""
    files: tuple[ProposedFile, ...] = ()
