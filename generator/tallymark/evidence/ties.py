"""Ties between promises and tests, as someone wrote them down."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Tie:
    promise: str
    """The id of a requirement, task or brief."""
    test: str
    """The id of a case or a campaign's entry, or else of a test in the source with no result."""
    basis: str = ""
    """Where it is written, and by whom."""


@dataclass(frozen=True, slots=True)
class LooseCitation:
    """A citation that ties nothing."""

    fault: Literal["ambiguous", "unknown"]
    name: str
    path: str
    line: int
    candidates: tuple[str, ...]
    """What an ambiguous one may mean, or the nearest to an unknown one."""


@dataclass(frozen=True, slots=True)
class ListedTie:
    """An entry of `ties.yml`."""

    promise: str
    test: str
    by: str
    path: str
    line: int
