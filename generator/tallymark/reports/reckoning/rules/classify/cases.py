"""The class of a case follows from its status."""

from functools import lru_cache

from tallymark.core.wording import listed
from tallymark.evidence.cases import Case, Status
from tallymark.reports.reckoning.model.row import Class
from tallymark.reports.reckoning.rules.classify.judgement import (
    sentence,
    set_aside,
    unknown_word,
)
from tallymark.reports.reckoning.rules.reasons import missing_module
from tallymark.reports.reckoning.rules.subjects import Judgement, Subject
from tallymark.reports.reckoning.rules.vocabulary import CAMPAIGN_CASE

RUN_AGAIN = "Run the tests again."
BRING_BACK = 'Bring the test back, or say why it may go: tallymark reckon --accept "REASON".'

_BY_STATUS: dict[Status, tuple[Class, str, str]] = {
    "pass": ("verified-done", "Passed", "None needed."),
    "fail": ("broken", "Failed", "Fix the product, or the test if it asks for the wrong thing."),
    "known-fail": ("broken", "Failed as expected", "Fix the known fault, or waive it."),
    "blocked": ("unmeasured", "Did not run", "Provide what the test needs to run, or waive it."),
    "flaky": (
        "unmeasured",
        "Failed, then passed on a rerun",
        "Find what varies between runs, so that one run gives the answer.",
    ),
    "inconclusive": ("unmeasured", "Ended with no answer", "Make the test's answer readable."),
    "unoracled": ("unmeasured", "Has no pass condition", "Have someone say what a pass is."),
    "open": ("unmeasured", "Was never run", "Run the test."),
}


def judge_case(subject: Subject) -> Judgement:
    case, status = subject.case, subject.status or "open"
    if case is None:
        if CAMPAIGN_CASE.read(subject.claim).meaning is None:
            return unknown_word(subject, "unmeasured", "Record a pass, a fail or a reason.")
        return _judged(status, subject.reason, (subject.path,))
    if case.absence:
        return _absent(case, subject.reason)
    if case.flipped:
        why = "Changed between passing and failing, twice or more, on the same code."
        return Judgement("unmeasured", why, _BY_STATUS["flaky"][2])
    files = case.files
    if len(files) > 1:
        files = tuple(each.file for each in case.results if each.status == status) or files
    judgement = _judged(status, subject.reason, files)
    if not case.stale:
        return judgement
    remedy = RUN_AGAIN if status == "pass" else judgement.remedy
    return judgement._replace(why=f"{judgement.why} That result is stale.", remedy=remedy)


def _absent(case: Case, reason: str) -> Judgement:
    last = case.last_status and _BY_STATUS.get(case.last_status)
    before = f" {sentence(f'Last time: {last[1].lower()}', reason)}" if last else ""
    if case.absence == "vanished":
        return Judgement("unmeasured", f"The test is gone.{before}", BRING_BACK)
    if case.status == "blocked":
        why = sentence("No result names it, and its source skips it", reason)
        return Judgement("unmeasured", why, "Take the skip away and run it, or waive it.")
    return Judgement("unmeasured", f"No result names it.{before}", "Run the test.")


# Thousands of cases share one judgement, and so they share its text.
@lru_cache(maxsize=1024)
def _judged(status: Status, reason: str, files: tuple[str, ...]) -> Judgement:
    where = listed(files, 2)
    if status == "waived":
        return set_aside(f"Set aside in {where}", reason or "marked as waived")
    class_, happened, remedy = _BY_STATUS[status]
    if status == "blocked" and (module := missing_module(reason)) and "." not in module:
        remedy = f"Install {module} where the tests run, or waive what needs it."
    elif status == "blocked" and not reason:
        remedy = "Say why the test is skipped, and then provide what it needs or waive it."
    return Judgement(class_, sentence(f"{happened} in {where}", reason), remedy)
