"""What the documents beside a checklist say of its purpose and its requirements."""

from dataclasses import dataclass

from tallymark.evidence.planning.repository import Place


@dataclass(frozen=True, slots=True)
class OwnRequirement:
    """A requirement of the plan's own spec."""

    name: str
    """`FR-001`, `R3` or `2.1`."""
    text: str
    place: Place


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
    requirements: tuple[OwnRequirement, ...] = ()
