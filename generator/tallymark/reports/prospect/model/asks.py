"""The open questions of a prospect, and the answers that it was given."""

from typing import Literal

from pydantic import Field

from tallymark.core.parts import Part
from tallymark.reports.prospect.model.steps import Attribution, Citation

Standing = Literal["measured", "reproduced", "inferred", "contradicted", "untested"]
AskStatus = Literal[
    "NOT-ATTEMPTED", "ATTEMPTED-FAILED", "DEFERRED-BY-USER", "SKIPPED-BY--no-source"
]
AskKind = Literal["evidence", "risk", "design", "contest", "necessity", "success"]


class Ask(Part):
    """A question that is still open."""

    id: str
    """The same in every run, while the step keeps its title."""
    kind: AskKind
    step: int | None
    question: str
    why: str
    tried: list[str]
    citations: list[Citation]
    status: AskStatus
    needed: str
    marker: str | None = None
    """To put in the change, so that its effect can be found later."""
    who: Literal["USER", "AUTOMATED-RETRY-LATER", "EXTERNAL-PARTY"]
    form: str = ""
    """The line to fill in, and to paste into an answers file."""


class Answer(Part):
    """What someone said of one step. It holds while the step's text stays as it was."""

    step: str
    """The step's id."""
    text_digest: str
    word: Attribution
    evidence: Standing | None = None
    because: str = ""
    citation: Citation | None = None
    necessary: bool | None = None
    smaller: str | None = None
    minimal: bool = False
    split: list[str] = Field(default_factory=list)
    accept: str | None = None
    contest: str | None = None
    skip: bool = False


class FrameAnswer(Part):
    """What someone said of the plan as a whole."""

    word: Attribution
    right_problem: bool | None = None
    one_goal: bool | None = None
    success_signal: str | None = None
    because: str = ""
