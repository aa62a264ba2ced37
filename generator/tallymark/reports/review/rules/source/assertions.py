"""`test-emptied` and `assertions-removed`: a test stays, and checks less."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tallymark.core.wording import counted
from tallymark.evidence.source import Check, Code, FileCode, TestCode
from tallymark.reports.review.model import Finding, Kind
from tallymark.reports.review.rules.source.change import TestChange
from tallymark.reports.review.rules.source.findings import about_test
from tallymark.reports.review.rules.source.pairing import Pairing, telling

_HELPER_NAME = re.compile(r"(?i)_?(?:assert|check|verify|expect|ensure)_?\w+")
_LOGS = re.compile(r"(?i)log|info|debug|warn|error|trace|skip|sleep")
# A library's call that may fail a test, though the language's rules do not list it.
_MAY_CHECK = re.compile(
    r"(?i)assert|check|verif|expect|compare|ensure|validate|must|should|snapshot|golden|eventually"
    r"|^(?:test|wait_?for|(?:get|find)(?:all)?by|unwrap|raise_for)"
)
# The share of a test's words that it has from the test that it was split from.
_SPLIT_OFF = 0.8

Verdict = tuple[Kind, bool, str]
"""The kind, whether it blocks, and the text."""


class Assertions:
    """A test's assertions, with those of the helpers that it calls in the changed files."""

    def __init__(self, files: Mapping[str, FileCode]) -> None:
        self._files = files
        self.helpers = {name: it for file in files.values() for name, it in file.helpers.items()}

    def of(self, path: str, start: Code) -> list[Check]:
        own = self._files[path].helpers
        checks, seen, pending = list[Check](), set[str](), [start]
        while pending:
            code = pending.pop()
            checks += code.checks
            called = sorted(code.calls - seen)
            seen.update(called)
            pending += filter(None, (own.get(name) or self.helpers.get(name) for name in called))
        return checks


@dataclass(frozen=True)
class Edit:
    """One test that stays, with its assertions on each side."""

    before: TestCode
    after: TestCode
    old: Sequence[Check]
    new: Sequence[Check]
    lost: int
    new_calls: frozenset[str]
    """What it did not call before, and no changed file of tests defines."""

    @cached_property
    def had(self) -> Counter[str]:
        return _live(self.old)

    @cached_property
    def has(self) -> Counter[str]:
        return _live(self.new)


def edits_of(change: TestChange, pairing: Pairing) -> list[Edit]:
    old, new = Assertions(change.before), Assertions(change.after)
    edited = [pair for pair in pairing.kept if pair[0].code.checks != pair[1].code.checks]
    arrivals = {it: _live(it.code.checks) for it in pairing.added}
    arrivals |= {now: _live(now.code.checks) - _live(was.code.checks) for was, now in edited}
    edits = []
    for before, after in pairing.kept:
        was, now = old.of(before.test.path, before.code), new.of(after.test.path, after.code)
        is_same = was == now and before.code.words == after.code.words
        is_off = after.test.never_runs or (after.test.skip and not after.test.skip.condition)
        if not (is_same or is_off):
            had, has = _live(was), _live(now)
            missing = had - has - Counter(it.text for it in now if it.disarmed)
            lost = had.total() - has.total() - _moved(before, missing, arrivals)
            calls = (after.code.calls - before.code.calls).difference(new.helpers)
            edits.append(Edit(before, after, was, now, lost, calls))
    return edits


def _moved(test: TestCode, missing: Counter[str], arrivals: Mapping[TestCode, Counter[str]]) -> int:
    """How many turn up in tests that were split from it: those that say little else."""
    words, found = telling(test.code.words), Counter[str]()
    for other, checks in arrivals.items() if missing else ():
        if not checks.keys().isdisjoint(missing):
            theirs = telling(other.code.words)
            found += checks if len(theirs & words) >= _SPLIT_OFF * len(theirs) else Counter()
    return (missing & found).total()


def calls_in_place_of_assertions(edits: Sequence[Edit]) -> set[str]:
    return {name for it in edits if it.lost > 0 for name in it.new_calls}


def weakened_tests(
    edits: Sequence[Edit], pairing: Pairing, helpers: Collection[str]
) -> Iterator[Finding]:
    """`helpers` are those of the new calls that the tests' unchanged files define."""
    found = [
        about_test(verdict[0], it.after.test, verdict[2] + _old_name(it), blocks=verdict[1])
        for it in edits
        if (verdict := _fewer(it, helpers) or _guarded(it) or _loosened(it))
    ]
    # A subtest and its parent lose the same assertions, and one finding says so.
    emptied = {it.subject for it in found if it.blocks}
    lesser = (*(it.subject for it in found), *(it.test.id for it in pairing.gone))
    parents = {_parent(subject) for subject in lesser} - emptied
    return (it for it in found if it.subject not in parents and _parent(it.subject) not in emptied)


def weakened_helpers(change: TestChange) -> Iterator[Finding]:
    """Of those in files with no tests, since the tests that call them may not have changed."""
    old, new = Assertions(change.before), Assertions(change.after)
    for path in sorted(change.before.keys() & change.after.keys()):
        earlier, file = change.before[path].helpers, change.after[path]
        for name in () if file.tests else (it for it in file.helpers if it in earlier):
            was, now = earlier[name], file.helpers[name]
            had, has = _live(old.of(path, was)).total(), _live(new.of(path, now)).total()
            if had and not has and not any(map(_MAY_CHECK.search, now.calls - was.calls)):
                yield Finding(
                    kind="assertions-removed",
                    blocks=False,
                    subject=f"{path}::{name}",
                    path=path,
                    line=now.line,
                    text=f"This helper had {counted(had, 'assertion')}, and has none.",
                )


def _fewer(edit: Edit, helpers: Collection[str]) -> Verdict | None:
    before, after, had, has = edit.before, edit.after, edit.had.total(), edit.has.total()
    if after.test.hollow and not before.test.hollow and (edit.lost > 0 or not had):
        return "test-emptied", True, "It now does nothing, or only asserts a constant."
    dropped = sorted(filter(_HELPER_NAME.fullmatch, before.code.calls - after.code.calls))
    if dropped and not (had or has or after.code.calls - before.code.calls):
        return "test-emptied", True, f"It no longer calls `{dropped[0]}`, and asserts nothing."
    is_unreached = not after.code.calls and before.code.calls <= set(after.code.words)
    if before.code.calls and is_unreached and not (had or has):
        return "test-emptied", True, "What it calls is no longer reached, or cannot fail it."
    if edit.lost <= 0:
        return None
    counts = f"It had {counted(had, 'assertion')}, and has {has or 'none'}"
    kind: Kind = "assertions-removed" if has else "test-emptied"
    if why := next((it.disarmed for it in edit.new if it.disarmed and it not in edit.old), ""):
        return kind, not has, f"{counts} that can fail: {why}."
    is_tabled = has and after.test.parametrised and not before.test.parametrised
    if is_tabled or any(map(_MAY_CHECK.search, edit.new_calls)):
        return None
    # A call that is given all that the assertions were given may well be one.
    is_respelt = telling(before.code.words) <= set(after.code.words)
    able = (it for it in edit.new_calls if it in helpers or (is_respelt and not _LOGS.match(it)))
    if helper := min(able, default=""):
        return "assertions-removed", False, f"{counts}. It now calls `{helper}`."
    return kind, not has, f"{counts}."


def _guarded(edit: Edit) -> Verdict | None:
    """The same assertions are now reached only under a condition."""
    open_before = {it.text for it in edit.old if not it.guards and not it.disarmed}
    open_before -= {it.text for it in edit.new if not it.guards}
    guarded = [it for it in edit.new if it.guards and it.text in open_before]
    if not guarded:
        return None
    under = f"only under `{guarded[0].guards[-1]}`"
    if len(guarded) == edit.has.total():
        return "test-skipped", False, f"It now checks something {under}."
    return "assertions-removed", False, f"{len(guarded)} of its assertions now count {under}."


def _loosened(edit: Edit) -> Verdict | None:
    loose = {it.text for it in (*edit.old, *edit.new) if it.is_loose}
    gone, come = (
        Counter(text in loose for text in side.elements())
        for side in (edit.had - edit.has, edit.has - edit.had)
    )
    count = min(come[True] - gone[True], gone[False] - come[False])
    text = f"In place of {counted(count, 'assertion')}, it only asserts that a value is there."
    return ("assertions-removed", False, text) if count > 0 else None


def _old_name(edit: Edit) -> str:
    name = edit.before.test.name
    return "" if name == edit.after.test.name else f" It was called `{name}`."


def _live(checks: Sequence[Check]) -> Counter[str]:
    return Counter(it.text for it in checks if not it.disarmed)


def _parent(test_id: str) -> str:
    return test_id.rpartition("::")[0]
