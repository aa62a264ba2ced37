"""JUnit XML, in the dialects of pytest, Jest, Vitest, Mocha, Node, Surefire, Go and the rest."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from tallymark.sources.results import names
from tallymark.sources.results.junit_status import (
    is_teardown_error,
    verdict_of,
    verdict_of_failure,
    verdict_of_skip,
)
from tallymark.sources.results.report import (
    CITING_PROPERTIES,
    Outcome,
    Report,
    declared_by,
    last_attempt,
    latest_time,
)
from tallymark.sources.results.stream import ResultFile
from tallymark.sources.results.xml_events import events

ROOTS = ("testsuites", "testsuite")

_COMMIT_KEY = re.compile(
    r"(?:(?:git|github|ci|vcs)\W?_?)?(?:commit|sha|revision)(?:.(?:id|sha|hash))?"
)
# Names that runners give to a case that stands for its whole suite.
_STAND_INS = ("", "initializationError", "classMethod", "TestMain", "[build failed]")
# Names that runners give where they have none.
_NO_NAMES = ("", "test", "undefined", "Root Suite")
_PYTEST_ATTRIBUTES = ["name", "errors", "failures", "skipped", "tests", "time", "timestamp"]


@dataclass
class _Suite:
    """An open `testsuite`, with what it inherits from those around it."""

    path: tuple[str, ...] = ()
    file: str = ""
    context: str = ""
    runner: str = ""
    """`pytest` or `go`, which both write a record for each attempt at a test."""
    declared: tuple[str, ...] = ()
    outcomes: list[Outcome] = field(default_factory=list)
    has_teardown_error: bool = False


def read(file: ResultFile) -> Report:
    outcomes: list[Outcome] = []
    suites = [_Suite()]
    stamps: set[str] = set()
    commit = None
    for starts, element, parents in events(file):
        tag = element.tag
        if starts:
            if tag in ROOTS:
                suites.append(_opened(element, suites[-1]))
                stamps.add(element.get("timestamp", ""))
            continue
        if tag == "testcase":
            _add_case(element, suites[-1])
        elif tag in ROOTS:
            outcomes += _closed(element, suites.pop())
        elif not parents or parents[-1].tag not in ROOTS:
            continue
        elif tag == "properties":
            commit = _apply_properties(element, suites[-1]) or commit
        elif tag in ("error", "failure", "skipped"):
            suites[-1].outcomes.append(_outcome_of_suite(element, suites[-1]))
        if parents and parents[-1].tag in ROOTS:
            del parents[-1][:]
    return Report("junit", outcomes, latest_time(sorted(stamps)), commit)


def _opened(element: Element, around: _Suite) -> _Suite:
    name = element.get("name", "").strip()
    by_pytest = name.startswith("pytest") or list(element.attrib)[:7] == _PYTEST_ATTRIBUTES
    file = element.get("file") or element.get("filepath") or around.file
    path = around.path
    if names.is_source_file(name):
        file, path = name, ()
    elif element.tag == "testsuite" and name not in _NO_NAMES:
        path = (*path, name)
    context = f"{around.context} {name} {element.get('hostname', '')}"
    runner = "pytest" if by_pytest else around.runner
    return _Suite(path, file, context[-500:], runner, around.declared)


def _closed(element: Element, suite: _Suite) -> list[Outcome]:
    """The suite's outcomes, with the attempts at one test made one."""
    if not suite.runner:
        return suite.outcomes
    # pytest leaves reruns out of its total, so where that is right, a name was really run twice.
    total_is_right = element.get("tests") == str(len(suite.outcomes))
    if suite.runner == "pytest" and total_is_right and not suite.has_teardown_error:
        return suite.outcomes
    attempts = defaultdict(list)
    for outcome in suite.outcomes:
        attempts[outcome.suite, outcome.name].append(outcome)
    merge = last_attempt if suite.runner == "go" else _pytest_attempts
    return [each[0] if len(each) == 1 else merge(each) for each in attempts.values()]


def _pytest_attempts(attempts: list[Outcome]) -> Outcome:
    """A failed attempt that was rerun is written empty, just like a pass. A failure is followed by
    a second record when its teardown fails too."""
    last = attempts[-1]
    if last.status == "pass":
        return last_attempt([*attempts[:-1], replace(last, status="fail", reason=""), last])
    return next((attempt for attempt in attempts if attempt.status == "fail"), last)


def _properties(element: Element) -> list[tuple[str, str]]:
    return [
        (each.get("name", ""), (each.get("value") or each.text or "").strip())
        for each in element.iter("property")
    ]


def _apply_properties(element: Element, suite: _Suite) -> str | None:
    """Gives the commit, if a property names it."""
    commit = None
    for name, value in _properties(element):
        suite.declared += declared_by(name, value)
        if name == "go.version":
            suite.runner = "go"
        elif _COMMIT_KEY.fullmatch(name.lower()):
            commit = value
    return commit


def _outcome_of_suite(element: Element, suite: _Suite) -> Outcome:
    judge = verdict_of_skip if element.tag == "skipped" else verdict_of_failure
    place = names.portable(suite.file) or names.joined(*suite.path)
    return Outcome(place, "", *judge(element), suite.declared)


def _add_case(case: Element, suite: _Suite) -> None:
    status, reason = verdict_of(case)
    place, name = _place_and_name(case, suite, failed=status in ("fail", "blocked"))
    outcome = Outcome(place, name, status, reason, suite.declared, (), suite.context)
    if len(case) or not CITING_PROPERTIES.isdisjoint(case.attrib):
        suite.has_teardown_error |= is_teardown_error(case)
        for key, value in [*case.items(), *_properties(case)]:
            outcome.declared += declared_by(key, value)
            if key in ("tag", "tags"):
                outcome.tags += (value,)
    suite.outcomes.append(outcome)


def _place_and_name(case: Element, suite: _Suite, *, failed: bool) -> tuple[str, str]:
    """The test's file, class or suite, and its name there. No name stands for all of it."""
    name = case.get("name", "").strip()
    classname = case.get("classname", "").strip()
    file = case.get("file") or suite.file
    if suite.runner == "pytest" or names.is_python_test(classname):
        if classname:
            module, classes = names.python_place(classname, file)
            return module, f"{classes}::{name}" if classes else name
        if failed and name:
            return names.python_place(name, file)[0], ""
    if names.is_source_file(classname):
        file, classname = classname, ""
    if failed and _stands_for_suite(name, classname, file, suite):
        name = names.portable(name) if names.is_source_file(name) else ""
        classname = "" if " " in classname else classname
        return names.portable(file) or name or classname or names.joined(*suite.path), ""
    place, *groups = [
        *filter(None, [names.portable(file), *_groups(classname, name, file, suite)]),
        "",
    ]
    return place, names.joined(*groups, name or "(no name)")


def _stands_for_suite(name: str, classname: str, file: str, suite: _Suite) -> bool:
    return (
        name in _STAND_INS
        or classname == "Test suite failed to run"
        or (name == file and not classname)
        or (classname == "test" and not suite.path and names.is_source_file(name))
        or (name == classname and suite.path[-1:] == (name,))
    )


def _groups(classname: str, name: str, file: str, suite: _Suite) -> tuple[str, ...]:
    """A class name is preferred, since suites are often named after the machine or the job."""
    if classname in _NO_NAMES or name.endswith(classname):
        return () if file and name.startswith(suite.path) else suite.path
    dotted_file = names.portable(file).rpartition(".")[0].replace("/", ".")
    return () if file and classname == dotted_file else (classname,)
