"""A plan and its steps, whatever it was read from."""

import re
from dataclasses import dataclass, field
from typing import Literal

from tallymark.evidence.planning.proposal import OwnRequirement
from tallymark.evidence.planning.statements import Statements

Intent = Literal["creates", "changes", "mentions"]
Size = Literal["S", "M", "L", "unknown"]
_LONGEST_GOAL = 2_000
_DESIGN = re.compile(r"(?<![a-z])(?:design|spec|architecture|research|review|analysis)(?![a-z])")


@dataclass(frozen=True, slots=True)
class FileUse:
    path: str
    """As written, but with forward slashes and no `./` or `:line`. A folder ends with a slash."""
    intent: Intent
    line: int
    plainly: bool = True
    """False where the step writes to the file but leaves open whether it exists yet, as in
    `add a test in PATH`. Then `creates` or `changes` is only the likelier of the two."""
    removes: bool = False
    """The change is that the file is deleted or moved away."""


@dataclass(frozen=True, slots=True)
class Assumption:
    kind: Literal["cause", "outside", "stated"]
    """A claim of cause, a claim on how someone else's API behaves, or any other `assuming`."""
    quote: str
    """The plan's own sentence."""


@dataclass(frozen=True, slots=True)
class Step:
    number: int
    """From 1, in order."""
    title: str
    line: int
    text: str
    """All that the step says, its title included, less its code blocks. Names keep backticks."""
    label: str = ""
    """What the plan itself calls it: `T004`, `2.1`, `U3`."""
    group: str = ""
    """The phase or parent item that it stands under."""
    code: str = ""
    """Its code blocks."""
    done: bool = False
    files: tuple[FileUse, ...] = ()
    """Each path once. None comes from a code block, and none is a glob or a placeholder."""
    names: tuple[str, ...] = ()
    """Functions, types, settings and flags that it names. They may be yet to be written."""
    size: Size = "unknown"
    check: str | None = None
    """The sentence or command that says how to tell that it worked."""
    depends_on: tuple[int, ...] = ()
    """The numbers of the earlier steps that it says it needs."""
    assumption: Assumption | None = None
    mechanical: bool = False
    """It only runs, verifies, commits or renames."""
    parts: tuple[str, ...] = ()
    """Its own checkboxes or numbered items."""
    statements: Statements = field(default_factory=Statements)
    """What it says about code."""

    def paths(self, *intents: Intent) -> list[str]:
        return [file.path for file in self.files if file.intent in intents]


@dataclass(frozen=True, slots=True)
class Section:
    """A heading and the prose under it, up to the next heading."""

    heading: str
    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Plan:
    source: str
    """A path in the repository, `standard input`, a ticket's id or a branch's name."""
    title: str
    """The first heading. Empty where there is none."""
    steps: tuple[Step, ...]
    """Empty where the text is prose that names nothing to do."""
    text: str
    """The whole text."""
    goal: str | None = None
    """The stated goal or overview, and never the title."""
    success: str | None = None
    """What the plan gives as the sign that the whole has worked."""
    check: str | None = None
    """A test or command that it gives for the whole."""
    acceptance: tuple[str, ...] = ()
    """Its acceptance or success criteria."""
    tickets: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
    status: str = ""
    """What it says of its own state, in lower case: `draft`, `completed`."""
    steps_from: str = ""
    """How the steps were told, in words for the page: `task headings`, `checkboxes`."""
    doubt: str | None = None
    """For the page, where another list came close to being taken for the steps."""
    designed: tuple[str, ...] = ()
    """The names that its text outside the steps introduces."""
    requirements: tuple[OwnRequirement, ...] = ()
    """Those that it lists itself, with ids."""
    is_written: bool = False
    """The steps are commits and edits, so their files are facts and not intentions."""

    @property
    def is_design(self) -> bool:
        """It has no steps, and is no bare goal either: it is long, or is named as a design."""
        name = f"{self.source.rpartition('/')[2]} {self.title}".lower()
        return not self.steps and (len(self.text) > _LONGEST_GOAL or bool(_DESIGN.search(name)))


@dataclass(frozen=True, slots=True)
class BranchPlan:
    plan: Plan
    base: str
    """The commit where the branch left the default branch: the repository before the plan."""
    changed_lines: int
    changed_files: int


@dataclass(frozen=True, slots=True)
class ListedPlan:
    """A document in the folders of plans."""

    path: str
    plan: Plan | None
    """None where it was not read: it is plainly carried out, or it has a `fault`."""
    carried_out: str | None = None
    """Why it counts as carried out: `every step is ticked`."""
    fault: str | None = None

    @property
    def is_design(self) -> bool:
        return self.plan is not None and self.plan.is_design

    @property
    def is_open(self) -> bool:
        return self.plan is not None and self.carried_out is None and not self.is_design
