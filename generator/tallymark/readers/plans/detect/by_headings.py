"""Finds the runs of numbered headings that may be a plan's steps, or the groups that hold them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from tallymark.readers.plans.detect.by_groups import steps_within
from tallymark.readers.plans.detect.places import (
    NO_WORK,
    StepList,
    in_order,
    innermost,
    is_part_of,
    is_section,
    placed,
    weight_of,
)
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.words.roles import role_of
from tallymark.readers.plans.words.section_names import Role

_SHAPES = {"phase": "phases"} | dict.fromkeys(("number", "series", "topic"), "numbered headings")
TASK_MARKS = ("task", "unit", "implementation unit", "T", "U")
_ANY = "*"
_Kinship = tuple[str, str, int]


def task_headings(top: Node) -> list[Node]:
    """Real headings that say `Task 1`, `Task 2`, or `U1`, `U2`."""
    headings = (node for place, _ in placed(top) for node in place.headings if not node.stands_in)
    series: dict[str, dict[tuple[str, str], Node]] = defaultdict(dict)
    for node in (node for node in headings if node.label.series in TASK_MARKS):
        # A summary or a log may head the same task again, with a mark after it.
        name = node.label.count, "".join(filter(str.isalnum, node.label.rest.partition("(")[0]))
        known = series[node.label.series].setdefault(name, node)
        series[node.label.series][name] = max(known, node, key=lambda telling: telling.weight)
    lists = (innermost(list(tasks.values())) for tasks in series.values())
    return max(lists, key=weight_of, default=[])


def heading_lists(top: Node) -> Iterator[StepList]:
    for series in dict.fromkeys(map(tuple, _series(top))):
        if not series:
            continue
        sections = sum(map(is_section, series)) / len(series)
        among = {"among sections": sections}
        pieces = tuple(node for node in series if not is_section(node))
        for kept in dict.fromkeys((series, pieces) if sections <= 1 / 3 else (pieces,)):
            if headings := innermost(list(kept)):
                yield StepList(headings, _SHAPES.get(kept[0].label.kind, "task headings"), among)
                for found in steps_within(headings):
                    yield replace(found, features=among | found.features)


def _series(top: Node) -> Iterator[list[Node]]:
    """Headings that are numbered alike: all of them, and each part that may stand alone."""
    kin: dict[_Kinship, list[Node]] = defaultdict(list)
    trails: dict[Node, tuple[Node, ...]] = {top: ()}
    roles: dict[Node, Role] = {}
    for place, role in placed(top):
        for node in place.children:
            trails[node] = (*trails[place], place)
        for node in place.headings:
            for kinship in [] if is_part_of(node, place) else _kinships(node):
                kin[kinship].append(node)
            roles[node] = role
    for everywhere in map(in_order, kin.values()):
        # Numbers that carry on under `Testing` are still the work's.
        barred = NO_WORK if everywhere[0].label.kind == "number" else ("acceptance", "checks")
        if "." not in everywhere[0].label.count:
            yield from (run for run in _rising_runs(everywhere) if roles[run[0]] not in barred)
        headings = [node for node in everywhere if roles[node] not in barred]
        sections = defaultdict(list)
        for node in headings:
            for section in trails[node]:
                sections[section].append(node)
        in_work = [node for node in headings if roles[node] not in NO_WORK]
        yield from map(_each_phase_once, (in_work, *sections.values()))


def _kinships(heading: Node) -> list[_Kinship]:
    label = heading.label
    if label.kind == "none":
        return []
    if label.kind == "number":
        form = f"{'letter' if label.count[0].isalpha() else 'digit'} {'.' in label.count}"
        return [(label.kind, form, heading.level)]
    if role_of(heading) != "plain":
        return []
    levels = (heading.level, -heading.stands_in)
    own: list[_Kinship] = [(label.kind, label.series, level) for level in levels]
    if "." in label.count:
        own.append((label.kind, f"{label.series}.", heading.level))
    # `A1` and `B1` are one series, lettered by phase. So are `Epic 1` and `Phase 2`.
    return own if label.kind in ("series", "topic") else [*own, (label.kind, _ANY, heading.level)]


def _each_phase_once(headings: list[Node]) -> list[Node]:
    """A plan may speak of a phase twice. The fuller telling counts."""
    tellings: dict[object, list[Node]] = defaultdict(list)
    for node in headings:
        label = node.label
        tellings[(label.series, label.count) if label.kind == "phase" else node].append(node)
    return in_order(max(nodes, key=lambda node: node.weight) for nodes in tellings.values())


def _rising_runs(headings: list[Node]) -> Iterator[list[Node]]:
    """Cut where the numbers start again."""
    run: list[Node] = []
    for node in headings:
        if run and node.label.place <= run[0].label.place:
            yield run
            run = []
        run.append(node)
    yield run
