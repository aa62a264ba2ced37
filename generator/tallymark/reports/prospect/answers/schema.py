"""The answers file, which is also what `--assist` reads back and what a terminal collects."""

import datetime as dt
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from tallymark.reports.prospect.model.asks import Standing


def _as_text(value: Any) -> Any:
    # YAML reads `because: 2026-01-05` as a date.
    return str(value) if isinstance(value, dt.date) else value


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _filled_in(text: str) -> str:
    if text.startswith("<") and text.endswith(">"):
        raise ValueError(f"put your own words in the place of {text}")
    return text


Text = Annotated[
    str, BeforeValidator(_as_text), Field(min_length=1, max_length=2000), AfterValidator(_filled_in)
]


class _Given(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        str_strip_whitespace=True,
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
    )


class Cited(_Given):
    because: Text | None = None
    """The measurement, the inference or the reason."""
    cite: Text | None = None
    """`path:line`, in the repository or the knowledge folder. A program must give it."""
    quote: Text | None = None
    """Words that stand at `cite`. A program must give them."""
    by: Text | None = None
    """Who gives this answer, if not the file's author."""


class StepAnswer(Cited):
    """What someone says of one step. Give `ask` or `step`, and anything else that applies."""

    ask: Text | None = None
    """The id of an ask in the report."""
    step: int | None = Field(default=None, strict=False)
    """The step's number, in place of `ask`."""
    evidence: Annotated[Standing | None, BeforeValidator(_lowered)] = None
    """How the step's assumption stands. Say how you know in `because`."""
    necessary: bool | None = None
    """False kills the step. Say why in `because`."""
    smaller: Text | None = None
    """A smaller, or more concrete, version to do in its place."""
    minimal: bool = False
    """True says that the step, as it is written, is its smallest version."""
    split: list[Text] = Field(default_factory=list)
    """The parts to do one after the other."""
    accept: Text | None = None
    """Completes "Acceptable risk because: …"."""
    contest: Text | None = None
    """Why a falsification is wrong."""
    skip: bool = False
    """Defers the step."""

    @model_validator(mode="after")
    def _is_whole(self) -> "StepAnswer":
        if self.ask is None and self.step is None:
            raise ValueError("give `ask` or `step`")
        needs_reason = self.evidence not in (None, "untested") or self.necessary is False
        if needs_reason and not (self.because or self.quote):
            raise ValueError("say how you know, in `because`")
        if not self.model_dump(
            exclude_defaults=True, exclude={"ask", "step", "by", "cite", "quote"}
        ):
            raise ValueError("it answers nothing")
        return self


class FrameAnswers(Cited):
    """What someone says of the plan as a whole."""

    right_problem: bool | None = None
    """False holds the plan."""
    one_goal: bool | None = None
    success_signal: Text | None = None
    """How anyone will know that the plan worked."""


class NewPattern(_Given):
    """A failure mode to add to a library in the knowledge folder."""

    name: str = Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=60)
    summary: Text
    counter: Text
    """What to do instead."""
    cues: Text | None = None
    """How a reader would notice it."""
    why: Text | None = None
    """Why it is a problem."""
    match: list[Text] = Field(default_factory=list)
    """Phrases by which Tallymark is to find it in later plans."""
    project: Text | None = None
    """The project whose library gets it. By default the shared one."""


class Answers(_Given):
    """Answers to a prospect's asks."""

    by: Text | None = None
    """Who gives these answers. By default the file's name stands for them."""
    model: Text | None = None
    """The name of the model that wrote the file. Its answers are marked model-labelled."""
    answers: list[StepAnswer] = Field(default_factory=list)
    frame: FrameAnswers | None = None
    patterns: list[NewPattern] = Field(default_factory=list)
    approve: list[Text] = Field(default_factory=list)
    """The ids of the suggestions that are to go to the backlog files."""
