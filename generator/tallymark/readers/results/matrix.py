"""Makes one case of a test that several files hold."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tallymark.evidence.cases import Case, Result
from tallymark.readers.results.cases import weightiest

# Where .NET's `--retry-failed-tests` keeps every attempt but the last.
_EARLIER_ATTEMPT = re.compile(r"((?:.*/)?)Retries/[^/]++/(\d{1,9})/[^/]++")
_LAST = 10**9


@dataclass(eq=False)
class Run:
    """One file's cases. Merging takes out those that are superseded, and says so here."""

    path: str
    cases: dict[str, Case]
    yields: bool = False
    """It is about other code, so it yields to a file that is not. Age alone never decides."""
    stale_cases: int = 0
    stale_against: set[str] = field(default_factory=set)


def merge(runs: Sequence[Run]) -> list[Case]:
    """The cases of all the runs, by id."""
    if len(runs) == 1:
        return [case for _, case in sorted(runs[0].cases.items())]
    _spread_skipped_suites(runs)
    holders = defaultdict(list)
    for run in sorted(runs, key=lambda run: run.path):
        for case_id in run.cases:
            holders[case_id].append(run)
    return [
        _one_case(_with_retries_joined(case_id, _without_stale(case_id, holding)))
        if len(holding) > 1
        else holding[0].cases[case_id]
        for case_id, holding in sorted(holders.items())
    ]


def _spread_skipped_suites(runs: Sequence[Run]) -> None:
    """Where one file skips a suite whole and another lists its tests, the skip is of those."""
    tests: dict[str, dict[str, Case]] = defaultdict(dict)
    for run in runs:
        for case in run.cases.values():
            if not case.whole_suite:
                tests[case.suite][case.id] = case
    for run in runs:
        listed = {case.suite for case in run.cases.values() if not case.whole_suite}
        for whole in [case for case in run.cases.values() if case.whole_suite]:
            if whole.status in ("blocked", "waived") and whole.suite not in listed:
                for test in tests[whole.suite].values():
                    run.cases.pop(whole.id, None)
                    run.cases[test.id] = replace(
                        whole, id=test.id, title=test.title, whole_suite=False
                    )


def _without_stale(case_id: str, runs: list[Run]) -> list[Run]:
    fresh = [run for run in runs if not run.yields]
    for run in runs:
        if run.yields and fresh:
            del run.cases[case_id]
            run.stale_cases += 1
            run.stale_against.update(each.path for each in fresh)
    return fresh or runs


def _with_retries_joined(case_id: str, runs: list[Run]) -> list[Case]:
    """A failure that passed in a later attempt of the same run is flaky, in both files."""
    cases = [run.cases[case_id] for run in runs]
    attempts = [_attempt(run.path) for run in runs]
    for at, (folder, number) in enumerate(attempts):
        if number == _LAST or cases[at].status != "fail":
            continue
        for later, (other_folder, other_number) in enumerate(attempts):
            has_passed = runs[later].cases[case_id].status == "pass"
            if has_passed and other_folder == folder and other_number > number:
                for each in (at, later):
                    result = Result(runs[each].path, "flaky", cases[at].reason)
                    cases[each] = replace(
                        cases[each], status="flaky", reason=result.reason, results=(result,)
                    )
    return cases


def _attempt(path: str) -> tuple[str, int]:
    """The folder of a run's last attempt, and which attempt the file holds."""
    found = _EARLIER_ATTEMPT.fullmatch(path)
    return (found[1], int(found[2])) if found else (path[: path.rfind("/") + 1], _LAST)


def _one_case(cases: list[Case]) -> Case:
    return replace(
        weightiest(cases),
        results=tuple(result for case in cases for result in case.results),
        cites=tuple(dict.fromkeys(cited for case in cases for cited in case.cites)),
        seconds=max((case.seconds for case in cases if case.seconds is not None), default=None),
    )
