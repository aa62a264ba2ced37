"""`test-deleted`: a test went, and was not moved, renamed or parametrised."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from tallymark.core.wording import listed
from tallymark.evidence.file_kinds import folder_of, stem, tested_stem
from tallymark.evidence.source import TestCode
from tallymark.reports.review.model import Finding
from tallymark.reports.review.rules.source.change import RemovedCode, TestChange
from tallymark.reports.review.rules.source.findings import about_test
from tallymark.reports.review.rules.source.pairing import Pairing, reach

_BASE_OF_TESTS = re.compile(r"^Test(?!Case|Base)|Tests$|Tester$")


def deleted_tests(
    change: TestChange, pairing: Pairing, removed: RemovedCode, elsewhere: Sequence[TestCode]
) -> Iterator[Finding]:
    """`elsewhere` are tests of files that did not change."""
    gone = {it.test.id for it in pairing.gone}
    staying = {
        _twin_key(after): after
        for _, after in pairing.kept
        if after.code.checks and not after.test.skip
    }
    others = (*elsewhere, *(after for _, after in pairing.kept))
    copies = defaultdict(list)
    for it in (it for it in others if it.code.checks and not it.test.skip):
        copies[_copy_key(it)].append(it)
    # What the set-up of a test that stays has lost was replaced, and explains no deletion.
    shared: dict[str, set[str]] = defaultdict(set)
    for before, _ in pairing.kept if removed.names else ():
        shared[before.test.path] |= removed.names & before.set_up
    for it in pairing.gone:
        # A subtest that went with its parent is no news of its own.
        if it.test.id.removesuffix(f"::{it.test.name}") in gone:
            continue
        if it.test.name in change.unread_text:
            continue
        near = (copy for copy in copies[_copy_key(it)] if _is_near(copy, it))
        twin = staying.get(_twin_key(it)) or next(near, None)
        excuse = (
            f"`{twin.test.id.removeprefix(it.test.path + '::')}` has the same body"
            if twin
            else _code_that_went(it, change, removed, shared[it.test.path])
        )
        text = f"It was deleted, and {excuse}." if excuse else "It was deleted."
        yield about_test("test-deleted", it.test, text, blocks=not excuse)


def replaced_tests(pairing: Pairing) -> Iterator[Finding]:
    """Whether a new name over new assertions is still the same test, only a reader can say."""
    for before, after in pairing.replaced:
        had, has = ({check.text for check in it.code.checks} for it in (before, after))
        if had.isdisjoint(has):
            text = f"`{after.test.name}` seems to take its place, and has none of its assertions."
            yield about_test("test-deleted", before.test, text, blocks=False)


def dropped_subclasses(change: TestChange, pairing: Pairing) -> Iterator[Finding]:
    """A class with no tests of its own runs those that it inherits, perhaps from another file."""
    was, now = (
        [(path, it) for path, code in side.items() for it in code.file.classes]
        for side in (change.before, change.after)
    )
    fewer = Counter(base for _, it in was for base in it.bases)
    fewer -= Counter(base for _, it in now for base in it.bases)
    staying = {(it.name, base) for _, it in now for base in it.bases}
    holding = {
        group.name
        for code in change.before.values()
        for it in code.tests
        for group in it.test.groups
    }
    reported = {group.name for it in pairing.gone for group in it.test.groups}
    for path, group in was:
        lost = (it for it in group.bases if fewer[it] and (group.name, it) not in staying)
        base = next((it for it in lost if it in holding or _BASE_OF_TESTS.search(it)), "")
        if base and "Test" in group.name and group.name not in reported:
            yield Finding(
                kind="test-deleted",
                blocks=False,
                subject=f"{path}::{group.name}",
                path=path,
                line=group.line,
                text=f"This class no longer runs the tests that it had from `{base}`.",
            )


def deleted_unread_files(change: TestChange) -> Iterator[Finding]:
    for path in filter(tested_stem, change.unread_deleted):
        text = f"This file of tests was deleted. It was not read: {change.unread[path]}."
        yield Finding(
            kind="test-deleted", blocks=False, subject=path, path=path, line=None, text=text
        )


def _twin_key(it: TestCode) -> tuple[object, ...]:
    """Under another group's set-up, the same body checks something else."""
    return it.test.path, it.test.names[:-1], it.code.text


def _copy_key(it: TestCode) -> tuple[object, ...]:
    return it.test.names, it.code.text, it.set_up


def _is_near(one: TestCode, other: TestCode) -> bool:
    """In a folder beside this one, the same words may test another package."""
    first, second = sorted(f"/{folder_of(it.test.path)}".rstrip("/") + "/" for it in (one, other))
    return second.startswith(first)


def used_words(it: TestCode, change: TestChange) -> set[str]:
    """Its own, its helpers' and its set-up's, and its file's where that went too."""
    path = it.test.path
    rest = () if path in change.after else change.before[path].rest
    return reach(it, change.before).union(it.set_up, rest)


def _code_that_went(
    it: TestCode, change: TestChange, removed: RemovedCode, shared: set[str]
) -> str:
    path = it.test.path
    used = (used_words(it, change) & removed.names) - shared.difference(it.code.words)
    names = sorted(used, key=lambda name: (name not in it.code.calls, name))
    files = [file for file in removed.files if stem(file).lower() == tested_stem(path)]
    went = [f"`{name}`" for name in names or sorted(files) * (path not in change.after)]
    return f"so was the code that it used: {listed(went, 3)}" if went else ""
