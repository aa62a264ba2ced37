"""Finds the untied promises and their likeliest tests."""

from collections.abc import Iterator

from tallymark.evidence.inputs import Inputs
from tallymark.evidence.specs import Requirement
from tallymark.project.session import Session
from tallymark.readers.source.index import read_bodies
from tallymark.reports.reckoning.rules.assemble import Terms, assemble
from tallymark.reports.reckoning.schedule.tiers import DEFAULT_TIERS
from tallymark.reports.reckoning.ties.ranking import Candidate, Ranking

MOST_CANDIDATES = 3

Suggestions = Iterator[tuple[Requirement, list[Candidate]]]


def suggest(session: Session, inputs: Inputs, under: str = "") -> Suggestions:
    """Each untied promise whose path holds `under`, in the order of its document."""
    terms = Terms("", session.settings.ticket_finder(), DEFAULT_TIERS, session.settings.slots)
    rows = assemble(inputs, session.stamp(), terms).rows
    untied = {row.id for row in rows if row.untied and under in row.path}
    if untied:
        # A tie to a test that checks nothing could prove nothing.
        tests = (test for test in inputs.source.tests() if not test.hollow)
        ranking = Ranking(read_bodies(session.tree, tests))
        for promise in (each for each in inputs.requirements if each.id in untied):
            yield promise, ranking.likeliest(promise, MOST_CANDIDATES)
