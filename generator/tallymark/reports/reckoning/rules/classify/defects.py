"""A defect in a campaign's inventory is what its status says, unless a case says otherwise."""

from tallymark.reports.reckoning.rules.classify.judgement import (
    Judgement,
    among,
    set_aside,
    unknown_word,
)
from tallymark.reports.reckoning.rules.classify.requirements import conflict
from tallymark.reports.reckoning.rules.subjects import Subject
from tallymark.reports.reckoning.rules.vocabulary import DEFECT, NOT_REMEASURED

FIX_IT = "Fix it, with a test that cites it."


def judge_defect(subject: Subject) -> Judgement:
    row = subject.row
    claim, unverified = DEFECT.read(row.claim), NOT_REMEASURED.search(row.claim)
    marked = f"It is marked “{row.claim}” in {row.path}."
    if claim.meaning is None and not (claim.hedged and unverified):
        row.unclassified = True
        return Judgement("broken", unknown_word(subject), "Say whether it is open or fixed.")
    if claim.meaning == "open":
        return Judgement("broken", marked if row.claim else "It has no status.", FIX_IT)
    if claim.meaning == "set aside":
        return set_aside(f"Set aside in {row.path}", row.claim)
    row.closed = True
    if failing := among(subject.tied("case"), "broken"):
        return conflict(subject, failing)
    if unverified:
        return Judgement("unmeasured", marked, "Measure it again, with a case that cites it.")
    return Judgement("verified-done", marked)
