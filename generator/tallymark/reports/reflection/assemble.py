"""Puts the categories together into one reflection."""

import datetime as dt
from collections.abc import Iterator

from tallymark.core.record import Stamp, anchor
from tallymark.git.run import GitError
from tallymark.reports.reflection.model.record import (
    Finding,
    Heading,
    Parts,
    Reflection,
    Refusal,
    Scope,
)
from tallymark.reports.reflection.sections.evidence import RECENT_DAYS, Evidence
from tallymark.reports.reflection.sections.section import UNREADABLE, Category, Fact, Section
from tallymark.reports.reflection.sections.table import CATEGORIES


def assemble(stamp: Stamp, scope: Scope, found: Evidence) -> Reflection:
    sections = {category.name: _counted(category, found) for category in CATEGORIES}
    parts = Parts()
    for section in sections.values():
        parts.update(section.parts)
    refusals = [
        Refusal(category=name, reason=section.refusal, unreadable=section.refusal == UNREADABLE)
        for name, section in sections.items()
        if section.refusal
    ]
    weighed = [pair for name, s in sections.items() for pair in _weighed(name, s, found.date)]
    return Reflection(
        **stamp,
        **parts,
        scope=scope,
        categories=[Heading(name=c.name, title=c.heading, counts=c.counts) for c in CATEGORIES],
        counts={n: sections[c.name].counts.get(n) for c in CATEGORIES for n in c.counts},
        reproduce={n: command for s in sections.values() for n, command in s.reproduce.items()},
        findings=[finding for _, finding in sorted(weighed, key=lambda pair: -pair[0])],
        refused=[refusal.category for refusal in refusals],
        refusals=refusals,
    )


def _counted(category: Category, found: Evidence) -> Section:
    try:
        return category.section(found)
    except GitError:
        return Section(refusal=UNREADABLE)


def _weighed(category: str, section: Section, today: dt.date) -> Iterator[tuple[float, Finding]]:
    """Each further finding of a category weighs half as much, so that none fills a summary."""
    facts = sorted(section.findings, key=lambda fact: -_weight(fact, today))
    for place, fact in enumerate(facts):
        is_words = fact.title.replace(" ", "").isalpha()
        key = fact.title.upper().replace(" ", "-") if is_words else fact.title
        yield (
            _weight(fact, today) * 0.5**place,
            Finding(
                category=category, title=fact.title, text=fact.text, anchor=anchor("finding", key)
            ),
        )


def _weight(fact: Fact, today: dt.date) -> float:
    """Its size, halved for each `RECENT_DAYS` of its age. With no day, it is decades old."""
    age = max((today - (fact.day or dt.date(1970, 1, 1))).days, 0)
    return float(fact.size * 0.5 ** (age / RECENT_DAYS))
