"""A defect in a campaign's inventory is what its status says, unless a case says otherwise."""

from tallymark.reports.reckoning.rules.classify.judgement import (
    among,
    set_aside,
    unknown_word,
)
from tallymark.reports.reckoning.rules.classify.requirements import conflict
from tallymark.reports.reckoning.rules.subjects import Judgement, Subject
from tallymark.reports.reckoning.rules.vocabulary import DEFECT, NOT_REMEASURED

FIX_IT = "Fix it, with a test that cites it."


def judge_defect(subject: Subject) -> Judgement:
    claim, unverified = DEFECT.read(subject.claim), NOT_REMEASURED.search(subject.claim)
    marked = f"It is marked “{subject.claim}” in {subject.path}."
    if claim.meaning is None and not (claim.hedged and unverified):
        return unknown_word(subject, "broken", "Say whether it is open or fixed.")
    if claim.meaning == "open":
        return Judgement("broken", marked if subject.claim else "It has no status.", FIX_IT)
    if claim.meaning == "set aside":
        return set_aside(f"Set aside in {subject.path}", subject.claim)
    if failing := among(subject.tied("case"), "broken"):
        return conflict(subject, failing)._replace(closed=True)
    if unverified:
        return Judgement(
            "unmeasured", marked, "Measure it again, with a case that cites it.", closed=True
        )
    return Judgement("verified-done", marked, closed=True)
