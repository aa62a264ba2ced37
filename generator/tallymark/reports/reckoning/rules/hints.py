"""Inferred edges and near misses. They point a person somewhere, and never change a class."""

import re
from collections import defaultdict
from typing import NamedTuple

from tallymark.reports.reckoning.model.row import Edge, NearMiss
from tallymark.reports.reckoning.rules.similarity import WordIndex, Words, jaccard, stem
from tallymark.reports.reckoning.rules.subjects import Subject, Subjects

LEAST_LIKENESS = 0.18
MOST_HINTS = 3

_OPENING = 400  # Characters of a brief. Further on, it strays from its subject.
_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[^\W\d_][^\W\d_A-Z]+")
# A document cannot cite a test whose name is a sentence, so that test must cite it.
_CITABLE_TEST = re.compile(r"[\w./-]++(?<=[A-Za-z])(?:::[\w/]++)++")
_COMMON = frozenset(
    """
    a about add after all also an and any are as at be been but by can case cases do does for from
    has have how if in into is it its may must new no not of on or our req shall should so status
    test tests than that the their then there these they this to under was we what when which will
    with without would you
    """.split()  # noqa: SIM905
)


class Hints(NamedTuple):
    edges: tuple[Edge, ...] = ()
    near_misses: tuple[NearMiss, ...] = ()


def find_hints(subjects: Subjects) -> dict[str, Hints]:
    """By id. It runs after the subjects are judged, so it cannot sway them."""
    edges = _by_surface(subjects)
    misses = {}
    seekers = [
        subject
        for subject in subjects.of("brief", "defect")
        if not subject.judgement.closed and subject.class_ in ("unjoined", "unbuilt", "broken")
    ]
    index, targets = _index(subjects) if seekers else (WordIndex(), [])
    for seeker in seekers:
        nearest = _nearest(seeker, index, targets)
        for score, target in nearest:
            if score >= LEAST_LIKENESS and target not in seeker.links.ties:
                edges[seeker.id].setdefault(target.id, f"shared words ({score:.2f})")
        if seeker.class_ == "unjoined":
            misses[seeker.id] = tuple(_near_miss(seeker, it, score) for score, it in nearest)
    return {
        row_id: Hints(
            tuple(Edge(to=to, provenance="inferred", basis=it) for to, it in edges[row_id].items()),
            misses.get(row_id, ()),
        )
        for row_id in {*edges, *misses}
    }


def _words(text: str) -> Words:
    found = (word.lower() for word in _WORD.findall(text))
    return frozenset(stem(word) for word in found if word not in _COMMON)


def _index(subjects: Subjects) -> tuple[WordIndex, list[Subject]]:
    """Promises come first, and of a test's parametrisations only the first."""
    index, targets, seen = WordIndex(), [], set()
    for entity in ("requirement", "defect", "case"):
        for subject in subjects.of(entity):
            title = (
                subject.title.partition("[")[0] if subject.origin == "results" else subject.title
            )
            key = (subject.suite or subject.id, title)
            if not subject.issue and key not in seen:
                seen.add(key)
                index.add(_words(title or subject.title))
                targets.append(subject)
    return index, targets


def _nearest(
    seeker: Subject, index: WordIndex, targets: list[Subject]
) -> list[tuple[float, Subject]]:
    title = _words(seeker.title)
    opening = title | _words(seeker.text[:_OPENING])
    scored = sorted(
        (-max(jaccard(title, index.sets[at]), jaccard(opening, index.sets[at])), at)
        for at in {*index.candidates(title), *index.candidates(opening)}
        if targets[at] is not seeker
    )
    return [(-score, targets[at]) for score, at in scored[:MOST_HINTS]]


def _near_miss(seeker: Subject, target: Subject, score: float) -> NearMiss:
    to, score = target.id, round(score, 2)
    if target.origin != "results":
        return NearMiss(to=to, score=score, line=f"Covers {to}.", add_to="the brief")
    # Without its parameters, so that one passing value cannot speak for the rest.
    if _CITABLE_TEST.fullmatch(test := to.partition("[")[0]):
        return NearMiss(to=to, score=score, line=f"Tested by `{test}`.", add_to="the brief")
    return NearMiss(to=to, score=score, line=f"[{seeker.id}]", add_to="the test's name")


def _by_surface(subjects: Subjects) -> defaultdict[str, dict[str, str]]:
    """For each promise, the basis of its hint to each case."""
    edges: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for surface in subjects.of("surface"):
        for promise in surface.tied("brief", "requirement"):
            for case in surface.tied("case")[:MOST_HINTS]:
                if case not in promise.links.ties:
                    edges[promise.id].setdefault(case.id, f"shared surface ({surface.id})")
    return edges
