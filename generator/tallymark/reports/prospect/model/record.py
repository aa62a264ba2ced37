"""The record of a prospect."""

from typing import Any, ClassVar, Literal, get_args

from pydantic import Field

from tallymark.core.highlights import Highlights
from tallymark.core.parts import Item, Part
from tallymark.core.record import Record
from tallymark.core.wording import counted, listed, shortened, slug
from tallymark.reports.prospect.model.asks import Answer, Ask, FrameAnswer
from tallymark.reports.prospect.model.claims import Claim, ClaimKind
from tallymark.reports.prospect.model.steps import (
    Action,
    Citation,
    Finding,
    JudgedStep,
    Opinion,
    steps_named,
)

Scope = Literal["plan", "session", "todos", "file", "linear", "github", "jira", "branch"]
Verdict = Literal["PROCEED", "PROCEED-WITH-CHANGES", "HOLD", "KILL"]
GoalFrom = Literal["--goal", "plan", "user", "heading", "name"]
Backlog = Literal["insights", "decisions", "approaches", "rules"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
"""From the mildest to the gravest."""
UNANSWERED = "Nobody has said."
_MOST_NEEDED = 8
_MOST_ADVICE = 3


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
    first_path: str | None = None
    """Its path in its first prospect, where it has been renamed since."""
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
    kind: ClaimKind | None = None
    """The kind of the claim that failed, where one did."""
    citation: Citation | None = None

    def __str__(self) -> str:
        return f"{steps_named(self.steps)}: {self.text}" if self.steps else self.text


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
    claims: list[Claim] = Field(default_factory=list)
    """All that the plan says about the repository, with how each stands."""
    edited: list[str] = Field(default_factory=list)
    """The cited files that differ from `commit`, whose lines are those of the working tree."""
    asks: list[Ask]
    answers: list[Answer] = Field(default_factory=list)
    idle_answers: list[str] = Field(default_factory=list)
    """Why each answer that moved nothing did not."""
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
        first = next((str(c) for c in self.leading_changes if not c.is_advice), None)
        return Highlights(
            verdict=self.verdict,
            headline=shortened((first or self.verdict_because).replace("`", ""), 160),
            item_count=sum(claim.falsifies for claim in self.claims),
        )

    @property
    def leading_changes(self) -> list[Change]:
        """Those of the first screen, in the terminal as on the page."""
        needed = [change for change in self.changes if not change.is_advice]
        advice = [change for change in self.changes if change.is_advice]
        return [] if self.still_a_goal else needed[:_MOST_NEEDED] + advice[:_MOST_ADVICE]

    @property
    def more_changes(self) -> int:
        return 0 if self.still_a_goal else len(self.changes) - len(self.leading_changes)

    def caveats(self) -> list[str]:
        """What a reader must know before trusting the verdict."""
        checked = {c.step for c in self.claims if c.result != "unchecked"}
        # A record from before claims were checked has no count of them.
        steps = self.judged if "claims" in self.counts else []
        blind = sum(step.risk == "theory-driven" and step.number not in checked for step in steps)
        doubts = sum(claim.result == "unchecked" for claim in self.claims)
        words = [*(a.word for a in self.answers), self.frame_answer and self.frame_answer.word]
        by_model = [word for word in words if word and word.is_model]
        models = listed(sorted({word.by for word in by_model}))
        limits = {
            f"{blind} of {counted(len(self.judged), 'step')}": blind,
            counted(doubts, "claim"): doubts,
        }
        unchecked = listed([what for what, count in limits.items() if count])
        lines = {
            f"{unchecked} could not be checked against the repository.": unchecked,
            f"A model ({models}) gave {counted(len(by_model), 'answer')}: model-labelled.": models,
        }
        return [*(line for line, applies in lines.items() if applies), *self.idle_answers]

    def summary(self) -> list[str]:
        lines = [f"{self.verdict}: {self.verdict_because}"]
        lines += map(str, self.leading_changes)
        lines += [f"{counted(self.more_changes, 'more finding')} on the page."] * bool(
            self.more_changes
        )
        lines += self.caveats()
        lines += [f"{counted(len(self.asks), 'question')} still open."] if self.asks else []
        return [shortened(line.replace("`", ""), 400) for line in lines]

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
            return self.source.first_path or self.source.path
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
