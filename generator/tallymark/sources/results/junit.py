"""JUnit XML, in the dialects of pytest, Jest, Vitest, Mocha, Node, Surefire, Go and the rest."""

import re
from xml.etree.ElementTree import Element

from tallymark.sources.results import names
from tallymark.sources.results.junit_names import place_and_name
from tallymark.sources.results.junit_status import (
    is_teardown_error,
    verdict_of,
    verdict_of_failure,
    verdict_of_skip,
)
from tallymark.sources.results.junit_suite import Suite, mark_todos, opened, without_attempts
from tallymark.sources.results.report import (
    CITING_PROPERTIES,
    Outcome,
    Report,
    declared_by,
    latest_time,
)
from tallymark.sources.results.stream import ResultFile
from tallymark.sources.results.xml_events import events
from tallymark.wording import counted

ROOTS = ("testsuites", "testsuite")

_COMMIT_KEY = re.compile(
    r"(?:(?:git|github|ci|vcs)\W?_?)?(?:commit|sha|revision)(?:.(?:id|sha|hash))?"
)
_HIDDEN_TODOS = "Among its passes, {} had no body (`it.todo`). jest-junit does not say which."


def read(file: ResultFile) -> Report:
    outcomes: list[Outcome] = []
    suites = [Suite()]
    stamps: set[str] = set()
    commit, hidden_todos = None, 0
    for starts, element, parents in events(file):
        tag = element.tag
        if starts:
            if tag in ROOTS:
                suites.append(opened(element, suites[-1]))
                stamps.add(element.get("timestamp", ""))
            continue
        if tag == "testcase":
            _add_case(element, suites[-1])
        elif tag in ROOTS:
            hidden_todos += mark_todos(element, suites[-1])
            outcomes += without_attempts(element, suites.pop())
        elif not parents or parents[-1].tag not in ROOTS:
            continue
        elif tag == "properties":
            commit = _apply_properties(element, suites[-1]) or commit
        elif tag in ("error", "failure", "skipped"):
            suites[-1].outcomes.append(_outcome_of_suite(element, suites[-1]))
        if parents and parents[-1].tag in ROOTS:
            del parents[-1][:]
    notes = (_HIDDEN_TODOS.format(counted(hidden_todos, "test")),) if hidden_todos else ()
    return Report("junit", outcomes, latest_time(sorted(stamps)), commit, notes)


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
    place = names.portable(suite.file) or names.joined(*suite.path)
    return Outcome(place, "", *judge(element), suite.declared)


def _add_case(case: Element, suite: Suite) -> None:
    status, reason = verdict_of(case)
    place, name = place_and_name(case, suite, failed=status in ("fail", "blocked"))
    outcome = Outcome(place, name, status, reason, suite.declared, (), suite.context)
    if len(case) or not CITING_PROPERTIES.isdisjoint(case.attrib):
        suite.has_teardown_error |= is_teardown_error(case)
        properties = [*case.items(), *_properties(case)]
        outcome.declared += declared_by(properties)
        outcome.tags = tuple(value for key, value in properties if key in ("tag", "tags"))
    if suite.runner == "jest" and status == "pass" and case.get("time") == "0":
        suite.instant_passes.append(outcome)
    suite.outcomes.append(outcome)
