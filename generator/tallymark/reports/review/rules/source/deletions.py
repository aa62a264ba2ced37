"""`test-deleted`: a test went, and was not moved, renamed or parametrised."""

from collections.abc import Iterator

from tallymark.core.wording import listed
from tallymark.evidence.file_kinds import stem, tested_stem
from tallymark.evidence.source import TestCode
from tallymark.reports.review.model import Finding
from tallymark.reports.review.rules.source.change import RemovedCode, TestChange
from tallymark.reports.review.rules.source.findings import about_test
from tallymark.reports.review.rules.source.pairing import Pairing, reach


def deleted_tests(change: TestChange, pairing: Pairing, removed: RemovedCode) -> Iterator[Finding]:
    gone = {it.test.id for it in pairing.gone}
    staying = {_twin_key(after): after for _, after in pairing.kept if after.code.checks}
    for it in pairing.gone:
        # A subtest that went with its parent is no news of its own.
        if it.test.id.removesuffix(f"::{it.test.name}") in gone:
            continue
        if it.test.name in change.unread_text:
            continue
        twin = staying.get(_twin_key(it))
        excuse = (
            f"`{twin.test.name}` has the same body"
            if twin
            else _code_that_went(it, change, removed)
        )
        text = f"It was deleted, and {excuse}." if excuse else "It was deleted."
        yield about_test("test-deleted", it.test, text, blocks=not excuse)


def _twin_key(it: TestCode) -> tuple[object, ...]:
    """Under another group's set-up, the same body checks something else."""
    return it.test.path, it.test.names[:-1], it.code.words, it.code.checks


def used_words(it: TestCode, change: TestChange) -> set[str]:
    """Its own, its helpers' and its set-up's, and its file's where that went too."""
    path = it.test.path
    rest = () if path in change.after else change.before[path].rest
    return reach(it, change.before).union(it.set_up, rest)


def _code_that_went(it: TestCode, change: TestChange, removed: RemovedCode) -> str:
    path, used = it.test.path, used_words(it, change) & removed.names
    names = sorted(used, key=lambda name: (name not in it.code.calls, name))
    files = [file for file in removed.files if stem(file).lower() == tested_stem(path)]
    went = [f"`{name}`" for name in names or sorted(files) * (path not in change.after)]
    return f"so was the code that it used: {listed(went, 3)}" if went else ""
