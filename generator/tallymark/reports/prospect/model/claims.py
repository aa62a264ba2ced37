"""A claim as the record holds it: something that a plan says is so, and whether it is."""

from typing import Literal

from pydantic import Field

from tallymark.core.parts import Part
from tallymark.reports.prospect.model.steps import Citation

ClaimKind = Literal[
    "path", "symbol", "lines", "snippet", "command", "dependency", "unused", "callers", "coverage"
]
ClaimResult = Literal["holds", "fails", "unchecked"]
ADVISORY: tuple[ClaimKind, ...] = ("callers", "coverage")
"""These move no verdict."""


class Claim(Part):
    step: int | None
    """Null for `coverage`, which is of the whole plan."""
    kind: ClaimKind
    subject: str
    """The path, name, range, line of code, command, package or requirement."""
    result: ClaimResult
    text: str
    line: int | None = None
    """The line of the plan where the block that says it begins."""
    citation: Citation
    """What was found in the repository, else the plan's own line."""
    nearest: str | None = None
    """The nearest real thing. It is a guess, and nothing rests on it."""
    files: list[str] = Field(default_factory=list)
    """For `callers`: the files that use the name, and that the plan never names."""

    @property
    def key(self) -> tuple[int | None, str, str]:
        return self.step, self.kind, self.subject

    @property
    def is_advice(self) -> bool:
        return self.kind in ADVISORY

    @property
    def falsifies(self) -> bool:
        return self.result == "fails" and not self.is_advice
