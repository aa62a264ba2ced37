"""Finds the steps that phases, or other headings, hold between them."""

from collections.abc import Callable, Iterator

from tallymark.readers.plans.detect.by_boxes import checkboxes, progress
from tallymark.readers.plans.detect.by_lists import task_rows
from tallymark.readers.plans.detect.places import (
    NO_WORK,
    WORK,
    StepList,
    in_order,
    innermost,
    placed,
    places_of_work,
    subheadings,
)
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.words.roles import role_of
from tallymark.readers.plans.words.section_names import Role


def steps_within(groups: list[Node]) -> Iterator[StepList]:
    """One list for each way in which they may list steps. A group that lists none is a step."""
    if len(groups) < 2:
        return
    ways = [[way(group) for group in groups] for way in (_numbered, _boxes, _items, _rows)]
    ways.append([next(filter(None, lists), []) for lists in zip(*ways, strict=True)])
    ways += [lists for way in (_any_rows, _bullets) if all(lists := list(map(way, groups)))]
    kind = groups[0].label.kind
    if kind == "phase" and all(named := list(map(subheadings, groups))):
        ways.append(named)
    for lists in filter(any, ways):
        steps = [step for group, own in zip(groups, lists, strict=True) for step in own or [group]]
        if 2 * len({step.label.rest for step in steps}) <= len(steps):
            continue  # Titles that come again in each group are its form, and not its steps.
        bare = lists.count([]) / len(groups)
        features = {
            "grouped by phase": kind == "phase",
            "bare groups": bare,
            "a bare group": bare > 0,
        }
        yield StepList(steps, "phases" if kind == "phase" else "its section of work", features)


def _numbered(group: Node) -> list[Node]:
    inner = (node for place in places_of_work(group) for node in place.headings)
    labelled = (node for node in inner if node.label.kind not in ("none", "topic"))
    own = (group.label.series, group.label.count)
    others = [node for node in labelled if (node.label.series, node.label.count) != own]
    # Beside tasks, a checkpoint only checks them.
    work = [node for node in others if node.label.series != "checkpoint"] or others
    return _finest([node for node in work if role_of(node) != "acceptance"])


def _finest(headings: list[Node]) -> list[Node]:
    """`2` only groups `2.1` and `2.2`, while an `A` or another `1` below it is a part of it."""
    members = set(headings)
    parts = {
        part
        for node in headings
        for child in node.headings
        if child in members and not _extends(child.label.count, node.label.count)
        for part in child.walk()
    }
    return innermost([node for node in headings if node not in parts])


def _extends(count: str, above: str) -> bool:
    return count != above and count.startswith(above)


def _boxes(group: Node) -> list[Node]:
    """Where it has a section for its work, the boxes in its other sections are checks."""
    work = [node for node in group.headings if role_of(node) in WORK] or [group]
    return [box for section in work for box in checkboxes(section, "work")] or progress(group)


def _items(group: Node) -> list[Node]:
    """Its numbered items, from the likeliest place that has any."""
    places = [(place, role) for place, role in placed(group) if role not in NO_WORK]
    likeliest: list[Callable[[Node, Role], bool]] = [
        lambda place, _: place is not group and role_of(place) == "work",
        lambda place, _: place is group,
        lambda _, role: role in WORK,
        lambda place, role: place.kind == "paragraph" and role == "plain",
    ]
    for is_likely in likeliest:
        nodes = (
            node for place, role in places if is_likely(place, role) for node in place.children
        )
        if items := in_order(node for node in nodes if node.kind == "numbered"):
            return items
    return []


def _rows(group: Node) -> list[Node]:
    return task_rows(places_of_work(group))


def _any_rows(group: Node) -> list[Node]:
    return _of_kind(group, "row")


def _bullets(group: Node) -> list[Node]:
    return [node for node in _of_kind(group, "bullet") if node.ticked is None]


def _of_kind(group: Node, kind: str) -> list[Node]:
    places = places_of_work(group)
    named = [place for place in places if place is not group and role_of(place) == "work"]
    return in_order(n for place in named or places for n in place.children if n.kind == kind)
