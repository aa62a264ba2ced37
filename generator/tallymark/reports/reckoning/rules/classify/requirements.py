"""A requirement is as good as the cases that are cited for it."""

from tallymark.core.wording import listed
from tallymark.reports.reckoning.rules.classify.cases import RUN_AGAIN
from tallymark.reports.reckoning.rules.classify.judgement import (
    among,
    named,
    set_aside,
    unknown_word,
)
from tallymark.reports.reckoning.rules.subjects import Judgement, Subject
from tallymark.reports.reckoning.rules.vocabulary import CAMPAIGN_REQUIREMENT, DOCUMENT


def judge_requirement(subject: Subject) -> Judgement:
    cases = subject.tied("case")
    if subject.origin == "campaign":
        return _from_a_campaign(subject, cases)
    if failing := among(cases, "broken"):
        if DOCUMENT.read(subject.claim).meaning == "done":
            return conflict(subject, failing)
        return Judgement("broken", f"Fails in {named(failing)}.", f"Make {named(failing)} pass.")
    passing = among(cases, "verified-done")
    if not passing or among(cases, "unmeasured"):
        return _unproved(subject, cases)
    if unrun := _unrun(subject):
        why = f"It also cites a test that is in no results: {listed(unrun, 2)}."
        return Judgement("unmeasured", why, "Run that test, or correct the citation.")
    return _proved(passing)


def conflict(subject: Subject, failing: list[Subject]) -> Judgement:
    return Judgement(
        "undecided",
        f"It is marked “{subject.claim or 'closed'}”, but is broken in {named(failing)}.",
        "Decide which is right: take back the claim, or correct the check.",
    )


def _from_a_campaign(subject: Subject, cases: list[Subject]) -> Judgement:
    meaning = CAMPAIGN_REQUIREMENT.read(subject.claim).meaning
    failing, passing = among(cases, "broken"), among(cases, "verified-done")
    if meaning is None:
        return unknown_word(subject, "unmeasured", "Record how it was observed.")
    if meaning == "retired":
        return set_aside("Set aside in the campaign", subject.reason or subject.claim)
    if meaning == "disputed":
        why = f"The campaign found it “{subject.claim}”."
        return Judgement("undecided", why, "Decide whether the promise or the product changes.")
    if meaning == "observed" and failing:
        return conflict(subject, failing)
    if meaning == "observed" and passing:
        return _proved(passing)
    marked = f"It is marked “{subject.claim or 'unknown'}”"
    if failing:
        why = f"{marked}, and fails in {named(failing)}."
        return Judgement("unmeasured", why, "Make its cases pass, and record it as observed.")
    if passing:
        why = f"{marked}, though it passes in {named(passing)}."
        return Judgement("unmeasured", why, "If that shows it working, record it as observed.")
    unproved = _unproved(subject, cases)
    return unproved._replace(why=f"{marked}. {unproved.why}")


def _proved(passing: list[Subject]) -> Judgement:
    return Judgement("verified-done", f"Proved by {named(passing)}.")


def _unproved(subject: Subject, cases: list[Subject]) -> Judgement:
    if silent := among(cases, "unmeasured"):
        if lacking := [case for case in silent if not case.is_stale_pass]:
            why = f"No verdict from {named(lacking)}."
            return Judgement("unmeasured", why, lacking[0].judgement.remedy)
        return Judgement("unmeasured", f"Only stale results pass {named(silent)}.", RUN_AGAIN)
    if unrun := _unrun(subject):
        why = f"It is tied to a test that is in no results: {listed(unrun, 2)}."
        return Judgement("unmeasured", why, "Run that test, or correct the citation.")
    why = f"Every test of it is waived: {named(cases)}." if cases else "No tie to a test was found."
    return Judgement(
        "unmeasured",
        why,
        "Tie a test to it (tallymark ties), write one, or waive it.",
        untied=not cases,
    )


def _unrun(subject: Subject) -> list[str]:
    return [name for name in subject.links.absent if "::" in name]
