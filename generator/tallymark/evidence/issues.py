"""A tracker's issue, whether it came from an export or from the service."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Issue:
    id: str
    """`ENG-123`, or `GH-123` for GitHub."""
    title: str
    body: str
    """Markdown."""
    state: Literal["open", "closed", "declined"]
    """Declined is closed without being done: not planned, won't do, cancelled, duplicate."""
    status: str = ""
    """The tracker's own word for the state."""
    is_bug: bool = False
    estimate: float | None = None
    blocked_by: tuple[str, ...] = ()
