"""`test-emptied` and `assertions-removed`: a test stays, and checks less."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from tallymark.core.wording import counted
from tallymark.evidence.source import Code, FileCode, TestCode
from tallymark.reports.review.model import Finding
from tallymark.reports.review.rules.change import TestChange
from tallymark.reports.review.rules.findings import about_test
from tallymark.reports.review.rules.pairing import Pairing

_CHECKING_NAME = re.compile(r"(?i)assert|check|verif|expect|compare|ensure|validate|must|test")


def weakened_tests(change: TestChange, pairing: Pairing) -> Iterator[Finding]:
    old, new = _Checks(change.before), _Checks(change.after)
    # What one test lost and the files still have as often was moved, as when a test is split.
    moved = Counter(dict(new.total().items() & old.total().items()))
    found = [
        finding
        for before, after in pairing.kept
        if (finding := _weakened(before, after, old.of(before), new.of(after), moved, new))
    ]
    # A subtest and its parent lose the same assertions, and one finding says so.
    emptied = {it.subject for it in found if it.blocks}
    lesser = (*(it.subject for it in found), *(it.test.id for it in pairing.gone))
    parents = {_parent(subject) for subject in lesser} - emptied
    return (it for it in found if it.subject not in parents and _parent(it.subject) not in emptied)


def _parent(test_id: str) -> str:
    return test_id.rpartition("::")[0]


def _weakened(
    before: TestCode,
    after: TestCode,
    had: Counter[str],
    has: Counter[str],
    moved: Counter[str],
    new: "_Checks",
) -> Finding | None:
    test = after.test
    if test.skip and not test.skip.condition:
        return None
    lost = had.total() - has.total() - ((had - has) & moved).total()
    if test.hollow and not before.test.hollow and (lost > 0 or not had):
        text = "It now does nothing, or only asserts a constant."
        return about_test("test-emptied", test, text, blocks=True)
    fresh_calls = {name for name in after.code.calls - before.code.calls if not new.knows(name)}
    is_tabled = test.parametrised and not before.test.parametrised
    if lost <= 0 or (has and is_tabled) or any(map(_CHECKING_NAME.search, fresh_calls)):
        return None
    # A call that is new may be of a helper, in a file that did not change, that checks as much.
    if not has and not fresh_calls:
        text = f"It had {counted(had.total(), 'assertion')}, and has none that can fail."
        return about_test("test-emptied", test, text, blocks=True)
    text = f"It had {counted(had.total(), 'assertion')}, and has {has.total() or 'none'}."
    return about_test("assertions-removed", test, text, blocks=False)


class _Checks:
    """A test's assertions, with those of the helpers that it calls in the changed files."""

    def __init__(self, files: Mapping[str, FileCode]) -> None:
        self._files = files
        self._shared = {name: it for file in files.values() for name, it in file.helpers.items()}

    def of(self, test: TestCode) -> Counter[str]:
        own = self._files[test.test.path].helpers
        checks, seen, pending = Counter[str](), set[str](), [test.code]
        while pending:
            code: Code = pending.pop()
            checks.update(code.checks)
            called = code.calls - seen
            seen |= called
            pending += filter(None, (own.get(name) or self._shared.get(name) for name in called))
        return checks

    def knows(self, name: str) -> bool:
        return name in self._shared

    def total(self) -> Counter[str]:
        codes = (it.code for file in self._files.values() for it in file.tests)
        return Counter(check for code in codes for check in code.checks)
