"""Accounts for held rows that vanished in everyday work, by the new rows in their place."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from tallymark.reports.reckoning.model.row import Row
from tallymark.reports.reckoning.rules.stand_ins import stands_for_suite

# Where the id of a suite or test ends, and that of something inside it goes on.
_JOINT = re.compile(r"::|[/\[(]| > | #\d| with data set ")
_PARAMETERS = re.compile(r"[\[(]| #\d+$| with data set ")
_UNREACHED = re.compile(r"\btests? \d+(?: to \d+)?$")
_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
_FILLERS = frozenset(("test", "it", "should", "the", "req", "fr", "nfr", "sc", "issue", "gh"))
_MOST_COMPARED = 200


def without_successor(vanished: Sequence[Row], new: Sequence[Row], suites: set[str]) -> list[Row]:
    """Those of the vanished that nothing took the place of. `new` are the rows that the earlier
    run did not have, and `suites` those that have results now."""
    left = _outside_families(vanished, [row for row in new if row.entity == "case"], suites)
    spare = list(new)
    # One new row succeeds one old one. The surest likeness pairs off first.
    likenesses: list[Callable[[Row], Hashable | None]] = [
        lambda row: (row.entity, row.title, _state(row)) if _is_open(row) else None,
        lambda row: row.body or None,
        lambda row: (
            (row.suite, _state(row), *row.cited) if _is_open_case(row) and row.cited else None
        ),
    ]
    for likeness in likenesses:
        left, spare = _pair_off(left, spare, likeness, likeness)
    left, spare = _pair_by_name(left, spare)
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
            not (stands_for_suite(row) and row.suite in suites)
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


def _is_open(row: Row) -> bool:
    return row.class_ in ("unmeasured", "broken")


def _is_open_case(row: Row) -> bool:
    return row.entity == "case" and _is_open(row)


def _state(row: Row) -> tuple[str | None, str]:
    # A failure's message quotes code, which a rename changes.
    return row.result, "" if row.result == "fail" else row.reason


def _pair_by_name(old: list[Row], new: list[Row]) -> tuple[list[Row], list[Row]]:
    """Pairs tests that fail or are skipped alike, and whose names are much the same."""
    waiting: defaultdict[Hashable, list[Row]] = defaultdict(list)
    for row in filter(_is_open_case, new):
        waiting[row.suite, _state(row)].append(row)
    left, taken = [], set()
    for row in old:
        near = waiting[row.suite, _state(row)]
        if found := next((it for it in near[:_MOST_COMPARED] if _is_named_like(row, it)), None):
            near.remove(found)
            taken.add(found.id)
        else:
            left.append(row)
    return left, [row for row in new if row.id not in taken]


def _is_named_like(one: Row, other: Row) -> bool:
    shorter, longer = sorted(map(_own_words, (one, other)), key=len)
    return 2 * len(shorter & longer) >= len(shorter) > 0 and 3 * len(shorter & longer) >= len(
        longer
    )


def _own_words(row: Row) -> set[str]:
    """Those of its own name, less its groups' and the ids that it cites."""
    name = re.split(r"::| > ", row.title)[-1]
    return {word.lower() for word in _WORD.findall(name)} - _FILLERS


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
