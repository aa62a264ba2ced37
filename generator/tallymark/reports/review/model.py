"""What a review says."""

from typing import Literal, get_args

from tallymark.core.parts import Part

Kind = Literal[
    "test-deleted",
    "test-skipped",
    "test-focused",
    "test-emptied",
    "assertions-removed",
    "test-broken",
    "test-not-run",
    "tick-unsupported",
    "promise-changed",
    "promise-unproved",
    "plan-strayed",
]
KINDS: tuple[Kind, ...] = get_args(Kind)

BLOCKED = 10


class Finding(Part):
    kind: Kind
    blocks: bool
    subject: str
    """The id of a test, a task or a promise, or a file's path. A waiver names it."""
    path: str
    line: int | None
    """In the working tree. For what the change removed, where it stood before."""
    text: str
    lifted: str | None = None
    """The reason of the waiver or the acceptance without which it would block."""


class Gains(Part):
    promises_proved: tuple[str, ...] = ()
    tests_added: tuple[str, ...] = ()
    causes_removed: tuple[str, ...] = ()


class Review(Part):
    tool_version: str
    base_ref: str
    """The branch or revision that the change is compared with."""
    base: str
    """The merge base."""
    commit: str
    changed_files: int
    findings: tuple[Finding, ...]
    """Those that block come first."""
    gained: Gains
    unchecked: tuple[str, ...]
    """What could not be checked, and why."""

    @property
    def blocks(self) -> bool:
        return any(finding.blocks for finding in self.findings)

    @property
    def exit_code(self) -> int:
        return BLOCKED if self.blocks else 0
