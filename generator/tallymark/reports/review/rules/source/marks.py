"""`test-skipped` and `test-focused`: marks that keep tests from running."""

import re
from collections.abc import Iterator

from tallymark.evidence.file_kinds import base_name, folder_of, tested_stem
from tallymark.evidence.source import Skip, SourceTest
from tallymark.reports.review.model import Finding
from tallymark.reports.review.rules.source.change import TestChange
from tallymark.reports.review.rules.source.findings import about_test
from tallymark.reports.review.rules.source.pairing import Pairing

_WORD = re.compile(r"\w+")
_RUN_ANYWAY = re.compile(r"__tests__/|[.-](?:cy|e2e|test-d|spec-d)\.\w+$")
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
        if new.skip and _is_skipped_more(old, new):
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


def _is_skipped_more(old: SourceTest, new: SourceTest) -> bool:
    """A condition that is only spelt anew is no news, and one that has grown is."""
    was, now = (set(_WORD.findall(it.skip.condition if it.skip else "")) for it in (old, new))
    return not now or now > was or not was


def _no_longer_collected(
    change: TestChange, old: SourceTest, new: SourceTest, bases: set[str]
) -> Finding | None:
    """A new name for its class or file hides a test as well as a mark does."""
    was, now = change.before[old.path].file, change.after[new.path].file
    is_inherited = any(group.name in bases for group in new.groups)
    if old.never_runs or (is_inherited and not new.never_runs):
        return None
    if why := new.may_not_run * new.never_runs or _renamed_out(change, old, new):
        return about_test("test-skipped", new, f"It no longer runs: {why}.", blocks=True)
    why = now.may_not_run or new.may_not_run
    if not why or was.may_not_run or old.may_not_run or _held_tests(change, new.path, old.path):
        return None
    # Anything else is a build tag, a wrapper or a base class, under which it may well run.
    is_hidden = now.language == "python" and any(g.may_not_run and not g.bases for g in new.groups)
    return about_test("test-skipped", new, f"It may no longer run: {why}.", blocks=is_hidden)


def _renamed_out(change: TestChange, old: SourceTest, new: SourceTest) -> str:
    if old.path == new.path or _held_tests(change, new.path, old.path) or new.may_not_run:
        return ""
    was, now = change.before[old.path].file, change.after[new.path].file
    lost_name = tested_stem(old.path) and not tested_stem(new.path)
    is_unnamed = lost_name and now.may_not_run and not was.may_not_run
    is_hidden = {
        "python": is_unnamed,
        "ruby": is_unnamed,
        "go": base_name(new.path).startswith(("_", ".")),
        # Some runners take every file of a folder, and this folder's files were named.
        "javascript": lost_name
        and folder_of(old.path) == folder_of(new.path)
        and not _RUN_ANYWAY.search(new.path),
    }
    return "its file is not named as a file of tests" if is_hidden.get(now.language) else ""


def _held_tests(change: TestChange, path: str, origin: str) -> bool:
    """A project that keeps tests in such a file has told its runner of it."""
    return path != origin and path in change.before and bool(change.before[path].tests)
