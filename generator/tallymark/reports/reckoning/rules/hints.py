"""Inferred edges and near misses. They point a person somewhere, and never change a class."""

import re

from tallymark.reports.reckoning.model.row import Edge, NearMiss, Row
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


def add_hints(subjects: Subjects) -> None:
    """Runs after the rows are judged, so it cannot sway them."""
    _hint_by_surface(subjects)
    seekers = [
        subject
        for subject in subjects.of("brief", "defect")
        if not subject.row.closed and subject.row.class_ in ("unjoined", "unbuilt", "broken")
    ]
    if not seekers:
        return
    index, targets = _index(subjects)
    for seeker in seekers:
        nearest = _nearest(seeker, index, targets)
        seeker.row.edges += tuple(
            Edge(to=target.row.id, provenance="inferred", basis=f"shared words ({score:.2f})")
            for score, target in nearest
            if score >= LEAST_LIKENESS and all(e.to != target.row.id for e in seeker.row.edges)
        )
        if seeker.row.class_ == "unjoined":
            seeker.row.near_misses = tuple(
                _near_miss(seeker.row, target, score) for score, target in nearest
            )


def _words(text: str) -> Words:
    found = (word.lower() for word in _WORD.findall(text))
    return frozenset(stem(word) for word in found if word not in _COMMON)


def _index(subjects: Subjects) -> tuple[WordIndex, list[Subject]]:
    """Promises come first, and of a test's parametrisations only the first."""
    index, targets, seen = WordIndex(), [], set()
    for entity in ("requirement", "defect", "case"):
        for subject in subjects.of(entity):
            row = subject.row
            title = row.title.partition("[")[0] if subject.origin == "results" else row.title
            key = (row.suite or row.id, title)
            if not subject.issue and key not in seen:
                seen.add(key)
                index.add(_words(title or row.title))
                targets.append(subject)
    return index, targets


def _nearest(
    seeker: Subject, index: WordIndex, targets: list[Subject]
) -> list[tuple[float, Subject]]:
    title = _words(seeker.row.title)
    opening = title | _words(seeker.text[:_OPENING])
    scored = sorted(
        (-max(jaccard(title, index.sets[at]), jaccard(opening, index.sets[at])), at)
        for at in {*index.candidates(title), *index.candidates(opening)}
        if targets[at] is not seeker
    )
    return [(-score, targets[at]) for score, at in scored[:MOST_HINTS]]


def _near_miss(seeker: Row, target: Subject, score: float) -> NearMiss:
    to, score = target.row.id, round(score, 2)
    if target.origin != "results":
        return NearMiss(to=to, score=score, line=f"Covers {to}.", add_to="the brief")
    # Without its parameters, so that one passing value cannot speak for the rest.
    if _CITABLE_TEST.fullmatch(test := to.partition("[")[0]):
        return NearMiss(to=to, score=score, line=f"Tested by `{test}`.", add_to="the brief")
    return NearMiss(to=to, score=score, line=f"[{seeker.id}]", add_to="the test's name")


def _hint_by_surface(subjects: Subjects) -> None:
    for surface in subjects.of("surface"):
        cases = surface.tied("case")[:MOST_HINTS]
        basis = f"shared surface ({surface.row.id})"
        for promise in surface.tied("brief", "requirement"):
            known = {edge.to for edge in promise.row.edges}
            promise.row.edges += tuple(
                Edge(to=case.row.id, provenance="inferred", basis=basis)
                for case in cases
                if case.row.id not in known
            )
