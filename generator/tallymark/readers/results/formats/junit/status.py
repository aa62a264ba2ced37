"""What a JUnit `testcase` says became of its test, in each runner's dialect."""

import re
from xml.etree.ElementTree import Element

from tallymark.evidence.cases import Status
from tallymark.readers.results.messages import failure_message, skip_reason, tail, uncoloured
from tallymark.readers.results.report import status_of

Verdict = tuple[Status, str]

_RERUNS = ("flakyFailure", "flakyError", "rerunFailure", "rerunError", "rerun")
_PYTEST_SETUP = ("failed on setup with", "test setup failure", "collection failure")
_GO_BUILD = re.compile(r"\[(?:build|setup) failed\]")
# For a module that is skipped whole, pytest prints the tuple (file, line, reason).
_PYTEST_TUPLE = re.compile(r"""\(['"].{1,1000}?['"], \d+, (['"])(.*)\1\)""", re.S)


def verdict_of(case: Element) -> Verdict:
    word = case.get("status")
    said = status_of(word) if word else "pass"
    if result := case.get("result"):  # GoogleTest: `status="notrun" result="suppressed"`.
        said = said if status_of(result) == "pass" else status_of(result)
    verdict = _verdict_of_children(case, said) if len(case) else None
    if verdict:
        return verdict
    return said, f"the status is {word or result}" if said == "inconclusive" else ""


def as_annotated(verdict: Verdict, annotations: dict[str, str]) -> Verdict:
    """Playwright writes `test.fail()` and the reason of a skip as properties."""
    status, reason = verdict
    if status == "pass" and "fail" in annotations:
        return "known-fail", annotations["fail"]
    if status == "blocked" and not reason:
        return status, annotations.get("skip") or annotations.get("fixme", "")
    return verdict


def is_teardown_error(case: Element) -> bool:
    error = case.find("error")
    message = "" if error is None else error.get("message", "")
    return message.startswith(("failed on teardown with", "test teardown failure"))


def verdict_of_failure(failure: Element, name: str = "") -> Verdict:
    message, text = failure.get("message", ""), failure.text or ""
    if message.startswith(_PYTEST_SETUP):
        return "blocked", _setup_fault(message, text)
    reason = failure_message(message, text, failure.get("type"))
    if failure.get("type") == "cancelledByParent":
        return "inconclusive", reason
    if name == "TestMain" and _GO_BUILD.search(text):
        return "blocked", reason
    return "fail", reason


def verdict_of_skip(skip: Element) -> Verdict:
    kind, message, text = skip.get("type", "").lower(), skip.get("message", ""), skip.text or ""
    if "xfail" in kind or message == "expected test failure":
        if message.startswith("[NOTRUN]"):
            return "open", skip_reason(message.removeprefix("[NOTRUN]"))
        return "known-fail", skip_reason(message, text)
    if found := _PYTEST_TUPLE.fullmatch(text.strip()[:4000]):
        text = found[2].replace("\\n", " ").replace("\\'", "'")
    reason = skip_reason(message, text)
    return "unoracled" if kind in ("todo", "pending") else "blocked", reason


def _verdict_of_children(case: Element, said: Status) -> Verdict | None:
    skip = case.find("skipped")
    skipped = None if skip is None else verdict_of_skip(skip)
    for tag in ("failure", "error"):
        if (failure := case.find(tag)) is not None:
            if skipped and skipped[0] == "unoracled":
                return "known-fail", skipped[1]
            return verdict_of_failure(failure, case.get("name", ""))
    if skipped:
        return (said, skipped[1]) if said in ("unoracled", "fail") else skipped
    for child in case:
        if child.tag in _RERUNS and said == "pass":
            return "flaky", failure_message(child.get("message"), child.text)
    return None


def _setup_fault(message: str, text: str) -> str:
    if '"' in message:
        return failure_message(message.partition('"')[2].removesuffix('"'))
    # pytest marks the lines of the exception with an E. The last run of them is the cause.
    lines = uncoloured(tail(text)).split("\n")
    marked = [line[1:].strip() for line in lines if line.startswith("E  ")]
    raised = [line for line in marked if re.match(r"[\w.]+(?:Error|Exception)\b", line)]
    return failure_message(*raised[-1:], *marked[:1], text, message)
