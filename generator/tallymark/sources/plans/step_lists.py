"""Chooses the list that holds a plan's steps, among the many lists that a plan has."""

from collections.abc import Callable
from dataclasses import dataclass

from tallymark.sources.plans import by_headings, by_lists
from tallymark.sources.plans.outline import Node
from tallymark.sources.plans.places import weight_of
from tallymark.sources.plans.roles import name_of, role_of

# From the shape that is most surely a list of steps to the least.
_READINGS: dict[str, Callable[[Node], list[Node]]] = {
    "task headings": by_headings.task_headings,
    "numbered tasks": by_lists.labelled_boxes,
    "phases": by_headings.phases,
    "numbered headings": by_headings.numbered_headings,
    "checkboxes": by_lists.checkboxes,
    "a numbered list": by_lists.numbered_work,
}
# A less sure reading wins where it holds this many times the text: the other was a summary.
_MUCH_MORE = 5


@dataclass(frozen=True)
class StepList:
    nodes: list[Node]
    shape: str


def find_steps(root: Node) -> StepList:
    title = _title_of(root)
    body = Node("heading", title.text if title else "", title.line if title else 1)
    # A title's words say nothing of what its sections are for.
    body.children = [part for node in root.children for part in _in_place_of(node, title)]
    best = StepList([], "")
    for shape, reading in _READINGS.items():
        nodes = reading(body)
        # A lone `Task 7` is what the whole plan is about, and a lone `Step 1` a stray.
        divides = len(best.nodes) == 1 < len(nodes) and not _is_first_task(best.nodes[0])
        if divides or weight_of(nodes) > _MUCH_MORE * weight_of(best.nodes):
            best = StepList(nodes, shape)
    if best.nodes:
        return best
    looser = {
        "its one piece of work": _single_piece,
        "its section of work": by_lists.unnumbered_work,
        "a table": by_lists.task_table,
        "its progress list": by_lists.progress,
        "a list": by_lists.any_orders,
        "its scope or design": by_lists.brief,
    }
    lists = (StepList(reading(body), shape) for shape, reading in looser.items())
    return next((found for found in lists if found.nodes), best)


def _is_first_task(node: Node) -> bool:
    return node.label.kind != "step" and node.label.count.partition(".")[0] in ("", "1")


def _title_of(root: Node) -> Node | None:
    first, *others = root.headings or [root]
    if others:
        return first if first.level == 1 and first.headings and not first.label.is_worded else None
    return first if first.level == 1 or first.headings else None


def _in_place_of(node: Node, title: Node | None) -> list[Node]:
    return node.children if node is title else [node]


def _single_piece(body: Node) -> list[Node]:
    """A decision record is one step. So is a note on one task, or with one list of files."""
    named = {name_of(node): node for node in reversed(body.headings)}
    if decision := named.get("decision") or named.get("decision outcome"):
        return [decision]
    has_work = any(role_of(node) == "work" for node in body.headings)
    if body.text and not has_work and (body.label.kind == "task" or "files" in named):
        parts = [node for node in body.children if role_of(node) not in ("aside", "log")]
        return [Node("heading", body.text, body.line, children=parts)]
    return []
