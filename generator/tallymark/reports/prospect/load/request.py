"""What a prospect is asked for, and who is there to be asked in turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tallymark.core.errors import TallymarkError, UsageError
from tallymark.core.wording import listed
from tallymark.reports.prospect.answers.schema import Answers
from tallymark.reports.prospect.model.asks import Ask
from tallymark.reports.prospect.model.record import Prospect, Scope


@dataclass(frozen=True)
class ProspectRequest:
    scope: Scope = "plan"
    subject: str | None = None
    """The scope's path, ticket or branch."""
    text: str | None = None
    """The plan itself, in place of standard input."""
    goal: str | None = None
    source: bool = True
    """Whether to run the sourcing pass."""
    lens: Literal["overbuild"] | None = None
    at: str | None = None
    """The commit at which to read the repository."""
    answers: Path | Answers | None = None
    assist: str | None = None
    """A command that is given the open asks, and prints answers."""


class User:
    """Nobody: nothing waits, and nothing is answered. The command line overrides these."""

    def warn(self, message: str) -> None:
        """Is told what also stands in the report."""

    def piped_text(self) -> str | None:
        return None

    def pasted_ticket(self, ticket: str, failure: TallymarkError) -> str | None:
        return self.piped_text()

    def pick_plan(self, paths: Sequence[str]) -> str:
        raise UsageError(
            f"there are {len(paths)} open plans: {listed(paths, 20)}",
            remedy=f"Name one, as in `tallymark prospect {paths[0]}`.",
        )

    def goal(self, heading: str) -> str | None:
        return None

    def go_on_with_written_code(self, warning: str) -> bool:
        self.warn(warning)
        return True

    def answer(self, ask: Ask, record: Prospect) -> Answers | None:
        """None ends the asking."""
        return None

    def add_evidence(self, record: Prospect) -> Answers | None:
        """What the user offers unasked, a step at a time. None ends it."""
        return None

    def approve(self, record: Prospect) -> Answers | None:
        """What is to go to the knowledge folder."""
        return None
