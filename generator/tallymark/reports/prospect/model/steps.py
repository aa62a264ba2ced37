"""A step as the record holds it. In its sentences, paths and names stand between backticks."""

import datetime as dt
from typing import Literal

from pydantic import Field

from tallymark.core.parts import Part
from tallymark.core.record import anchor
from tallymark.core.wording import listed, runs_of

Action = Literal["PROCEED", "SHRINK", "SPLIT", "DEFER", "DEFER-PENDING-DESIGN", "KILL"]
Risk = Literal[
    "pre-validated",
    "theory-driven",
    "falsified",
    "unsupported",
    "unverifiable-yet",
    "under-specified",
]
Concreteness = Literal[
    "specific", "partial", "scope-large", "assumption-stacked", "duplicates-existing"
]
Judgement = Literal["YES", "NO", "UNCLEAR"]
Result = Literal["upgraded", "falsified", "no movement", "inconclusive"]
SourcingResult = Result | Literal["skipped by the user", "skipped by --no-source"]
Sourcing = Literal["auto-sourceable", "user-input", "mixed"]
DEFERRING: tuple[Action, ...] = ("DEFER", "DEFER-PENDING-DESIGN")


class Citation(Part):
    """Where a statement can be checked."""

    kind: Literal["file", "commit", "knowledge", "row", "ticket"]
    """A file of the repository or of the knowledge folder, or a row of the last reckoning."""
    ref: str
    """A path, a commit's name, or an id."""
    line: int | None = None

    def __str__(self) -> str:
        if self.kind == "commit":
            return self.ref[:10]
        return f"{self.ref}:{self.line}" if self.line else self.ref


class Attribution(Part):
    """Who gave an answer, and how."""

    by: str
    via: Literal["terminal", "file", "assist"]
    """What came through `--assist` is model-labelled."""
    date: dt.date
    model: bool = False
    """The answers file says that a model wrote it, so it is model-labelled too."""

    @property
    def is_model(self) -> bool:
        return self.model or self.via == "assist"

    def __str__(self) -> str:
        how = "at a terminal" if self.via == "terminal" else "in an answers file"
        return f"{self.by}, {'model-labelled' if self.is_model else how}"


class Finding(Part):
    """What one probe or one answer showed."""

    kind: Literal["code", "test", "word", "history", "pattern"]
    result: Result
    text: str
    citation: Citation | None = None
    sub_tag: str | None = None
    """The sub-tag of the risk that it speaks for."""
    word: Attribution | None = None
    """Null for a probe."""


class StepFile(Part):
    path: str
    """As it resolves in the repository, else as the plan writes it. A folder ends in a slash."""
    role: Literal["creates", "changes", "mentions"]
    stated: bool = True
    """False where the plan leaves open whether the file is new, and the repository told."""
    exists: bool | None = None
    """Null where it was not looked for, or the name fits several files."""
    probably: str | None = None
    """The file that the plan probably means, where this one is missing."""


class Cost(Part):
    """What a step adds that must be kept up afterwards."""

    files: list[str] = Field(default_factory=list)
    dependencies: list[str] = Field(default_factory=list)
    settings: list[str] = Field(default_factory=list)
    names: list[str] = Field(default_factory=list)


class Remark(Part):
    """Advice that moves no verdict."""

    kind: Literal["companion", "revert", "overlap", "path"]
    text: str
    paths: list[str] = Field(default_factory=list)
    """For a companion: the step's file, then those that change with it."""
    citation: Citation | None = None


class Acceptance(Part):
    """Why a theory-driven step may go ahead."""

    because: str
    word: Attribution | None = None
    """Null where it was accepted by rule."""


class Opinion(Part):
    """A judgement with its reason."""

    answer: Judgement
    reason: str
    word: Attribution | None = None


class JudgedStep(Part):
    """One step. One that is done has no risk and no action, unless `--at` judged it."""

    number: int
    id: str
    """Its anchor, which follows from its title and not from its place."""
    title: str
    label: str = ""
    """What the plan itself calls it."""
    line: int
    done: bool
    files: list[StepFile]
    tickets: list[str] = Field(default_factory=list)
    size: Literal["S", "M", "L", "unknown"]
    check: str | None
    depends_on: list[int]
    """The steps that it says it needs, and those that create its files."""
    assumption: str | None
    mechanical: bool
    concrete: bool
    concrete_because: str
    concreteness: Concreteness | None = None
    necessary: Opinion | None = None
    criterion: str | None = None
    """The acceptance criterion that it is tied to."""
    smallest: str | None = None
    """A smaller version, where one can be named."""
    minimal: Attribution | None = None
    """Who said that the step is its own smallest version."""
    cost: Cost | None = None
    draft_risk: Risk | None = None
    """Its risk before the sourcing pass."""
    question: str | None = None
    """The decisive question. A step that has one is a candidate for the pass."""
    sourcing: Sourcing | None = None
    sourcing_result: SourcingResult | None = None
    evidence: list[Finding] = Field(default_factory=list)
    contested: bool = False
    """An answer disputes a falsification, and `evidence` has both sides."""
    risk: Risk | None = None
    sub_tag: str | None = None
    """For an unsupported step, the check that would settle it."""
    accepted: Acceptance | None = None
    action: Action | None = None
    reason: str | None = None
    parts: list[str] = Field(default_factory=list)
    """What to split it into."""
    checkpoint: str | None = None
    """What to check between the parts."""
    breaks: list[str] = Field(default_factory=list)
    """The patterns that it runs into."""
    blocks: list[int] = Field(default_factory=list)
    """The later steps that cannot start while it is deferred or killed."""
    advice: list[Remark] = Field(default_factory=list)


def step_id(title: str, repeat: int) -> str:
    """`repeat` counts the earlier steps with the same title."""
    return anchor("step", f"{title} {repeat + 1}" if repeat else title)


def steps_named(numbers: list[int], most: int | None = 8) -> str:
    """`Step 3`, `Steps 1, 4 and 9`, `Steps 2-6`. Past `most` entries, the rest are counted."""
    runs = runs_of(numbers)
    entries = [e for run in runs for e in ([run] if run[2:] else [[number] for number in run])]
    words = [f"{e[0]}\u2013{e[-1]}" if e[1:] else str(e[0]) for e in entries[:most]]
    if rest := sum(map(len, entries[len(words) :])):
        words.append(f"{rest} more")
    return f"Step{'s' if numbers[1:] else ''} {listed(words)}"
