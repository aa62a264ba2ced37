"""JUnit XML, in the dialects of pytest, Jest, Vitest, Mocha, Node, Surefire, Go and the rest."""

import re
from xml.etree.ElementTree import Element

from tallymark.core.wording import counted
from tallymark.readers.results import names
from tallymark.readers.results.formats.junit.headers import Listed, count, unlisted
from tallymark.readers.results.formats.junit.naming import place_and_name
from tallymark.readers.results.formats.junit.status import (
    as_annotated,
    is_teardown_error,
    verdict_of,
    verdict_of_failure,
    verdict_of_skip,
)
from tallymark.readers.results.formats.junit.suite import (
    Suite,
    mark_todos,
    opened,
    without_attempts,
)
from tallymark.readers.results.report import (
    CITING_PROPERTIES,
    Outcome,
    ParsedResults,
    declared_by,
    latest_time,
    seconds_of,
)
from tallymark.readers.results.stream import ResultFile
from tallymark.readers.results.xml_events import events

ROOTS = ("testsuites", "testsuite")

_COMMIT_KEY = re.compile(
    r"(?:(?:git|github|ci|vcs)\W?_?)?(?:commit|sha|revision)(?:.(?:id|sha|hash))?"
)
_FAULTS = ("error", "failure")
_SCRIPTS = ("js", "jsx", "ts", "tsx")
_HIDDEN_TODOS = "Among its passes, {} had no body (`it.todo`). jest-junit does not say which."


def recognises(file: ResultFile) -> bool:
    # Of expected XML with no root at all, this reader will say what is wrong.
    return file.root in ROOTS or (file.root == "" and file.expected)


def read(file: ResultFile) -> ParsedResults:
    outcomes: list[Outcome] = []
    suites = [Suite()]
    stamps: set[str] = set()
    commit, hidden_todos, interrupted = None, 0, ""
    for starts, element, parents in events(file):
        tag = element.tag
        if starts:
            if tag in ROOTS:
                suites.append(opened(element, suites[-1]))
                stamps.add(element.get("timestamp", ""))
            continue
        if tag == "testcase":
            interrupted = _interruption(element, suites[-1]) or interrupted
            _add_case(element, suites[-1])
        elif tag in ROOTS:
            hidden_todos += mark_todos(element, suites[-1])
            outcomes += _closed(element, suites.pop(), suites[-1], parents)
        elif not parents or parents[-1].tag not in ROOTS:
            continue
        elif tag == "properties":
            commit = _apply_properties(element, suites[-1]) or commit
        elif tag in ("error", "failure", "skipped"):
            suites[-1].outcomes.append(_outcome_of_suite(element, suites[-1]))
            suites[-1].listed.add(Listed(1, tag == "skipped", tag != "skipped"))
        if parents and parents[-1].tag in ROOTS:
            del parents[-1][:]
    notes = (_HIDDEN_TODOS.format(counted(hidden_todos, "test")),) if hidden_todos else ()
    return ParsedResults("junit", outcomes, latest_time(sorted(stamps)), commit, notes, interrupted)


def _interruption(case: Element, suite: Suite) -> str:
    """pytest leaves the test that it was stopped in with no name, and gives a crash of its own
    the name `internal`."""
    if suite.runner != "pytest":
        return ""
    if case.get("name") == "internal" and case.get("classname") == "pytest":
        return "pytest crashed"
    return "" if "name" in case.attrib else "the run was interrupted"


def _closed(header: Element, suite: Suite, around: Suite, parents: list[Element]) -> list[Outcome]:
    skips = any((count(parent, "skipped") or 0) > around.listed.skips for parent in parents[-1:])
    hidden = unlisted(header, suite.listed, _place(suite), skips=skips and suite.runner != "pytest")
    around.listed.add(suite.listed)
    return without_attempts(header, suite) + hidden


def _place(suite: Suite) -> str:
    return names.portable(suite.file) or names.joined(*suite.path)


def _properties(element: Element) -> list[tuple[str, str]]:
    return [
        (each.get("name", ""), (each.get("value") or each.text or "").strip())
        for each in element.iter("property")
    ]


def _apply_properties(element: Element, suite: Suite) -> str | None:
    """Gives the commit, if a property names it."""
    commit = None
    properties = _properties(element)
    suite.declared += declared_by(properties)
    for name, value in properties:
        if name == "go.version":
            suite.runner = "go"
        elif _COMMIT_KEY.fullmatch(name.lower()):
            commit = value
    return commit


def _outcome_of_suite(element: Element, suite: Suite) -> Outcome:
    judge = verdict_of_skip if element.tag == "skipped" else verdict_of_failure
    return Outcome(_place(suite), "", *judge(element), suite.declared)


def _add_case(case: Element, suite: Suite) -> None:
    status, reason = verdict_of(case)
    suite.listed.tests += 1
    if status != "pass":
        is_skip = case.find("skipped") is not None
        suite.listed.skips += is_skip
        suite.listed.has_fault |= (
            not is_skip or status != "blocked" or len(case.findall("error")) > 0
        )
    elif suite.runner == "pytest" and "name" not in case.attrib:
        return
    place, name = place_and_name(case, suite, failed=status in ("fail", "blocked"))
    seconds = seconds_of(case.get("time"))
    outcome = Outcome(
        place, name, status, reason, suite.declared, (), suite.context, seconds, suite.host
    )
    if len(case) or not CITING_PROPERTIES.isdisjoint(case.attrib):
        outcome.errored = status == "blocked" and any(it.tag in _FAULTS for it in case)
        suite.has_teardown_error |= is_teardown_error(case)
        annotations = _properties(case)
        if suite.file.endswith(_SCRIPTS):
            outcome.status, outcome.reason = as_annotated((status, reason), dict(annotations))
        properties = [*case.items(), *annotations]
        outcome.declared += declared_by(properties)
        outcome.tags = tuple(value for key, value in properties if key in ("tag", "tags"))
    if suite.runner == "jest" and status == "pass" and case.get("time") == "0":
        suite.instant_passes.append(outcome)
    suite.outcomes.append(outcome)
