"""Finds the inputs of an earlier run that a later one has no row from."""

from collections import defaultdict
from dataclasses import dataclass
from posixpath import dirname, splitext

from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import Row


@dataclass(frozen=True)
class Missing:
    inputs: tuple[str, ...]
    rows: frozenset[str]
    """The earlier rows that came from them. Also the cases of stale and interrupted files."""


def find_missing(earlier: Reckoning, later: Reckoning) -> Missing:
    missing = _missing_inputs(earlier, later)
    if not (later.stale or any(each.interrupted for each in later.inputs)):
        return missing
    # What a stale or interrupted file lacks has not gone: it may be another branch's, or unreached.
    fresh = {each.path for each in later.inputs if not (each.stale or each.interrupted)}
    read = {row_id for each in earlier.inputs if each.path in fresh for row_id in each.ids}
    cases = {row.id for row in earlier.rows if row.result and not row.vanished}
    return Missing(missing.inputs, missing.rows | (cases - read))


def _missing_inputs(earlier: Reckoning, later: Reckoning) -> Missing:
    """A file is not missing when it was only renamed, or its rows now come from other files."""
    earlier_paths = {each.path for each in earlier.inputs if each.ids}
    if earlier_paths <= {each.path for each in later.inputs if each.ids}:
        return Missing((), frozenset())
    before, now = _feeds(earlier), _feeds(later)
    rows_before = {row.id: row for row in earlier.rows}
    rows_now = {row.id: row for row in later.rows if not row.no_result}
    newcomers = {row_id for name in now.keys() - before.keys() for row_id in now[name]}
    new_titles = {rows_now[i].title for i in newcomers - rows_before.keys() if i in rows_now}
    missing = {}
    for name in sorted(before.keys() - now.keys()):
        ids = before[name]
        moved = sum(i in rows_before and rows_before[i].title in new_titles for i in ids)
        if not ids <= rows_now.keys() and newcomers.isdisjoint(ids) and 2 * moved <= len(ids):
            missing[name] = ids
    return Missing(tuple(missing), frozenset().union(*missing.values()))


def _feeds(run: Reckoning) -> dict[str, set[str]]:
    """The ids from each input. A folder with a file for each brief or test class is one input."""
    rows = {row.id: row for row in run.rows}
    feeds: defaultdict[str, set[str]] = defaultdict(set)
    for each in run.inputs:
        if not each.ids:
            continue
        if each.kind == "briefs":
            name = "the briefs"
        elif _is_one_class(each.path, rows.get(each.ids[0])):
            name = dirname(each.path)
        else:
            name = each.path
        feeds[name].update(each.ids)
    return feeds


def _is_one_class(path: str, case: Row | None) -> bool:
    """Surefire and Gradle write `TEST-com.shop.CartTest.xml`."""
    name = splitext(path.rpartition("/")[2])[0]
    test_class = name.removeprefix("TEST-")
    return bool(case and dirname(path) and name != test_class and case.suite.endswith(test_class))
