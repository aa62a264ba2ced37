"""A hand-kept registry of a test campaign. Its words are kept as written: `blocked: no hook`."""

from dataclasses import dataclass
from typing import Literal

Entity = Literal["case", "requirement", "defect", "surface", "flow", "component"]


@dataclass(frozen=True, slots=True)
class Entry:
    entity: Entity
    id: str
    """Unique in the campaign. A second entry with one id ends in ` #2`."""
    title: str
    path: str
    status: str = ""
    """A case's or defect's `status`, or a requirement's `evidence` word, with any reason."""
    evidence: tuple[str, ...] = ()
    note: str = ""
    oracle: str = ""
    unarmed: bool = False
    """The case says `armed: false`: it was never seen to fail."""
    source: str = ""
    surfaces: tuple[str, ...] = ()
    cites: tuple[str, ...] = ()
    """Its `req`, then the briefs, tickets and tests that its other fields name."""


@dataclass(frozen=True, slots=True)
class Campaign:
    project: str
    scope: str
    entries: tuple[Entry, ...]
