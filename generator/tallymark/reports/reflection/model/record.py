"""The stored form of a reflection."""

import datetime as dt
from typing import Any, ClassVar, Literal

from pydantic import Field

from tallymark.core.highlights import MOST_ITEMS, Highlights
from tallymark.core.parts import Item, Part
from tallymark.core.record import Record
from tallymark.core.wording import counted, listed
from tallymark.evidence.plan_folders import Layout
from tallymark.reports.reflection.model.boards import Boards
from tallymark.reports.reflection.model.follow_through import FollowThrough

Category = Literal[
    "topology", "momentum", "rework", "instructions", "plans", "boards", "follow-through"
]


class Finding(Part):
    category: Category
    title: str
    """What the finding is about, in the same words in every run."""
    text: str
    """One sentence."""
    anchor: str


class Refusal(Part):
    category: Category
    reason: str
    """What there was, and what a finding needs."""


class Scope(Part):
    as_of: bool
    """Whether the report was computed afterwards, for a past day."""
    shallow: bool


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


class Plan(Part):
    path: str
    slug: str
    location: str
    layout: Layout
    records: list[str]
    """The execution records, outcome record and board beside it, in a recognised layout."""


class Plans(Part):
    given: list[str]
    """The folders that were named. With none, the plans were discovered."""
    not_in_history: list[str]
    """Named folders outside the repository, which a report on a past day cannot read."""
    conventions: dict[str, int]
    """Documents in the folders of other well-known conventions."""
    plans: list[Plan]
    repeated_slugs: dict[str, list[str]]
    """The locations of each slug that has more than one."""
    records_elsewhere: list[str]
    """Execution records, outcome records and boards of no plan in a recognised layout."""


class Reflection(Record):
    """How the project is being worked: counts, and where each came from."""

    kind: Literal["reflection"] = "reflection"
    refused: list[Category]
    commits_by_month: dict[str, int]
    reproduce: dict[str, str]
    """For each count from git, a shell command that prints it in the repository's root."""
    findings: list[Finding] = Field(default_factory=list)
    """The weightiest first."""
    refusals: list[Refusal] = Field(default_factory=list)
    scope: Scope
    topology: Topology | None
    """Null for a past day."""
    momentum: Momentum
    instructions: Instructions
    plans: Plans
    boards: Boards
    follow_through: FollowThrough | None
    """Null for a past day, and where the clone lacks the history."""

    NOT_FINDINGS_IN_A_BUILD: ClassVar[dict[str, Any]] = {
        "counts": {"uncommitted_files"},
        "topology": {"checkouts": {"__all__": {"uncommitted"}}},
    }

    def summary(self) -> list[str]:
        size = counted(self.counts["commits"] or 0, "commit")
        if self.scope.shallow:
            size += " in a shallow clone"
        elif months := self.counts["months"]:
            size += f" over {counted(months, 'calendar month')}"
        sentences = [*(finding.text for finding in self.findings[:3]), f"Read {size}."]
        if self.refused:
            thin = ["plan records" if name == "plans" else name for name in self.refused]
            sentences.append(f"Not enough evidence for {listed(thin)}.")
        return sentences

    def items(self) -> list[Item]:
        return [
            Item(id=finding.anchor, title=finding.title, state=finding.text, anchor=finding.anchor)
            for finding in self.findings
        ]

    def instruction_lines(self) -> dict[str, int | None]:
        """The size of each instruction file."""
        return {file.path: file.lines for file in self.instructions.files}

    def highlights(self) -> Highlights:
        flags = {"computed afterwards": self.scope.as_of, "shallow clone": self.scope.shallow}
        return Highlights(
            items=self.items()[:MOST_ITEMS],
            item_count=len(self.findings),
            flags=[words for words, raised in flags.items() if raised],
            refused=list(self.refused),
            months=self.momentum.months,
            last_complete_month=self.momentum.last_complete_month,
            instruction_lines=self.instruction_lines(),
        )
