"""TestNG's `testng-results.xml`."""

import re
from collections import defaultdict
from dataclasses import replace
from xml.etree.ElementTree import Element

from tallymark.readers.results.messages import failure_message
from tallymark.readers.results.report import (
    Outcome,
    ParsedResults,
    last_attempt,
    latest_time,
    seconds_of,
    status_of,
)
from tallymark.readers.results.stream import ResultFile
from tallymark.readers.results.xml_events import events

# Each attempt may be given a new object, which Java prints with its address.
_IDENTITY = re.compile(r"@[0-9a-f]{4,8}\b")


def recognises(file: ResultFile) -> bool:
    return file.root == "testng-results"


def read(file: ResultFile) -> ParsedResults:
    outcomes: list[Outcome] = []
    stamps = []
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for starts, element, parents in events(file):
        if starts or not parents:
            continue
        if element.tag == "method" and parents[-1].tag == "group":
            method = element.get("class", ""), element.get("name", "")
            groups[method].append(parents[-1].get("name", ""))
        elif element.tag == "class":
            for outcome in _outcomes(element, parents[-1].get("name", "")):
                outcome.tags = tuple(groups.get((outcome.suite, outcome.name), ()))
                outcomes.append(outcome)
            parents[-1].remove(element)
        elif element.tag == "suite":
            stamps.append(element.get("finished-at", "").replace(" UTC", "Z").partition(" ")[0])
    return ParsedResults("testng", outcomes, latest_time(stamps))


def _outcomes(class_: Element, test_name: str) -> list[Outcome]:
    """Set-up and tear-down methods are no tests. One that failed is the reason of the tests that
    it stopped, or else a failure of the class."""
    runs: list[list[Outcome]] = []
    retried: dict[tuple[str, str], list[Outcome]] = {}
    faults = []
    for method in class_.iterfind("test-method"):
        outcome = _outcome(method, class_.get("name", ""), test_name)
        if method.get("is-config") == "true":
            faults += [outcome] if outcome.status == "fail" else []
            continue
        key = outcome.name, outcome.context
        attempts = retried.pop(key, [])
        if not attempts:
            runs.append(attempts)
        attempts.append(outcome)
        if method.get("retried") == "true":  # Written as a skip.
            outcome.status, retried[key] = "fail", attempts
    outcomes = list(map(last_attempt, runs))
    stopped = [outcome for outcome in outcomes if outcome.status == "blocked"]
    if faults and not stopped:
        return [*outcomes, replace(faults[0], name="", seconds=None)]
    for outcome in stopped if faults else ():
        outcome.reason, outcome.errored = outcome.reason or faults[0].reason, True
    return outcomes


def _outcome(method: Element, class_name: str, test_name: str) -> Outcome:
    status = status_of(method.get("status", ""))
    thrown = method.find("exception")
    reason = ""
    if thrown is not None and status != "pass":
        reason = failure_message(thrown.findtext("message"), thrown.get("class"))
    parameters = "".join(each.text or "" for each in method.iterfind("params/param/value"))
    return Outcome(
        class_name,
        method.get("name") or "(no name)",
        status,
        reason,
        context=f"{test_name} {_IDENTITY.sub('', parameters)}",
        seconds=seconds_of(method.get("duration-ms"), per_second=1000),
        variant=test_name,
    )
