"""Gives the outcomes of one file their ids, and makes them fit to be stored."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from tallymark.core.redaction.scrubber import Scrubber
from tallymark.core.wording import shortened
from tallymark.evidence.cases import WEIGHTIEST_FIRST, Case, Result, Status
from tallymark.readers.results.messages import uncoloured
from tallymark.readers.results.report import Outcome

Cite = Callable[[Outcome], tuple[str, ...]]

_WAIVER = re.compile(r"(?:waived|n/a)\s*+:\s*+\S", re.I)
# Mocha reports a failed hook as a test, and leaves out the tests that it stopped.
_MOCHA_SET_UP = re.compile(r'"before (?:all|each)" hook')
_LONGEST_REASON = 300


def cases_of(outcomes: list[Outcome], file: str, package: str, cite: Cite) -> dict[str, Case]:
    maker = _Maker(file, package, cite, outcomes)
    sizes = Counter(outcome.suite for outcome in outcomes if outcome.name)
    cases: dict[str, Case] = {}
    repeated: dict[str, list[tuple[Outcome, Case]]] = defaultdict(list)
    firsts: dict[str, Outcome] = {}
    for outcome in outcomes:
        if outcome.status == "fail" and _is_set_up(outcome, sizes[outcome.suite]):
            outcome.status, outcome.errored = "blocked", True
        case = maker.case(outcome)
        if cases.setdefault(case.id, case) is case:
            firsts[case.id] = outcome
        else:
            repeated[case.id].append((outcome, case))
    for name in sorted(repeated):
        namesakes = [(firsts[name], cases.pop(name)), *repeated[name]]
        if len({outcome.variant for outcome, _ in namesakes}) > 1:
            for outcome, case in namesakes:
                case.title += maker.label(outcome)
        _number(namesakes, cases)
    return cases


def _is_set_up(failure: Outcome, tests_in_suite: int) -> bool:
    """A suite that failed with no test to show never got as far as running one."""
    return bool(_MOCHA_SET_UP.search(failure.name)) if failure.name else not tests_in_suite


def weightiest(cases: Iterable[Case]) -> Case:
    """The one that decides. Of two with one status, one that gives its reason says more."""
    return min(
        cases, key=lambda case: (WEIGHTIEST_FIRST.index(case.status), not case.reason, case.reason)
    )


def _number(namesakes: list[tuple[Outcome, Case]], cases: dict[str, Case]) -> None:
    """Numbers the tests of one name by what they are, so that their order does not matter."""

    def identity(namesake: tuple[Outcome, Case]) -> tuple[object, ...]:
        outcome, case = namesake
        return outcome.context, case.cites, -WEIGHTIEST_FIRST.index(case.status), case.reason

    name, number = namesakes[0][1].id, 1
    if all(case.whole_suite for _, case in namesakes):  # Jest reports one such failure twice.
        cases[name] = weightiest(case for _, case in namesakes)
        return
    for _, case in sorted(namesakes, key=identity):
        while case.id in cases:
            number += 1
            case.id = f"{name} #{number}"
        cases[case.id] = case


class _Maker:
    def __init__(self, file: str, package: str, cite: Cite, outcomes: list[Outcome]) -> None:
        self._file = file
        self._package = package
        self._cite = cite
        self._scrub = Scrubber()
        # One search of all the names is many times quicker than one of each.
        names = "\0".join([outcome.name for outcome in outcomes])
        self._are_names_clean = self._scrub(uncoloured(names)) == names
        self._suites: dict[str, str] = {}
        self._results: dict[tuple[Status, str], tuple[Result]] = {}

    def case(self, outcome: Outcome) -> Case:
        suite = self._suites.get(outcome.suite)
        if suite is None:
            suite = self._suites[outcome.suite] = self._suite(outcome.suite)
        results = self._results.get((outcome.status, outcome.reason))
        if results is None:
            results = self._results[outcome.status, outcome.reason] = (self._result(outcome),)
        name = outcome.name if self._are_names_clean else self._scrub(uncoloured(outcome.name))
        case_id = f"{suite}::{name}" if suite and name else suite or name or self._file
        return Case(
            case_id,
            name or case_id,
            suite or self._file,
            results[0].status,
            results[0].reason,
            results,
            self._cite(outcome),
            not name,
            outcome.seconds,
            outcome.errored,
        )

    def label(self, outcome: Outcome) -> str:
        return f" [{self._scrub(outcome.variant)}]" if outcome.variant and outcome.name else ""

    def _suite(self, suite: str) -> str:
        if self._package and not suite.startswith(f"{self._package}/"):
            suite = f"{self._package}/{suite}".removesuffix("/")
        return self._scrub(uncoloured(suite))

    def _result(self, outcome: Outcome) -> Result:
        reason = shortened(self._scrub(outcome.reason), _LONGEST_REASON)
        waived = outcome.status == "blocked" and _WAIVER.match(reason)
        return Result(self._file, "waived" if waived else outcome.status, reason)
