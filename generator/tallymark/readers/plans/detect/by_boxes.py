"""Finds the checkboxes that may be a plan's steps."""

from collections.abc import Iterator

from tallymark.readers.plans.detect.places import (
    NO_WORK,
    StepList,
    in_order,
    is_part_of,
    makes_an_edit,
    placed,
    places_of_work,
    weight_of,
)
from tallymark.readers.plans.markup.outline import Node, remembered
from tallymark.readers.plans.words.roles import name_of, role_of
from tallymark.readers.plans.words.section_names import ITS_WORK, Role

_SWEEPS: dict[str, tuple[Role, ...]] = {"every box but criteria": ("acceptance",), "every box": ()}


def box_lists(top: Node) -> Iterator[StepList]:
    if not _has_boxes(top):
        return
    yield StepList(labelled_boxes(top), "numbered tasks", {"every numbered box": 1})
    yield StepList(checkboxes(top), "checkboxes", {"every box of work": 1})
    yield StepList(progress(top), "its progress list")
    for feature, barred in _SWEEPS.items():
        yield StepList(_less_groups(_all_boxes(top, barred)), "checkboxes", {feature: 1})
    places = places_of_work(top)
    beside = {part for place in places for part in _beside_its_work(place)}
    for section in (place for place in places if place not in beside):
        yield StepList(checkboxes(section, "work"), "checkboxes")


@remembered
def _has_boxes(top: Node) -> bool:
    return any(node.ticked is not None or _has_boxes(node) for node in top.children)


def labelled_boxes(top: Node) -> list[Node]:
    """Checkboxes such as `T004` or `2.1`, with any that stand among them unnumbered."""
    found: list[Node] = []
    apart: list[Node] = []
    for parent, role in placed(top):
        boxes = [box for box in boxes_in(parent) if box.kind != "heading"]
        labelled = [box for box in boxes if is_labelled(box)]
        if role not in NO_WORK and 2 * len(labelled) > len(boxes):
            found += boxes
        elif role not in ("acceptance", "log") or parent.label.kind == "number":
            found += labelled
        else:
            apart += labelled
    # `T074` is one of the tasks wherever it stands, unless it only tells of one again.
    series, labels = {box.label.series for box in found} - {""}, {box.label.text for box in found}
    found += (box for box in apart if box.label.series in series and box.label.text not in labels)
    leaves = _less_groups(found)
    return leaves if len(leaves) > 1 else []


def _less_groups(boxes: list[Node]) -> list[Node]:
    """`1` only groups `1.1` and `1.2`."""
    groups = {box.label.group for box in boxes} - {""}
    return in_order(box for box in boxes if box.label.count not in groups)


def checkboxes(top: Node, role: Role = "plain") -> list[Node]:
    """Those under `Testing` are work too if they write tests, or if the plan is all checklist."""
    if not _has_boxes(top):
        return []
    places = list(placed(top, role))
    beside = {part for place, _ in places for part in _beside_its_work(place)}
    lists = [
        ("work" if _is_a_kind_of_work(parent) else own, boxes_in(parent))
        for parent, own in places
        if parent not in beside
    ]
    work = [box for own, boxes in lists if own not in NO_WORK for box in boxes]
    is_checklist = 3 * sum(weight_of(boxes) for _, boxes in lists) > 2 * top.weight
    tests = [
        box
        for own, boxes in lists
        if own == "checks" and (is_checklist or 2 * sum(map(makes_an_edit, boxes)) >= len(boxes))
        for box in boxes
    ]
    # Among numbered tasks, `Sources` or `Notes` is the name of a part of the product.
    asides = (box for own, boxes in lists if own == "aside" and is_checklist for box in boxes)
    return _less_groups([*work, *tests, *filter(is_labelled, asides)]) if work else []


def _all_boxes(place: Node, barred: tuple[Role, ...]) -> list[Node]:
    """In a long checklist, a section's name is more often a part of the product than a role."""
    below = (
        node
        for node in place.children
        if node.children and node.kind in ("heading", "paragraph") and role_of(node) not in barred
    )
    return [*boxes_in(place), *(box for node in below for box in _all_boxes(node, barred))]


def _beside_its_work(phase: Node) -> list[Node]:
    """Where a phase has a section called `Changes`, the boxes in its other sections are checks."""
    is_phase = phase.label.kind == "phase"
    if not is_phase or not any(name_of(node) in ITS_WORK for node in phase.headings):
        return []
    others = (node for node in phase.headings if role_of(node) == "plain")
    return [
        part for node in others for part in node.walk() if part.kind in ("heading", "paragraph")
    ]


def _is_a_kind_of_work(section: Node) -> bool:
    """As `Testing` is beside `Backend` and `Frontend`, below some greater heading."""
    return 2 < section.level <= 6 and name_of(section) in ("testing", "tests")


def progress(top: Node) -> list[Node]:
    return [box for parent, role in placed(top) if role == "log" for box in boxes_in(parent)]


def is_labelled(node: Node) -> bool:
    return node.label.kind in ("task", "step", "code", "number")


@remembered
def boxes_in(parent: Node) -> list[Node]:
    items = (node for node in parent.children if node.is_item or node.ticked is not None)
    own = [item for item in items if not is_part_of(item, parent)]
    are_tasks = 2 * sum(map(is_labelled, own)) > len(own)
    return [box for item in own for box in _leaf_boxes(item, is_task=are_tasks)]


def _leaf_boxes(item: Node, *, is_task: bool = False) -> list[Node]:
    """A parent only groups its boxes, unless it is among numbered tasks and they are not."""
    if item.kind == "heading":
        return [item] if item.ticked is not None else []
    if item.ticked is None and role_of(item) in NO_WORK:
        return []
    below = [box for child in item.children for box in _leaf_boxes(child)]
    if item.ticked is None:
        return below
    holds_parts = (is_task or is_labelled(item)) and not any(map(is_labelled, below))
    return below if below and not holds_parts else [item]
