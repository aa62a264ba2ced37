"""The class of a case follows from its status."""

from functools import lru_cache

from tallymark.core.wording import listed
from tallymark.evidence.cases import Status
from tallymark.reports.reckoning.model.row import Class
from tallymark.reports.reckoning.rules.classify.judgement import (
    Judgement,
    sentence,
    set_aside,
    unknown_word,
)
from tallymark.reports.reckoning.rules.reasons import missing_module
from tallymark.reports.reckoning.rules.subjects import Subject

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
    row = subject.row
    if row.unclassified:
        return Judgement("unmeasured", unknown_word(subject), "Record a pass, a fail or a reason.")
    files = subject.files or (row.path,)
    if row.results:
        files = tuple(each.file for each in row.results if each.status == row.status) or files
    return _judged(row.status or "open", row.reason, files)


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
