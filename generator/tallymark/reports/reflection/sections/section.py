"""What a category is, and what it adds to a reflection."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tallymark.core.wording import counted
from tallymark.reports.reflection.model.record import Parts
from tallymark.reports.reflection.sections.evidence import Evidence

FEWEST_COMMITS = 20

SHALLOW = "the clone is shallow, so its history is cut short"
UNREADABLE = (
    "git cannot read an object that is needed, as in a partial clone or a damaged one, "
    "and nothing is downloaded"
)


class Fact(NamedTuple):
    """A finding, with what decides its place among the others."""

    title: str
    text: str
    size: float
    """From 0 to 1. See `share`."""
    day: dt.date | None = None
    """When it last held. None for a total of the whole history."""


@dataclass(frozen=True)
class Section:
    counts: Mapping[str, int | None] = field(default_factory=dict)
    reproduce: Mapping[str, str] = field(default_factory=dict)
    findings: Sequence[Fact] = ()
    refusal: str | None = None
    """Why the evidence is too thin, where it is."""
    parts: Parts = field(default_factory=Parts)
    """What the record holds of it besides counts."""


class Category(NamedTuple):
    name: str
    heading: str
    counts: tuple[str, ...]
    """The names of its counts. One that its section does not give is stored as not known."""
    section: Callable[[Evidence], Section]


def share(part: int, whole: int) -> float:
    """The part's share of the whole, taken as ten larger, so that 1 of 1 is small."""
    return part / (whole + 10)


def too_few_commits(commits: int, when: str = "") -> str | None:
    if commits >= FEWEST_COMMITS:
        return None
    have = f"only {counted(commits, 'commit')}" if commits else "there is no commit"
    return f"{have}{when}; a finding needs {FEWEST_COMMITS}"


def readable(name: str) -> str:
    """A name from git as a record can hold it, though its bytes are no UTF-8."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def some(number: int, singular: str, plural: str) -> str:
    """A number and its verb: `none is`, `1 is`, `2 are`."""
    return counted(number, singular, plural) if number else f"none {singular}"


def days_between(day: dt.date | None, today: dt.date) -> int | None:
    """Not known for a day in the future, though in its own time zone it may be tomorrow already."""
    return max((today - day).days, 0) if day and (today - day).days >= -1 else None
