"""What results and an earlier reckoning add: `test-broken`, `test-not-run`, `promise-unproved`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tallymark.core.wording import listed
from tallymark.evidence.matching.matches import Matches
from tallymark.evidence.source import Code, FileCode, Group, SourceIndex, SourceTest
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import VERDICTS, Row
from tallymark.reports.review.model import Finding
from tallymark.reports.review.rules.source.change import TestChange
from tallymark.reports.review.rules.source.findings import about_test
from tallymark.reports.review.rules.source.marks import describe
from tallymark.reports.review.rules.source.pairing import Pairing

_PROVED = ("verified-done", "retirable")


@dataclass(frozen=True)
class Ledgers:
    baseline: Reckoning | None
    """The last sound run on the merge base or before it."""
    current: Reckoning | None
    """Of the working tree. None where there was nothing to make it for."""
    has_results: bool
    """`current` has results of the code as it is."""

    @cached_property
    def before(self) -> dict[str, Row]:
        return {row.id: row for row in self.baseline.rows} if self.baseline else {}

    @cached_property
    def now(self) -> dict[str, Row]:
        return {row.id: row for row in self.current.rows} if self.current else {}

    def cases(self) -> list[Row]:
        return [
            row
            for row in self.now.values()
            if row.entity == "case" and self.has_results and not (row.stale or row.no_result)
        ]


def broken_tests(ledgers: Ledgers, change: TestChange, pairing: Pairing) -> Iterator[Finding]:
    """A failure is the change's where the test passed before, or the change wrote it."""
    matches = _matches(change.after)
    edited = (new for old, new in pairing.kept if _differs(old.code, new.code))
    written = {it.test.id for it in (*pairing.added, *edited)}
    for row in ledgers.cases():
        old = ledgers.before.get(row.id)
        failed_whole = row.whole_suite and row.class_ == "broken"
        if (row.status != "fail" and not failed_whole) or (old and old.class_ == "broken"):
            continue
        test = next(iter(matches.tests_of(row.id)), None)
        passed, own = bool(old and old.status == "pass"), bool(test and test.id in written)
        history = "It passed before, and" if passed else "The change wrote or edited it, and it"
        history = history if passed or own else "No earlier run says that it passed. It"
        yield Finding(
            kind="test-broken",
            blocks=passed or own,
            subject=row.id,
            path=test.path if test else row.path or row.suite,
            line=test.line if test else row.line,
            text=f"{history} fails{': ' if row.reason else '.'}{row.reason}",
        )


def tests_not_run(ledgers: Ledgers, change: TestChange, pairing: Pairing) -> Iterator[Finding]:
    matches = _matches(change.after)
    cases = ledgers.cases() if pairing.added else []
    judged = {it.id for row in cases if row.status in VERDICTS for it in matches.tests_of(row.id)}
    for test in (it.test for it in pairing.added):
        if test.skip and not test.skip.condition:
            text = f"It is new, and {describe(test.skip)}"
        elif test.never_runs:
            text = f"It is new, and never runs: {test.may_not_run}."
        elif test.hollow:
            text = "It is new, and does nothing or only asserts a constant."
        elif ledgers.has_results and test.id not in judged:
            is_plain = not (test.may_not_run or test.dynamic)
            said = "gives it a verdict" if is_plain else "could be matched to it"
            text = f"It is new, and no result {said}."
        else:
            continue
        yield about_test("test-not-run", test, text, blocks=False)


def lapsed_promises(ledgers: Ledgers) -> list[Row]:
    """Those that were proved, as they were, and are not now."""
    return [
        old
        for old in ledgers.before.values()
        if old.entity == "requirement" and old.class_ in _PROVED
        if (now := ledgers.now.get(old.id)) and now.class_ not in (*_PROVED, "waived")
    ]


def unproved_promises(
    ledgers: Ledgers, change: TestChange, pairing: Pairing, findings: Sequence[Finding]
) -> Iterator[Finding]:
    """A promise whose tests were only not run again has lost nothing through the change."""
    matches = _matches(change.before)
    flagged = {it.subject for it in findings if it.kind in ("test-skipped", "test-emptied")}
    silenced = flagged | {old.test.id for old, new in pairing.kept if new.test.id in flagged}
    deleted = {it.test.id for it in pairing.gone}
    for old in lapsed_promises(ledgers):
        now = ledgers.now[old.id]
        tests = [{it.id for it in matches.tests_of(case)} for case in old.cited]
        causes = {
            "a test of it fails": ledgers.has_results and now.class_ == "broken",
            "a test of it was skipped or emptied": any(it & silenced for it in tests),
            "its tests were deleted": tests and all(it & deleted for it in tests),
            "no test cites it now": not now.cited and (ledgers.has_results or any(tests)),
        }
        if why := next((cause for cause, holds in causes.items() if holds), None):
            yield Finding(
                kind="promise-unproved",
                blocks=True,
                subject=now.id,
                path=now.path,
                line=now.line,
                text=f"It was proved, and {why}.",
            )


def new_citations(ledgers: Ledgers, change: TestChange, pairing: Pairing) -> Iterator[Finding]:
    """A test that was there now cites a promise. A new test that does so is only a gain."""
    matches = _matches(change.after)
    relabelled = {
        new.test.id for old, new in pairing.kept if _labels(old.test) != _labels(new.test)
    }
    for row in ledgers.now.values() if relabelled else ():
        old = ledgers.before.get(row.id)
        cases = [it for it in row.cited if old and it not in old.cited and it in ledgers.before]
        tests = [it for case in cases for it in matches.tests_of(case) if it.id in relabelled]
        if row.entity == "requirement" and tests:
            names = listed(list(dict.fromkeys(f"`{it.name}`" for it in tests)), 3)
            yield Finding(
                kind="promise-changed",
                blocks=False,
                subject=row.id,
                path=tests[0].path,
                line=tests[0].line,
                text=f"It is now tied to {names}, which the base had without that tie.",
            )


def newly_proved(ledgers: Ledgers) -> list[str]:
    return [
        row.id
        for row in (ledgers.now.values() if ledgers.baseline and ledgers.has_results else ())
        if row.entity == "requirement" and row.class_ in _PROVED
        if row.id not in ledgers.before or ledgers.before[row.id].class_ not in _PROVED
    ]


def removed_causes(ledgers: Ledgers) -> list[str]:
    """A cause is removed when each of its cases has a verdict, and not when they were deleted."""
    judged = {row.id for row in ledgers.cases() if row.status in VERDICTS}
    suites = {row.suite for row in ledgers.cases() if row.id in judged}
    opened = {row.id for row in ledgers.before.values() if row.whole_suite and row.suite in suites}
    causes = ledgers.baseline.causes if ledgers.baseline else ()
    return [cause.title for cause in causes if (judged | opened).issuperset(cause.cases)]


def _differs(old: Code, new: Code) -> bool:
    return (old.words, old.checks) != (new.words, new.checks)


def _labels(test: SourceTest) -> list[str]:
    owners: tuple[SourceTest | Group, ...] = (test, *test.groups)
    return [it.text for owner in owners for it in owner.annotations]


def _matches(files: Mapping[str, FileCode]) -> Matches:
    return Matches(SourceIndex({path: it.file for path, it in files.items()}, {}), ())
