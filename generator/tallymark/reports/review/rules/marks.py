"""`test-skipped` and `test-focused`: marks that keep tests from running."""

from collections.abc import Iterator

from tallymark.evidence.source import Skip, SourceTest
from tallymark.reports.review.model import Finding
from tallymark.reports.review.rules.change import TestChange
from tallymark.reports.review.rules.findings import about_test
from tallymark.reports.review.rules.pairing import Pairing

_VERBS = {
    "skip": "skipped",
    "expected-failure": "marked as an expected failure",
    "todo": "marked as yet to be written",
}


def skipped_tests(change: TestChange, pairing: Pairing) -> Iterator[Finding]:
    bases = {name for it in change.after.values() for c in it.file.classes for name in c.bases}
    merged = {before for before, _ in pairing.merged}
    for before, after in (*pairing.kept, *pairing.merged):
        old, new = before.test, after.test
        if old.skip and not old.skip.condition:
            continue
        subject = old if before in merged else new
        if new.skip and not (old.skip and new.skip.condition):
            yield Finding(
                kind="test-skipped",
                blocks=not new.skip.condition,
                subject=subject.id,
                path=new.path,
                line=new.skip.line,
                text=f"It is now {describe(new.skip)}",
            )
        elif found := _no_longer_collected(change, old, new, bases):
            yield found


def focused_tests(pairing: Pairing) -> Iterator[Finding]:
    """One finding for each mark, since a focused group holds many tests."""
    tests = [after.test for before, after in pairing.kept if not before.test.focus_line]
    tests += (it.test for it in pairing.added)
    first = {(it.path, it.focus_line): it for it in reversed(tests) if it.focus_line}
    text = "It is focused, so the runner leaves other tests out."
    for test in first.values():
        yield about_test("test-focused", test, text, blocks=True, line=test.focus_line)


def describe(skip: Skip) -> str:
    under = f" under `{skip.condition}`" if skip.condition else ""
    reason = f": {skip.reason.rstrip('.')}." if skip.reason else "."
    return f"{_VERBS[skip.kind]}{under}{reason}"


def _no_longer_collected(
    change: TestChange, old: SourceTest, new: SourceTest, bases: set[str]
) -> Finding | None:
    """A new name for its class or file hides a test as well as a mark does."""
    was, now = change.before[old.path].file, change.after[new.path].file
    why = now.may_not_run or new.may_not_run
    is_inherited = any(group.name in bases for group in new.groups)
    if not why or was.may_not_run or old.may_not_run or is_inherited:
        return None
    # Anything else is a build tag, a wrapper or a base class, under which it may well run.
    is_hidden = now.language == "python" and not any(group.bases for group in new.groups)
    is_hidden = is_hidden and (old.names != new.names or old.path != new.path)
    return about_test("test-skipped", new, f"It may no longer run: {why}.", blocks=is_hidden)
