"""The record of a prospect. In its sentences, paths and names stand between backticks."""

import datetime as dt
from typing import Any, ClassVar, Literal, get_args

from pydantic import Field

from tallymark.record import Item, Part, Record, anchor
from tallymark.wording import counted, listed, shortened, slug

Scope = Literal["plan", "session", "todos", "file", "linear", "github", "jira", "branch"]
Verdict = Literal["PROCEED", "PROCEED-WITH-CHANGES", "HOLD", "KILL"]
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
Sourcing = Literal["auto-sourceable", "user-input", "mixed"]
Standing = Literal["measured", "reproduced", "inferred", "contradicted", "untested"]
AskStatus = Literal[
    "NOT-ATTEMPTED", "ATTEMPTED-FAILED", "DEFERRED-BY-USER", "SKIPPED-BY--no-source"
]
AskKind = Literal["evidence", "risk", "design", "contest", "necessity", "success"]
GoalFrom = Literal["--goal", "plan", "user", "heading", "name"]
Backlog = Literal["insights", "decisions", "approaches", "rules"]

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
"""From the mildest to the gravest."""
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


class Word(Part):
    """Whose word something is."""

    by: str
    via: Literal["terminal", "file", "assist"]
    """What came through `--assist` is model-labelled."""
    date: dt.date

    def __str__(self) -> str:
        how = {"terminal": "at a terminal", "file": "in an answers file"}
        return f"{self.by}, {how.get(self.via, 'model-labelled')}"


class Finding(Part):
    """What one probe or one answer showed."""

    kind: Literal["code", "test", "word", "history", "pattern"]
    result: Result
    text: str
    citation: Citation | None = None
    sub_tag: str | None = None
    """The sub-tag of the risk that it speaks for."""
    word: Word | None = None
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
    word: Word | None = None
    """Null where it was accepted by rule."""


class Opinion(Part):
    """A judgement with its reason."""

    answer: Judgement
    reason: str
    word: Word | None = None


class Step(Part):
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
    cost: Cost | None = None
    draft_risk: Risk | None = None
    """Its risk before the sourcing pass."""
    question: str | None = None
    """The decisive question. A step that has one is a candidate for the pass."""
    sourcing: Sourcing | None = None
    sourcing_result: Result | Literal["skipped by the user", "skipped by --no-source"] | None = None
    evidence: list[Finding] = Field(default_factory=list)
    contested: bool = False
    """Someone's word stands against a falsification, and `evidence` has both sides."""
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


class Answer(Part):
    """What someone said of one step. It holds while the step's text stays as it was."""

    step: str
    """The step's id."""
    text_digest: str
    word: Word
    evidence: Standing | None = None
    because: str = ""
    citation: Citation | None = None
    necessary: bool | None = None
    smaller: str | None = None
    split: list[str] = Field(default_factory=list)
    accept: str | None = None
    contest: str | None = None
    skip: bool = False


class FrameAnswer(Part):
    """What someone said of the plan as a whole."""

    word: Word
    right_problem: bool | None = None
    one_goal: bool | None = None
    success_signal: str | None = None
    because: str = ""


class Source(Part):
    """The plan that was read."""

    name: str
    """Its path, a ticket's id, a branch's name or `standard input`."""
    path: str | None
    """Null unless it is a file."""
    digest: str
    """A hash of its text."""
    steps_from: str
    """What in it was taken for a step."""
    repositories: list[str] = Field(default_factory=list)
    """The other repositories that its steps reach into."""


class Mode(Part):
    sourced: bool
    """False under `--no-source`."""
    lens: Literal["overbuild"] | None = None
    at: bool = False
    """Whether `--at` had the repository read as of `commit`."""
    accepts_by_rule: bool = True


class SurfacedFile(Part):
    path: str
    description: str
    tags: list[str]
    """The tags that it shares with the plan."""


class Surfaced(Part):
    """What the knowledge folder brought up."""

    state: Literal["no folder", "turned off", "below threshold", "loaded"]
    tags: list[str] = Field(default_factory=list)
    files: list[SurfacedFile] = Field(default_factory=list)


class LibraryRead(Part):
    name: str
    checked: int
    """How many of its patterns were applied."""
    fault: str | None = None


class PatternHit(Part):
    name: str
    library: str
    steps: list[int]
    """Empty where it is of the whole plan."""
    summary: str
    evidence: str
    counter: str
    """The counter-discipline."""


class UnreadPattern(Part):
    """A pattern with prose cues alone. It needs a reader, and was not checked."""

    name: str
    library: str
    summary: str
    shared_words: list[str]


class Frame(Part):
    right_problem: Opinion
    one_goal: Opinion
    success_signal: Opinion


class Hypothesis(Part):
    claim: str
    steps: list[int]
    supporting: list[Finding]
    against: list[Finding]
    sourced: bool
    confidence: Literal["LOW", "MEDIUM", "HIGH"]
    upgrade: str | None
    """What would raise the confidence."""
    ruled_out: bool


class Lesson(Part):
    """A fault in how the plan was made."""

    produced: str
    should_have: str
    notice: str
    """How to notice it next time."""
    pattern: str | None


class Change(Part):
    """One thing to change in the plan."""

    steps: list[int]
    action: Action | None
    """Null where it is about the whole plan, or is advice."""
    text: str


class Suggestion(Part):
    """A line for a backlog file in the knowledge folder."""

    id: str
    backlog: Backlog
    text: str
    approved: bool = False


class Prospect(Record):
    """A pre-mortem of one plan."""

    kind: Literal["prospect"] = "prospect"
    scope: Scope
    goal: str
    goal_from: GoalFrom
    title: str
    """The plan's first heading, else its name."""
    source: Source
    mode: Mode
    verdict: Verdict
    verdict_because: str
    still_a_goal: bool
    """No step is concrete."""
    changes: list[Change]
    """What to change, the weightiest first."""
    steps: list[Step]
    asks: list[Ask]
    answers: list[Answer] = Field(default_factory=list)
    frame_answer: FrameAnswer | None = None
    sources: list[str]
    """What the evidence was drawn from."""
    knowledge: Surfaced
    libraries: list[LibraryRead]
    patterns: list[PatternHit]
    unread_patterns: list[UnreadPattern]
    new_patterns: list[str] = Field(default_factory=list)
    """The patterns that the user had added to a library."""
    frame: Frame
    hypotheses: list[Hypothesis]
    lessons: list[Lesson]
    suggestions: list[Suggestion]
    gaps: list[str] = Field(default_factory=list)
    """What could not be read or used, and what only the user can supply."""
    projects: list[str] = Field(default_factory=list)
    related: list[str] = Field(default_factory=list)
    """Earlier prospects' ids, and logs in the knowledge folder, that share a ticket."""

    NOT_FINDINGS: ClassVar[dict[str, Any]] = {"related": True, "source": {"digest": True}}

    @property
    def judged(self) -> list[Step]:
        return [step for step in self.steps if step.action]

    def heading(self) -> str:
        return shortened(self.title.replace("`", ""), 90)

    def gist(self) -> list[str]:
        lines = [f"{self.verdict}: {self.verdict_because}"]
        lines += [f"{steps_named(c.steps)}: {c.text}" if c.steps else c.text for c in self.changes]
        if self.asks:
            lines = [*lines[:4], f"{counted(len(self.asks), 'question')} still open."]
        return [shortened(line.replace("`", ""), 220) for line in lines[:5]]

    def items(self) -> list[Item]:
        return [self._verdict_item(), *map(_item, self.steps)]

    def mentions(self) -> dict[str, list[Item]]:
        found = {ticket: [self._verdict_item()] for ticket in self.tickets}
        for step in self.steps:
            for ticket in step.tickets:
                found.setdefault(ticket, []).append(_item(step))
        return found

    def series(self) -> str:
        if self.source.path:
            return self.source.path
        piped = self.scope in ("plan", "session", "todos")
        return f"{self.scope} {self.goal if piped else self.source.name}"

    def label(self) -> str:
        subject = self.source.name if self.scope in ("linear", "github", "jira") else self.goal
        return "-".join(filter(None, [self.scope, slug(subject)]))

    def _verdict_item(self) -> Item:
        return Item(id="verdict", title=self.heading(), state=self.verdict, anchor="verdict")


def step_id(title: str, repeat: int) -> str:
    """`repeat` counts the earlier steps with the same title."""
    return anchor("step", f"{title} {repeat + 1}" if repeat else title)


def steps_named(numbers: list[int], most: int | None = 8) -> str:
    """`Step 3`, `Steps 1, 4 and 9`, `Steps 2-6`. Past `most` entries, the rest are counted."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    entries = [e for run in runs for e in ([run] if run[2:] else [[number] for number in run])]
    words = [f"{e[0]}\u2013{e[-1]}" if e[1:] else str(e[0]) for e in entries[:most]]
    if rest := sum(map(len, entries[len(words) :])):
        words.append(f"{rest} more")
    return f"Step{'s' if numbers[1:] else ''} {listed(words)}"


def _item(step: Step) -> Item:
    title = step.title.replace("`", "")
    return Item(id=step.id, title=title, state=step.action or "done", anchor=step.id)
