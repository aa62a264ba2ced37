"""A row of the ledger: one promise or one piece of evidence, in exactly one class."""

import datetime as dt
from dataclasses import dataclass
from operator import not_
from typing import Annotated, ClassVar, Literal, TypeVar, get_args

from pydantic import ConfigDict, Field

from tallymark.core.parts import Item, Part
from tallymark.core.record import anchor
from tallymark.evidence.cases import Status

Class = Literal[
    "broken",
    "unbuilt",
    "unmeasured",
    "unjoined",
    "unnamed",
    "undecided",
    "retirable",
    "waived",
    "verified-done",
]
CLASSES: tuple[Class, ...] = get_args(Class)

Entity = Literal["brief", "requirement", "case", "defect", "surface", "task"]

VERDICTS: frozenset[Status | None] = frozenset(("pass", "fail", "known-fail"))

T = TypeVar("T")
# Left out of the file when empty, since most rows are passing cases with little to say.
Sparse = Annotated[T, Field(exclude_if=not_)]


class Edge(Part):
    to: str
    """The id of another row."""
    provenance: Literal["cited", "inferred"]
    """Cited was written by someone. Inferred is a hint, and decides nothing."""
    basis: Sparse[str] = ""
    """What an inferred edge rests on, or where a citation stands and who made it."""


class NearMiss(Part):
    """A row that an unjoined brief may have meant."""

    to: str
    score: float
    """The share of their words that the two have in common."""
    line: str
    """What to write to make it a citation."""
    add_to: Literal["the brief", "the test's name"]


class Result(Part):
    """What one file says of a test."""

    file: str
    status: Status


# A dataclass with slots takes a tenth of a model's memory, and a ledger may hold a million.
@dataclass(slots=True)
class Row:
    """One promise or one piece of evidence. The keys after `edges` are left out when empty."""

    __pydantic_config__: ClassVar[ConfigDict] = Part.model_config

    id: str
    """The same for the same thing in every run."""
    entity: Entity
    class_: Annotated[Class, Field(alias="class")]
    title: str
    why: str
    """The evidence for its class."""
    remedy: str
    edges: tuple[Edge, ...] = ()
    status: Sparse[Status | None] = None
    """What became of a case."""
    reason: Sparse[str] = ""
    """A case's failure, or why it gave no verdict."""
    suite: Sparse[str] = ""
    """A case's test file or suite."""
    whole_suite: Sparse[bool] = False
    """The case stands for a suite that was skipped or failed whole, and may hide many tests."""
    oracle: Sparse[str] = ""
    """The strength of a campaign's case. One from a file of results counts as `outcome`."""
    results: Sparse[tuple[Result, ...]] = ()
    """Each result of a case that is in several files."""
    seconds: Sparse[float] = 0
    """How long a case took, to a hundredth of a second, where its runner says."""
    errored: Sparse[bool] = False
    """A case that is blocked because its set-up, import or build failed, and was not skipped."""
    stale: Sparse[bool] = False
    """A case whose results are all of other code. It keeps their status, and proves nothing."""
    no_result: Sparse[bool] = False
    """A case that no result of this run names. The source has it, or an earlier run had."""
    vanished: Sparse[bool] = False
    """A failing or skipped case that is gone. It stays a row until that is accepted."""
    last_status: Sparse[Status | None] = None
    """For a case with no result that an earlier run had: its status when it last ran."""
    flipped: Sparse[bool] = False
    """A case that is flaky because its verdict changed twice or more over runs of this code."""
    body: Sparse[str] = ""
    """A hash of a test's body, by which the ratchet knows it under another name."""
    since: Sparse[dt.date | None] = None
    """The first day on which it is known to have been in its class. A passing case has none."""
    since_commit: Sparse[str] = ""
    """The commit that wrote its skip, where `since` is from `git blame` and not from a run."""
    claim: Sparse[str] = ""
    """The status that a document, a campaign or a tracker gives it, as written."""
    unclassified: Sparse[bool] = False
    """Its claim is a word in no table, which never counts as done."""
    tracked: Sparse[bool] = False
    """A brief or defect that is an issue of a tracker."""
    closed: Sparse[bool] = False
    """A brief or defect whose claim is that it is finished, or a task that is ticked."""
    never_proved: Sparse[bool] = False
    """A closed issue that nothing cites. It is no job, and is outside the ratchet."""
    waiver: Sparse[str] = ""
    """The reason why a waived row was set aside."""
    path: Sparse[str] = ""
    """The file that it is written in. A case leaves it out where that is its `suite`."""
    line: Sparse[int | None] = None
    spec: Sparse[str] = ""
    """The id of the spec that holds a requirement or task."""
    untied: Sparse[bool] = False
    """An unmeasured requirement for which no tie to a test was found. A test may exist."""
    never_made: Sparse[tuple[str, ...]] = ()
    """The files and names that a ticked task was to make, and that no commit has."""
    absent: Sparse[tuple[str, ...]] = ()
    """Ids that it cites, and that nothing has."""
    near_misses: Sparse[tuple[NearMiss, ...]] = ()
    tickets: Sparse[tuple[str, ...]] = ()
    """The tickets that it is, or names."""

    @property
    def anchor(self) -> str:
        return anchor("row", self.id)

    @property
    def file(self) -> str:
        """The file that `line` is of. Empty for a case that was not found in the source."""
        return self.path or (self.suite if self.line else "")

    @property
    def result(self) -> Status | None:
        """A case's status when it last ran. None for one that only the source has given."""
        return self.last_status if self.no_result else self.status

    @property
    def cited(self) -> list[str]:
        return [edge.to for edge in self.edges if edge.provenance == "cited"]

    @property
    def is_plain_pass(self) -> bool:
        """A passing case that no ticket's page points at."""
        return self.status == "pass" and not self.tickets

    def item(self, *, anchored: bool = True) -> Item:
        place = self.anchor if anchored else ""
        state = "went away" if self.vanished else self.class_
        return Item(id=self.id, title=self.title, state=state, anchor=place)
