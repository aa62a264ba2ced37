"""The two sides of a change, as the rules are given them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tallymark.evidence.source import FileCode


@dataclass(frozen=True)
class TestChange:
    """Only the files that changed, and only those that were read on both sides."""

    before: Mapping[str, FileCode]
    after: Mapping[str, FileCode]
    unread: Mapping[str, str]
    """Why each other changed file of tests was not read."""
    unread_text: str
    """What those files hold now. A test may have moved there."""
    unread_deleted: Sequence[str]
    """Those of them that are gone, with no new file of the same name."""


@dataclass(frozen=True)
class RemovedCode:
    """What the change took out of the code under test."""

    names: frozenset[str]
    files: frozenset[str]
