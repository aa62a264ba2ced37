"""What each category adds to a reflection."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from tallymark.core.record import anchor
from tallymark.core.wording import counted
from tallymark.reports.reflection.model.record import Category, Finding

P = TypeVar("P", covariant=True)

SHALLOW = "the clone is shallow, so its history is cut short"
PARTIAL = "this partial clone lacks the old contents that are needed, and none is downloaded"


@dataclass(frozen=True)
class Section(Generic[P]):
    category: Category
    part: P
    """The category's own part of the record."""
    counts: Mapping[str, int | None] = field(default_factory=dict)
    reproduce: Mapping[str, str] = field(default_factory=dict)
    findings: Sequence[Finding] = ()
    refusal: str | None = None
    """Why the evidence is too thin, where it is."""


def finding(category: Category, title: str, text: str) -> Finding:
    key = title.upper().replace(" ", "-") if title.replace(" ", "").isalpha() else title
    return Finding(category=category, title=title, text=text, anchor=anchor("finding", key))


def some(number: int, singular: str, plural: str) -> str:
    """A number and its verb: `none is`, `1 is`, `2 are`."""
    return counted(number, singular, plural) if number else f"none {singular}"


def days_between(day: dt.date | None, today: dt.date) -> int | None:
    """Not known for a day in the future, though in its own time zone it may be tomorrow already."""
    return max((today - day).days, 0) if day and (today - day).days >= -1 else None
