"""Makes one case of a test that several files hold, and leaves out results that are stale."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tallymark.evidence.cases import Case
from tallymark.sources.results.cases import weightiest

_STALE_AFTER = dt.timedelta(hours=1)


@dataclass(eq=False)
class Run:
    """One file's cases. Merging takes out those that are stale, and says so here."""

    path: str
    format: str
    cases: dict[str, Case]
    modified: dt.datetime
    time: dt.datetime | None = None
    """The file's own word for when it ran."""
    commit: str | None = None
    notes: tuple[str, ...] = ()
    stale_cases: int = 0
    stale_against: set[str] = field(default_factory=set)


def merge(runs: Sequence[Run], *, drop_stale: bool) -> list[Case]:
    """The cases of all the runs, by id."""
    if len(runs) == 1:
        return [case for _, case in sorted(runs[0].cases.items())]
    _spread_skipped_suites(runs)
    holders = defaultdict(list)
    for run in sorted(runs, key=lambda run: run.path):
        for case_id in run.cases:
            holders[case_id].append(run)
    merged = []
    for case_id, holding in sorted(holders.items()):
        if drop_stale and len(holding) > 1:
            holding = _without_stale(case_id, holding)
        merged.append(_one_case([run.cases[case_id] for run in holding]))
    return merged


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
    times = _times(runs)
    newest = max(times)
    fresh = [run for run, time in zip(runs, times, strict=True) if newest - time <= _STALE_AFTER]
    for run, time in zip(runs, times, strict=True):
        if newest - time > _STALE_AFTER:
            del run.cases[case_id]
            run.stale_cases += 1
            run.stale_against.add(runs[times.index(newest)].path)
    return fresh


def _times(runs: list[Run]) -> list[dt.datetime]:
    """The files' own times where those tell them apart, since a download resets a file's date.
    A time with no zone cannot be compared with one that has a zone."""
    own = [run.time for run in runs if run.time]
    comparable = len(own) == len(runs) and len({time.tzinfo is None for time in own}) == 1
    if comparable and max(own) - min(own) > _STALE_AFTER:
        return own
    return [run.modified for run in runs]


def _one_case(cases: list[Case]) -> Case:
    if len(cases) == 1:
        return cases[0]
    return replace(
        weightiest(cases),
        results=tuple(result for case in cases for result in case.results),
        cites=tuple(dict.fromkeys(cited for case in cases for cited in case.cites)),
    )
