"""What the documents beside a checklist say of the files that it will touch."""

from dataclasses import dataclass

from tallymark.evidence.repository import Place


@dataclass(frozen=True, slots=True)
class ProposedFile:
    path: str
    """As written."""
    place: Place
    purpose: str
    """Its line, where that speaks of no other file."""
