"""The five figures that say how much of the project the evidence speaks for."""

from tallymark.reports.reckoning.model.ledger import Denominator, Denominators
from tallymark.reports.reckoning.model.row import VERDICTS
from tallymark.reports.reckoning.rules.classify.briefs import evidence_of
from tallymark.reports.reckoning.rules.classify.surfaces import suites_as_surfaces
from tallymark.reports.reckoning.rules.subjects import Subjects


def percent(n: int, of: int) -> float:
    """To one decimal, and 100 only when it is all."""
    return min(round(100 * n / of, 1), 100.0 if n == of else 99.9)


def find_denominators(subjects: Subjects) -> Denominators:
    cases = subjects.of("case")
    requirements = subjects.of("requirement")
    surfaces = [subject.class_ not in ("unnamed", "waived") for subject in subjects.of("surface")]
    return Denominators(
        cases_adjudicated=_share([case.status in VERDICTS for case in cases]),
        decisions_taken=_share([case.class_ == "waived" for case in cases]),
        requirements_observed=_share([it.class_ == "verified-done" for it in requirements]),
        surfaces_spoken_for=_share(list(suites_as_surfaces(subjects).values()) or surfaces),
        briefs_joined=_share([bool(evidence_of(brief)) for brief in subjects.of("brief")]),
    )


def _share(answers: list[bool]) -> Denominator:
    n, of = sum(answers), len(answers)
    return Denominator(n=n, of=of, pct=percent(n, of) if of else None)
