"""Finds the untied promises and their likeliest tests."""

from collections.abc import Iterator

from tallymark.evidence.inputs import Inputs
from tallymark.evidence.specs import Requirement
from tallymark.project.session import Session
from tallymark.readers.source.index import read_bodies
from tallymark.reports.reckoning.rules.classify import classify
from tallymark.reports.reckoning.rules.from_inputs import subjects_of
from tallymark.reports.reckoning.rules.join import join
from tallymark.reports.reckoning.rules.subjects import Subjects
from tallymark.reports.reckoning.rules.waivers import Waivers
from tallymark.reports.reckoning.ties.ranking import Candidate, Ranking

MOST_CANDIDATES = 3

Suggestions = Iterator[tuple[Requirement, list[Candidate]]]


def suggest(session: Session, inputs: Inputs, under: str = "") -> Suggestions:
    """Each untied promise whose path holds `under`, in the order of its document."""
    subjects = Subjects(subjects_of(inputs))
    join(subjects, inputs.ties, session.settings.ticket_finder())
    classify(subjects, Waivers(inputs.waivers, session.now.date()))
    promises = subjects.of("requirement")
    untied = {each.id for each in promises if each.judgement.untied and under in each.path}
    if untied:
        # A tie to a test that checks nothing could prove nothing.
        tests = (test for test in inputs.source.tests() if not test.hollow)
        ranking = Ranking(read_bodies(session.tree, tests))
        for promise in (each for each in inputs.requirements if each.id in untied):
            yield promise, ranking.likeliest(promise, MOST_CANDIDATES)
