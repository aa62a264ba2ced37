"""Accounts for unmeasured rows that vanished in everyday work, by the new rows in their place."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from tallymark.reports.reckoning.model.row import Row

# Where the id of a suite or test ends, and that of something inside it goes on.
_JOINT = re.compile(r"::|[/\[(]| > | #\d| with data set ")
_PARAMETERS = re.compile(r"[\[(]| #\d+$| with data set ")
_UNREACHED = re.compile(r"\btests? \d+(?: to \d+)?$")


def without_successor(vanished: Sequence[Row], new: Sequence[Row], now: Sequence[Row]) -> list[Row]:
    """Those of the vanished that nothing took the place of. `new` are the rows of `now` that the
    earlier run did not have."""
    suites = {row.suite for row in now if row.entity == "case"}
    left = _outside_families(vanished, [row for row in new if row.entity == "case"], suites)
    spare = list(new)
    # One new row succeeds one old one. The surest likeness pairs off first.
    likenesses: list[Callable[[Row], Hashable | None]] = [
        lambda row: (row.entity, row.title, row.reason) if row.class_ == "unmeasured" else None,
        lambda row: (row.suite, row.status, row.reason) if _is_silent_case(row) else None,
        lambda row: (row.status, row.reason) if _is_silent_case(row) else None,
    ]
    for likeness in likenesses:
        left, spare = _pair_off(left, spare, likeness, likeness)
    # A test whose file was moved, whatever became of it there.
    left, spare = _pair_off(
        left,
        spare,
        lambda row: row.title if row.suite and row.suite not in suites else None,
        lambda row: row.title if row.entity == "case" else None,
    )
    # A test that was planned and never reached has no name until it runs.
    left, _ = _pair_off(
        left,
        spare,
        lambda row: row.suite if row.status == "open" and _UNREACHED.search(row.title) else None,
        lambda row: row.suite if row.entity == "case" else None,
    )
    return left


def _outside_families(vanished: Sequence[Row], new: list[Row], suites: set[str]) -> list[Row]:
    """Leaves out a row that was split into new ones, folded into one, or given new parameters."""
    parents = {parent for row in new for parent in _ancestors(row.id)}
    wholes = {name for row in new for name in _names(row)}
    tests = {_without_parameters(row) for row in new if row.suite}
    return [
        row
        for row in vanished
        if not row.suite
        or (
            not (row.whole_suite and row.suite in suites)
            and parents.isdisjoint(_names(row))
            and wholes.isdisjoint(_ancestors(row.id))
            and _without_parameters(row) not in tests
        )
    ]


def _ancestors(case_id: str) -> Iterator[str]:
    return (case_id[: joint.start()] for joint in _JOINT.finditer(case_id, 1, 2000))


def _names(row: Row) -> tuple[str, ...]:
    # pytest names a folder that it skips whole just as it names a module.
    return (row.id, row.suite.removesuffix(".py")) if row.whole_suite else (row.id,)


def _without_parameters(row: Row) -> tuple[str, str]:
    # A bracket that opens a name is a tag, as in `[REQ-012] logs in`.
    start = _PARAMETERS.search(row.title, 1)
    return row.suite, row.title[: start.start()] if start else row.title


def _is_silent_case(row: Row) -> bool:
    return row.entity == "case" and row.class_ == "unmeasured"


def _pair_off(
    old: list[Row],
    new: list[Row],
    old_key: Callable[[Row], Hashable | None],
    new_key: Callable[[Row], Hashable | None],
) -> tuple[list[Row], list[Row]]:
    """What is left of each side after rows with equal keys are paired. None pairs with nothing."""
    waiting: defaultdict[Hashable, list[Row]] = defaultdict(list)
    for row in new:
        waiting[new_key(row)].append(row)
    left = []
    for row in old:
        key = old_key(row)
        if key is not None and waiting[key]:
            waiting[key].pop()
        else:
            left.append(row)
    return left, [row for rows in waiting.values() for row in rows]
