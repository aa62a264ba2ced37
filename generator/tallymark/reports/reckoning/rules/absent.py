"""Makes cases of the tests that no result names, so that none can drop out unseen."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from tallymark.core.wording import shortened
from tallymark.evidence.cases import Case
from tallymark.evidence.inputs import InputFile
from tallymark.evidence.matching.matches import Matches
from tallymark.evidence.source import SourceIndex, SourceTest
from tallymark.reports.reckoning.model.row import Row
from tallymark.reports.reckoning.rules.stand_ins import stands_for_run, stands_for_suite

_LONGEST_REASON = 300


def from_source(test: SourceTest, cites: Iterable[str]) -> Case:
    skip = test.skip
    is_skipped = skip is not None and skip.kind != "expected-failure" and not skip.condition
    return Case(
        test.id,
        "::".join(test.names),
        test.path,
        "blocked" if is_skipped else "open",
        shortened(skip.reason, _LONGEST_REASON) if skip and is_skipped else "",
        (),
        tuple(cites),
        absence="not run",
    )


def carried_over(row: Row, *, vanished: bool = False) -> Case:
    """An earlier run's case, under the id and with the ties that it had there."""
    return Case(
        row.id,
        row.title,
        row.suite,
        "open",
        row.reason,
        (),
        tuple(row.cited),
        row.whole_suite,
        absence="vanished" if vanished else "not run",
        last_status=row.result,
        body=row.body,
    )


def with_unreached(
    cases: Sequence[Case], files: Iterable[InputFile], matches: Matches
) -> list[Case]:
    """Where the source cannot tell which tests an interrupted run never reached, they may be of
    any promise. So the case that shows the interruption cites all that its file's cases do."""
    cites: dict[str, tuple[str, ...]] = {}
    for file in (file for file in files if file.interrupted):
        own = [case for case in cases if file.path in case.files]
        unseen = (name for it in own if not matches.tests_of(it.id) for name in it.cites)
        cut = (case.id for case in own if case.status in ("open", "inconclusive"))
        cites |= dict.fromkeys(islice(cut, 1), tuple(dict.fromkeys(unseen)))
    return [replace(it, cites=it.cites + cites[it.id]) if it.id in cites else it for it in cases]


def not_run(
    earlier: Mapping[str, Row],
    cases: Sequence[Case],
    source: SourceIndex,
    matches: Matches,
    *,
    same_code: bool,
) -> list[Row]:
    """The earlier cases that have no result now, though their tests are still there."""
    present = {case.id for case in cases}
    absent = [
        row
        for row in earlier.values()
        if row.id not in present and row.suite and not stands_for_run(row)
    ]
    # With the same code and no new case, nothing can have been deleted or renamed.
    is_subset = same_code and bool(absent) and present <= earlier.keys()
    unrun = [row for row in absent if _is_unrun(row, source, matches, is_subset=is_subset)]
    # One parameter of several may have been removed or left out. The rest of the run tells which.
    if same_code or any(row.result for row in unrun):
        for row in absent:
            beside = matches.cases_beside(row.id) if row.result and not row.vanished else ()
            if beside and all(case.id in earlier for case in beside):
                unrun.append(row)
    return unrun


def _is_unrun(row: Row, source: SourceIndex, matches: Matches, *, is_subset: bool) -> bool:
    if stands_for_suite(row):
        return matches.is_suite_unrun(row.suite)
    if not matches.is_in_source(row.id):
        # It may be a doctest, or in a language that is not read.
        is_unseen = not row.line and row.suite not in source.files and not row.vanished
        return is_subset and is_unseen and bool(source.files or source.unread)
    if matches.cases_beside(row.id):
        return False
    if row.result:
        return not matches.is_hidden(row.id)
    # The source gives its own rows anew. One that a promise cites must outlast a doubt.
    tests = matches.tests_of(row.id)
    given = (it.id for test in tests for it in matches.missing_of(test))
    return bool(row.cited) and row.id not in given
