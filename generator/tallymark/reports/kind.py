"""What each kind of report gives to the archive, the pages, `diff` and a build."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from tallymark.archive.diff import Compared, compare_items
from tallymark.archive.store import R, Report
from tallymark.core.errors import TallymarkError
from tallymark.project.session import Session
from tallymark.render.neighbours import Neighbours


@dataclass(frozen=True)
class Collection:
    """What a build collected of one kind."""

    reports: Sequence[Report[Any]]
    failures: Sequence[TallymarkError] = ()
    tripped: bool = False
    """Whether a report tripped the ratchet."""
    looked_in: Sequence[str] = ()
    carried_out: Mapping[str, str] = field(default_factory=dict)
    """By path: why a plan counts as carried out."""
    passed_over: Mapping[str, str] = field(default_factory=dict)
    """By folder or document: why it was not prospected, though it looks like a plan."""
    moved: Mapping[str, str | None] = field(default_factory=dict)
    """By series: the path that a renamed plan has now, or None for a deleted one."""


class ReportKind(ABC, Generic[R]):
    """Each method imports what it needs, so that one report does not pay for the others."""

    @abstractmethod
    def model(self) -> type[R]:
        """The record's class."""

    @abstractmethod
    def collect(self, session: Session) -> Collection:
        """Makes and stores the reports of a build."""

    @abstractmethod
    def pages(self, record: R, neighbours: Neighbours) -> dict[str, str]:
        """The text of each file, by its path from the kind's folder. The page is `<id>.md`."""

    def compare(self, before: R, after: R) -> Compared:
        return compare_items(before, after)
