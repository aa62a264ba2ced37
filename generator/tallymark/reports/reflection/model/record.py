"""The stored form of a reflection."""

import datetime as dt
from typing import Any, ClassVar, Literal, TypedDict

from pydantic import Field

from tallymark.core.highlights import MOST_ITEMS, Highlights
from tallymark.core.parts import Item, Part
from tallymark.core.record import Record
from tallymark.core.wording import counted, listed
from tallymark.reports.reflection.model.boards import Boards
from tallymark.reports.reflection.model.follow_through import FollowThrough
from tallymark.reports.reflection.model.hotspots import Hotspot, HotspotWindow
from tallymark.reports.reflection.model.plans import Plans


class Heading(Part):
    """A category that was counted."""

    name: str
    title: str
    counts: tuple[str, ...] = ()
    """The keys of `counts` that are its own."""


# What a record holds that does not list its categories.
_FIRST_CATEGORIES = {
    "topology": "Topology",
    "momentum": "Momentum",
    "rework": "Rework",
    "instructions": "Instruction churn",
    "plans": "Plan records",
    "boards": "Board flow",
    "follow-through": "Follow-through",
}


class Finding(Part):
    category: str
    title: str
    """What the finding is about, in the same words in every run."""
    text: str
    """One sentence."""
    anchor: str


class Refusal(Part):
    category: str
    reason: str
    """What there was, and what a finding needs."""
    unreadable: bool = False
    """Whether git could not read the evidence, which may well be there."""


class Scope(Part):
    as_of: bool
    """Whether the report was computed afterwards, for a past day."""
    shallow: bool
    replace_refs: int = 0
    """How many the clone has. None is followed."""
    grafts: bool = False
    """Whether the clone has a file of grafts, which git does follow."""


class Checkout(Part):
    path: str
    branch: str | None
    """Null when detached."""
    commit: str | None
    last_commit: dt.date | None
    days_ago: int | None
    ahead: int | None
    """Commits that the default branch lacks."""
    uncommitted: int | None
    prunable: bool
    locked: bool
    missing: bool
    """Whether its folder is gone."""
    named: bool = True
    """False in a published report where the remote lacks its branch. It is then only counted."""
    reproduce: dict[str, str]


class Topology(Part):
    default_branch: str | None
    found_by: str | None
    checkouts: list[Checkout]


class Branch(Part):
    name: str
    commit: str
    last_commit: dt.date | None
    days_ago: int | None
    ahead: int
    """Commits that the default branch lacks."""
    behind: int | None
    """Null where it left the default branch too long ago to be measured."""
    squashed: bool
    """Whether the subject of its last commit is in the message of one that it is behind by."""


class Branches(Part):
    default_branch: str
    near_commits: int = 0
    """A branch is measured if it grew from one of so many last commits of that."""
    unrelated: list[str]
    """Those that share no commit with the default branch, and are not counted."""
    newest: list[Branch]
    """The unmerged ones with the latest commits."""
    reproduce: dict[str, str]


class Agents(Part):
    floor: bool = True
    """Always true: what an agent wrote and did not sign is not counted."""
    names: list[str]
    months: dict[str, int]
    """The signed commits, in the months that have some."""
    reproduce: dict[str, str]


class OddDate(Part):
    """A day so far from the rest of history that a clock must have been wrong."""

    date: dt.date | None
    """Null where git holds no readable date."""
    commits: int
    example: str
    """One of its commits."""


class Momentum(Part):
    first_commit: dt.date | None
    last_commit: dt.date | None
    months: dict[str, int]
    """`commits_by_month` without the odd dates: the months to draw, with none left out."""
    last_complete_month: str
    """Later months are partial."""
    weekdays: dict[str, int]
    odd_dates: list[OddDate]
    reproduce: dict[str, str]
    """Commands that print the two tables."""


class Change(Part):
    """What one commit did to an instruction file."""

    commit: str
    date: dt.date | None
    subject: str
    path: str
    """The file's name at the time."""
    added: int | None
    removed: int | None
    lines: int | None
    """The file's size afterwards."""
    before_copy: bool
    """Whether it was made to the file that this one was later copied from."""


class Pruning(Part):
    commit: str
    date: dt.date | None
    lines_before: int
    cut: int
    """Lines removed, net."""
    regrowth: int
    """Lines added since, net."""


class InstructionFile(Part):
    path: str
    links: list[str]
    """Symbolic links to it, which are not counted again."""
    lines: int | None
    blank: bool = False
    """Whether it holds nothing but white space."""
    committed: bool
    commits: int | None
    """Commits that touched it, through renames."""
    last_touch: dt.date | None
    days_since: int | None
    commits_since: int | None
    copied_from: str | None
    copied_in: str | None
    """The commit that made the copy."""
    changes: list[Change]
    """Oldest first."""
    prunings: list[Pruning]
    """Newest first."""
    reproduce: dict[str, str]


class Instructions(Part):
    looked_for: list[str]
    files: list[InstructionFile]
    dead_links: list[str]
    """Symbolic links that lead to no file in the repository."""


class Parts(TypedDict, total=False):
    """The keys of a reflection that its categories fill."""

    topology: Topology
    branches: Branches
    momentum: Momentum
    commits_by_month: dict[str, int]
    agents: Agents
    hotspots: list[Hotspot]
    hotspot_window: HotspotWindow
    instructions: Instructions
    plans: Plans
    boards: Boards
    follow_through: FollowThrough


class Reflection(Record):
    """How the project is being worked: counts, and where each came from.

    A category's part is null where it could not be read, or cannot be known for a past day.
    """

    kind: Literal["reflection"] = "reflection"
    refused: list[str]
    commits_by_month: dict[str, int] = Field(default_factory=dict)
    reproduce: dict[str, str]
    """For each count from git, a shell command that prints it in the repository's root."""
    findings: list[Finding] = Field(default_factory=list)
    """The newest and largest first."""
    refusals: list[Refusal] = Field(default_factory=list)
    scope: Scope
    categories: list[Heading] = Field(
        default_factory=lambda: [Heading(name=n, title=t) for n, t in _FIRST_CATEGORIES.items()]
    )
    topology: Topology | None = None
    branches: Branches | None = None
    momentum: Momentum | None = None
    agents: Agents | None = None
    hotspots: list[Hotspot] = Field(default_factory=list)
    """The files and then the folders, each with the most fixes first."""
    hotspot_window: HotspotWindow | None = None
    instructions: Instructions | None = None
    plans: Plans | None = None
    boards: Boards | None = None
    follow_through: FollowThrough | None = None

    NOT_FINDINGS: ClassVar[dict[str, Any]] = {"hotspot_window": {"reckoning"}}
    NOT_FINDINGS_IN_A_BUILD: ClassVar[dict[str, Any]] = {
        "counts": {"uncommitted_files"},
        "topology": {"checkouts": {"__all__": {"uncommitted"}}},
    }

    def summary(self) -> list[str]:
        sentences = [finding.text for finding in self.findings[:3]]
        if (commits := self.counts["commits"]) is not None:
            size = counted(commits, "commit")
            if self.scope.shallow:
                size += " in a shallow clone"
            elif months := self.counts["months"]:
                size += f" over {counted(months, 'calendar month')}"
            sentences.append(f"Read {size}{self._rewritten()}.")
        unreadable = [refusal.category for refusal in self.refusals if refusal.unreadable]
        if unreadable:
            sentences.append(f"Git cannot read an object that is needed for {_named(unreadable)}.")
        if thin := [name for name in self.refused if name not in unreadable]:
            sentences.append(f"Not enough evidence for {_named(thin)}.")
        return sentences

    def _rewritten(self) -> str:
        refs = self.scope.replace_refs
        ignored = f", ignoring {counted(refs, 'replace ref')}" if refs else ""
        return f"{ignored}, as grafts have changed them" if self.scope.grafts else ignored

    def items(self) -> list[Item]:
        return [
            Item(id=finding.anchor, title=finding.title, state=finding.text, anchor=finding.anchor)
            for finding in self.findings
        ]

    def instruction_lines(self) -> dict[str, int | None]:
        """The size of each instruction file."""
        files = self.instructions.files if self.instructions else []
        return {file.path: file.lines for file in files}

    def highlights(self) -> Highlights:
        flags = {"computed afterwards": self.scope.as_of, "shallow clone": self.scope.shallow}
        return Highlights(
            items=self.items()[:MOST_ITEMS],
            item_count=len(self.findings),
            flags=[words for words, raised in flags.items() if raised],
            refused=list(self.refused),
            months=self.momentum.months if self.momentum else {},
            last_complete_month=self.momentum.last_complete_month if self.momentum else "",
            instruction_lines=self.instruction_lines(),
        )


def _named(categories: list[str]) -> str:
    return listed(["plan records" if name == "plans" else name for name in categories])
