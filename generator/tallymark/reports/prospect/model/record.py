"""The record of a prospect."""

from typing import Any, ClassVar, Literal, get_args

from pydantic import Field

from tallymark.core.highlights import Highlights
from tallymark.core.parts import Item, Part
from tallymark.core.record import Record
from tallymark.core.wording import counted, shortened, slug
from tallymark.reports.prospect.model.asks import Answer, Ask, FrameAnswer
from tallymark.reports.prospect.model.steps import Action, Finding, JudgedStep, Opinion, steps_named

Scope = Literal["plan", "session", "todos", "file", "linear", "github", "jira", "branch"]
Verdict = Literal["PROCEED", "PROCEED-WITH-CHANGES", "HOLD", "KILL"]
GoalFrom = Literal["--goal", "plan", "user", "heading", "name"]
Backlog = Literal["insights", "decisions", "approaches", "rules"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
"""From the mildest to the gravest."""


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
    goal_path: str | None = None
    """The document beside a `tasks.md` that states its goal, where the goal is from there."""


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
    is_advice: bool = False
    """It moves no verdict."""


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
    """The plan's first heading, else its name. A `tasks.md` may take its folder's."""
    source: Source
    mode: Mode
    verdict: Verdict
    verdict_because: str
    still_a_goal: bool
    """No step is concrete."""
    changes: list[Change]
    """What to change, the weightiest first."""
    steps: list[JudgedStep]
    asks: list[Ask]
    answers: list[Answer] = Field(default_factory=list)
    frame_answer: FrameAnswer | None = None
    unread_tickets: list[str] = Field(default_factory=list)
    """The tickets whose text could not be had from a tracker."""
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
    """What could not be read or used, what is in doubt, and what only the user can supply."""
    projects: list[str] = Field(default_factory=list)
    related: list[str] = Field(default_factory=list)
    """Earlier prospects' ids, and logs in the knowledge folder, that share a ticket."""

    NOT_FINDINGS: ClassVar[dict[str, Any]] = {"related": True, "source": {"digest": True}}

    @property
    def judged(self) -> list[JudgedStep]:
        return [step for step in self.steps if step.action]

    def heading(self) -> str:
        return shortened(self.title.replace("`", ""), 90)

    def highlights(self) -> Highlights:
        return Highlights(verdict=self.verdict)

    def summary(self) -> list[str]:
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


def _item(step: JudgedStep) -> Item:
    title = step.title.replace("`", "")
    return Item(id=step.id, title=title, state=step.action or "done", anchor=step.id)
