"""What a report's page knows of the archive around it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Neighbours:
    """The ids of the runs before and after."""

    before: str | None = None
    after: str | None = None
