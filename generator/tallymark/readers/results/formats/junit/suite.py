"""A JUnit `testsuite`: what its cases inherit, and what can only be told once it has ended."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from tallymark.readers.results import names
from tallymark.readers.results.formats.gotest import block_skipped_parents
from tallymark.readers.results.formats.junit.headers import Listed, count
from tallymark.readers.results.report import Outcome, last_attempt

# Names that runners give where they have none.
NO_NAMES = ("", "test", "undefined", "Root Suite")
_PYTEST_ATTRIBUTES = ["name", "errors", "failures", "skipped", "tests", "time", "timestamp"]
_JEST_HOOK = "Test execution failure"


@dataclass
class Suite:
    """An open `testsuite`, with what it inherits from those around it."""

    path: tuple[str, ...] = ()
    file: str = ""
    context: str = ""
    runner: str = ""
    """`pytest`, `go` or `jest`, whose records need a second look."""
    declared: tuple[str, ...] = ()
    host: str = ""
    """Playwright writes the project here, which is usually a browser."""
    listed: Listed = field(default_factory=Listed)
    outcomes: list[Outcome] = field(default_factory=list)
    has_teardown_error: bool = False
    instant_passes: list[Outcome] = field(default_factory=list)
    """Jest's passes that took no time, among which its todos hide."""


def opened(element: Element, around: Suite) -> Suite:
    name = element.get("name", "").strip()
    by_pytest = name.startswith("pytest") or list(element.attrib)[:7] == _PYTEST_ATTRIBUTES
    file = element.get("file") or element.get("filepath") or around.file
    path = around.path
    if names.is_source_file(name):
        file, path = name, ()
    elif element.tag == "testsuite" and name not in NO_NAMES:
        path = (*path, name)
    host = element.get("hostname", "")
    context = f"{around.context} {name} {host}"
    if name == "Root Suite":  # Cypress names the file only here, ahead of the suites in it.
        around.file = file
    runner = "pytest" if by_pytest else "jest" if name == "jest tests" else around.runner
    return Suite(path, file, context[-500:], runner, around.declared, host)


def mark_todos(element: Element, suite: Suite) -> int:
    """jest-junit writes `it.todo` as a pass that took no time, and leaves it out of its total.
    Gives the number of todos that cannot be told from real passes."""
    total = count(element, "tests")
    if not suite.instant_passes or total is None:
        return 0
    tests = [each for each in suite.outcomes if each.name and _JEST_HOOK not in each.name]
    todos = len(tests) - total
    if todos != len(suite.instant_passes):
        return todos if 0 < todos < len(suite.instant_passes) else 0
    for outcome in suite.instant_passes:
        outcome.status, outcome.reason = "unoracled", "todo"
    return 0


def without_attempts(element: Element, suite: Suite) -> list[Outcome]:
    """The suite's outcomes, with the attempts at one test made one."""
    if suite.runner not in ("pytest", "go"):
        return suite.outcomes
    # pytest's total leaves out reruns and takes in subtests. If it agrees, a name was run twice.
    has_reruns = count(element, "tests") not in (None, len(suite.outcomes))
    if suite.runner == "pytest" and not (has_reruns or suite.has_teardown_error):
        return suite.outcomes
    attempts = defaultdict(list)
    for outcome in suite.outcomes:
        attempts[outcome.suite, outcome.name].append(outcome)
    merge = last_attempt if suite.runner == "go" else _pytest_attempts
    outcomes = [each[0] if len(each) == 1 else merge(each) for each in attempts.values()]
    if suite.runner == "go":
        block_skipped_parents(outcomes)
    return outcomes


def _pytest_attempts(attempts: list[Outcome]) -> Outcome:
    """A failed attempt that was rerun is written empty, just like a pass. A failure is followed by
    a second record when its teardown fails too."""
    last = attempts[-1]
    if last.status == "pass":
        return last_attempt([*attempts[:-1], replace(last, status="fail", reason=""), last])
    return next((attempt for attempt in attempts if attempt.status == "fail"), last)
