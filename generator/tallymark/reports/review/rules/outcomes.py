"""What results add: `test-broken`, `test-not-run`, and skips that the source does not show."""

from collections.abc import Iterator

from tallymark.evidence.source import SourceTest, TestCode
from tallymark.reports.reckoning.model.row import VERDICTS, Row
from tallymark.reports.review.model import Finding, Kind
from tallymark.reports.review.rules.ledgers import Ledgers, fails, matches_of
from tallymark.reports.review.rules.source.change import TestChange
from tallymark.reports.review.rules.source.findings import about_test
from tallymark.reports.review.rules.source.marks import describe
from tallymark.reports.review.rules.source.pairing import Pairing


def broken_tests(ledgers: Ledgers, change: TestChange, pairing: Pairing) -> Iterator[Finding]:
    """A failure is the change's where the test passed before, or the change wrote it."""
    matches = matches_of(change.after)
    edited = (new for old, new in pairing.kept if _differs(old, new))
    written = {it.test.id for it in (*pairing.added, *edited)}
    for row in filter(fails, ledgers.cases()):
        old = ledgers.before.get(row.id)
        test = next(iter(matches.tests_of(row.id)), None)
        if (old and fails(old)) or (row.status == "blocked" and test and test.skip):
            continue
        passed, own = ledgers.passed_before(row), bool(test and test.id in written)
        history = "It passed before, and" if passed else "The change wrote or edited it, and it"
        history = history if passed or own else "No earlier run says that it passed. It"
        verb = "fails" if row.class_ == "broken" else "fails before it can run"
        text = f"{history} {verb}{': ' if row.reason else '.'}{row.reason}"
        yield _about_case("test-broken", row, test, text, blocks=passed or own)


def stopped_tests(ledgers: Ledgers, change: TestChange) -> Iterator[Finding]:
    """Skips that only the results show, as from a hook. They may be this machine's doing."""
    matches = matches_of(change.after)
    for row in ledgers.cases():
        if (
            row.status in ("blocked", "known-fail")
            and not fails(row)
            and ledgers.passed_before(row)
        ):
            test = next(iter(matches.tests_of(row.id)), None)
            state = "skipped" if row.status == "blocked" else "an expected failure"
            text = f"It passed before, and is now {state}{': ' if row.reason else '.'}{row.reason}"
            if not (test and test.skip):
                yield _about_case("test-skipped", row, test, text, blocks=False)


def tests_not_run(ledgers: Ledgers, change: TestChange, pairing: Pairing) -> Iterator[Finding]:
    matches = matches_of(change.after)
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


def removed_causes(ledgers: Ledgers) -> list[str]:
    """A cause is removed when each of its cases has a verdict, and not when they were deleted."""
    judged = {row.id for row in ledgers.cases() if row.status in VERDICTS}
    suites = {row.suite for row in ledgers.cases() if row.id in judged}
    opened = {row.id for row in ledgers.before.values() if row.whole_suite and row.suite in suites}
    causes = ledgers.baseline.causes if ledgers.baseline else ()
    return [cause.title for cause in causes if (judged | opened).issuperset(cause.cases)]


def _about_case(
    kind: Kind, row: Row, test: SourceTest | None, text: str, *, blocks: bool
) -> Finding:
    path, line = (test.path, test.line) if test else (row.path or row.suite, row.line)
    return Finding(kind=kind, blocks=blocks, subject=row.id, path=path, line=line, text=text)


def _differs(old: TestCode, new: TestCode) -> bool:
    return (old.test.name, old.code.words, old.code.checks) != (
        new.test.name, new.code.words, new.code.checks,
    )  # fmt: skip
