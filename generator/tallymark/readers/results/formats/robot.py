"""Robot Framework's `output.xml`."""

import re
from xml.etree.ElementTree import Element

from tallymark.evidence.cases import Status
from tallymark.readers.results.messages import failure_message
from tallymark.readers.results.report import (
    Outcome,
    ParsedResults,
    latest_time,
    seconds_of,
    status_of,
)
from tallymark.readers.results.stream import ResultFile
from tallymark.readers.results.xml_events import events

_SET_UP = re.compile(r"(?:Parent suite s|S)etup failed:\s*+")
_EXPECTED = re.compile(r"(?:Failed test skipped|Test failed but).{,200}Original failure:\s*+", re.S)
# `rebot --merge` keeps the earlier attempt in the message.
_FAILED_BEFORE = re.compile(r'Old status:</span> <span class="fail">')


def recognises(file: ResultFile) -> bool:
    # A URDF model of a robot has the same root.
    return file.root == "robot" and "generator=" in file.head


def read(file: ResultFile) -> ParsedResults:
    outcomes: list[Outcome] = []
    stamp, interrupted = "", ""
    for starts, element, parents in events(file):
        if not parents:
            stamp = element.get("generated", "")
        if starts or not parents:
            continue
        if element.tag == "test":
            outcome = _outcome(element, _long_name(parents))
            outcomes.append(outcome)
            interrupted = outcome.reason if outcome.status == "open" else interrupted
        elif element.tag != "kw":
            continue
        elif parents[-1].tag == "suite" and element.get("type", "").upper() == "TEARDOWN":
            # The tests were written before it ran, and Robot fails them when it reads the file.
            for failure in element.iterfind("status[@status='FAIL']"):
                _fail_all(outcomes, _long_name(parents), failure_message(failure.text))
        parents[-1].remove(element)
    return ParsedResults("robot", outcomes, latest_time([stamp]), interrupted=interrupted)


def _long_name(parents: list[Element]) -> str:
    return ".".join(each.get("name", "") for each in parents if each.tag == "suite")


def _fail_all(outcomes: list[Outcome], suite: str, reason: str) -> None:
    for outcome in reversed(outcomes):
        if not f"{outcome.suite}.".startswith(f"{suite}."):
            break
        if outcome.status == "pass":
            outcome.status, outcome.reason = "fail", f"suite teardown failed: {reason}"


def _outcome(test: Element, suite: str) -> Outcome:
    tags = tuple(tag.text or "" for tag in test.iter("tag"))
    status = next(test.iterfind("status"), Element("status"))
    verdict = _verdict(status_of(status.get("status", "")), status.text or "", tags)
    seconds = seconds_of(status.get("elapsed"))
    errored = verdict[0] == "blocked" and status.get("status") == "FAIL"
    name = test.get("name") or "(no name)"
    return Outcome(suite, name, *verdict, tags=tags, seconds=seconds, errored=errored)


def _verdict(status: Status, message: str, tags: tuple[str, ...]) -> tuple[Status, str]:
    if status == "pass":
        return "flaky" if _FAILED_BEFORE.search(message) else "pass", ""
    if "robot:exit" in tags:
        return "open", failure_message(message)
    if found := _SET_UP.match(message):
        return "blocked", failure_message(message[found.end() :])
    if found := _EXPECTED.match(message):
        return "known-fail", failure_message(message[found.end() :])
    return status, failure_message(message)
