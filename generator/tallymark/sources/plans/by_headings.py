"""Readings in which numbered headings mark the steps, or the phases that hold them."""

from collections import defaultdict

from tallymark.sources.plans.by_lists import checkboxes, task_rows
from tallymark.sources.plans.outline import Node
from tallymark.sources.plans.places import (
    NO_WORK,
    WORK,
    in_order,
    innermost,
    is_action,
    mostly,
    placed,
    weightiest,
)
from tallymark.sources.plans.roles import role_of
from tallymark.sources.plans.verbs import is_order


def task_headings(top: Node) -> list[Node]:
    """The weightiest series of `Task 1`, `Task 2`. Another series within it is their parts."""
    series: dict[tuple[str, bool], list[Node]] = defaultdict(list)
    for parent, role in placed(top):
        for node in parent.headings:
            kind = node.label.kind
            if node.stands_in and parent.label.kind == "number" and node.label.series == "change":
                continue  # It is a part of that numbered change.
            if kind == "task" or (kind in ("code", "step") and role not in NO_WORK):
                # `A1` and `B1` are one series, lettered by phase.
                name = f"level {node.level}" if kind == "code" else node.label.series
                series[name, node.stands_in].append(node)
    lists = [innermost(nodes) for nodes in series.values()]
    return weightiest([nodes for nodes in lists if len(nodes) > 1] or lists)


def phases(top: Node) -> list[Node]:
    """The steps in each phase. A phase that lists none is a step itself."""
    found = _phase_headings(top)
    # Numbered lists in only some phases, or of things and not of actions, are details.
    numbered = [node for phase in found for node in _numbered_items(phase)]
    is_english = any(is_order(node.text) for phase in found for node in phase.walk())
    by_numbers = 3 * sum(map(_lists_steps, found)) >= 2 * len(found) and (
        mostly(numbered, is_action) or not is_english
    )
    steps = [
        step
        for phase in found
        for step in _marked_steps(phase) or (by_numbers and _numbered_items(phase)) or [phase]
    ]
    # Titles that come again in each phase are its form, and not its steps.
    return found if 2 * len({step.label.rest for step in steps}) <= len(steps) else steps


def _phase_headings(top: Node) -> list[Node]:
    """A plan may go through its phases twice, as a design and as work. The work counts."""
    series: dict[tuple[str, int], dict[str, tuple[bool, int, Node]]] = defaultdict(dict)
    for parent, role in placed(top):
        found = [node for node in parent.headings if node.label.kind == "phase"]
        if role in ("checks", "acceptance"):
            continue
        is_work = role == "work" and any(map(_lists_steps, found))
        for node in found:
            if role not in NO_WORK or not node.stands_in:
                known = series[node.label.series, node.level]
                entry = (is_work, node.weight, node)
                if entry[:2] > known.get(node.label.count, (False, 0))[:2]:
                    known[node.label.count] = entry
    lists = (in_order(node for *_, node in known.values()) for known in series.values())
    return weightiest(nodes for nodes in lists if len(nodes) > 1)


def _lists_steps(phase: Node) -> bool:
    return bool(_marked_steps(phase) or _numbered_items(phase))


def _marked_steps(phase: Node) -> list[Node]:
    places = [node for node, role in placed(phase, "work") if role not in NO_WORK]
    inner = [node for place in places for node in place.headings if role_of(node) != "acceptance"]
    numbered = [node for node in inner if node.label.kind not in ("none", "phase", "topic")]
    # Where a phase has a section for its work, the boxes in its other sections are checks.
    work = [node for node in phase.headings if role_of(node) in WORK] or [phase]
    boxes = [box for section in work for box in checkboxes(section, "work")]
    return _finest(numbered) or boxes or task_rows(places)


def _numbered_items(phase: Node) -> list[Node]:
    places = [
        node
        for node, role in placed(phase, "work")
        if role not in NO_WORK and (node.label.kind == "phase" or role_of(node) in WORK)
    ]
    captions = [node for node in phase.children if node.kind == "paragraph"]
    places += [node for node in captions if role_of(node) == "plain"]
    return in_order(node for place in places for node in place.children if node.kind == "numbered")


def numbered_headings(top: Node) -> list[Node]:
    """`1. Add the model`, but not the numbered sections of a document, nor numbered decisions."""
    found: dict[str, list[Node]] = defaultdict(list)
    for parent, role in placed(top):
        numbered = [node for node in parent.headings if node.label.kind in ("number", "series")]
        if not numbered or _are_sections(numbered):
            continue
        first = numbered[0].label
        # Numbers that carry on under `Testing` are still the work's.
        carries_on = role == "checks" and first.count.isdigit() and first.count != "1"
        if role in WORK or carries_on or (role == "plain" and mostly(numbered, is_action)):
            found[first.series] += numbered
    nodes = weightiest(map(_finest, found.values()))
    return nodes if len(nodes) > 1 else []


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


def _are_sections(headings: list[Node]) -> bool:
    sections = [node for node in headings if role_of(node) in ("aside", "work", "acceptance")]
    return 4 * len(sections) > len(headings)
