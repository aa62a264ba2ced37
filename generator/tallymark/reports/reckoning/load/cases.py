"""Sets the cases of a run beside the tests' source and the runs before it."""

import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace

from tallymark.evidence.cases import Case
from tallymark.evidence.matching.matches import Matches
from tallymark.evidence.source import SourceIndex, SourceTest
from tallymark.git.tree import Tree
from tallymark.project.session import Session
from tallymark.readers.source.index import read_bodies, read_tests
from tallymark.reports.reckoning.history.facts import has_flipped
from tallymark.reports.reckoning.load.past import Past
from tallymark.reports.reckoning.rules import absent

_LAYOUT = re.compile(r"[\s'\"`,;]+")


def read_source(session: Session) -> SourceIndex:
    archive = session.archive
    with archive.locked() if session.save else nullcontext():
        return read_tests(session.tree, archive.cache, session.settings.not_tests)


def with_absent(
    cases: Sequence[Case],
    source: SourceIndex,
    past: Past,
    fingerprint: str,
    cited_by: Callable[[SourceTest], Iterable[str]],
) -> tuple[list[Case], Matches]:
    """The cases, then a case for each test that has no result. The matches know the tests of
    earlier runs under the ids that they had there."""
    matches = Matches(source, cases)
    same_code = past.latest is not None and past.latest.fingerprint == fingerprint
    unrun = absent.not_run(past.cases, cases, source, matches, same_code=same_code)
    carried = [absent.carried_over(row) for row in unrun]
    for case in carried:
        case.cites += tuple(name for test in matches.tests_of(case.id) for name in cited_by(test))
    if carried:
        matches = Matches(source, [*cases, *carried])
    unnamed = [absent.from_source(test, cited_by(test)) for test in matches.without_result]
    return [*cases, *carried, *unnamed], matches


def with_flips(cases: Sequence[Case], past: Past, fingerprint: str) -> list[Case]:
    """A test that has changed its verdict twice on this code is flaky, whatever it says now."""
    places = {at for at, run in enumerate(past.runs) if run.highlights.fingerprint == fingerprint}
    history = past.history if len(places) > 1 else {}
    return [
        replace(case, status="flaky", reason="", flipped=True)
        if not case.stale and has_flipped(history.get(case.id, ()), places, case.status)
        else case
        for case in cases
    ]


def with_bodies(cases: Sequence[Case], tree: Tree, matches: Matches, past: Past) -> list[Case]:
    """Hashes the tests that the ratchet holds, and new ones that may be those renamed."""
    present = {case.id for case in cases}
    gone = {row.body: row for row in past.cases.values() if row.body and row.id not in present}
    tests = {
        case.id: found[0]
        for case in cases
        if (case.last_status or case.status) != "pass" or (gone and case.id not in past.cases)
        if (found := matches.tests_of(case.id))
    }
    marks = {test: _mark(test, text) for test, text in read_bodies(tree, {*tests.values()}).items()}

    def marked(case: Case) -> Case:
        body = marks.get(tests[case.id], "")
        # One that was renamed and then not run is held as it was under its old name.
        old = gone.get(body) if case.absence and case.id not in past.cases else None
        return replace(case, body=body, last_status=old.result if old else case.last_status)

    return [marked(case) if case.id in tests else case for case in cases]


def _mark(test: SourceTest, text: str) -> str:
    # Empty tests are all alike, so one is known by its name alone.
    plain = test.id if test.hollow else _LAYOUT.sub("", text.replace(test.name, "", 1))
    return hashlib.sha256(plain.encode("utf-8", "replace")).hexdigest()[:10]
