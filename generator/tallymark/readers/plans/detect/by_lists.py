"""Finds the lists, tables and paragraphs that may be a plan's steps."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from tallymark.core.wording import runs_of
from tallymark.readers.plans.detect.places import (
    NO_WORK,
    WORK,
    StepList,
    gives_an_order,
    in_order,
    placed,
    places_of_work,
)
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.words.roles import name_of, role_of
from tallymark.readers.plans.words.section_names import Role

STEP_COLUMNS = (
    *("task", "step", "action", "todo", "change", "work", "phase", "milestone", "pr", "sprint"),
    *("slice", "stage", "deliverable", "tarea", "tarefa", "fase", "tâche", "aufgabe", "задача"),
    *("этап", "спринт", "任务", "阶段", "步骤", "タスク", "작업", "단계"),
)


def item_lists(top: Node) -> Iterator[StepList]:
    for section, role in placed(top):
        if role in NO_WORK and not name_of(section).startswith("scope"):
            continue
        shape = _shape(section, role)
        for places in _reaches(section):
            children = in_order(node for place in places for node in place.children)
            nodes = [node for node in children if node.ticked is None]
            numbered = _numbered(children)
            bullets = [node for node in nodes if node.kind == "bullet"]
            yield StepList(numbered, "a numbered list")
            yield StepList(bullets, shape)
            yield StepList([node for node in bullets if not _is_remark(node)], shape)
            yield StepList([node for node in bullets if node.label.count], shape)
            tables = defaultdict(list)
            for row in (node for node in nodes if node.kind == "row"):
                tables[row.lead].append(row)
            for rows in (*tables.values(), task_rows(places)):
                yield StepList(rows, "a table")
            yield StepList([leaf for item in numbered for leaf in _leaves(item)], "a numbered list")
        yield StepList(_paragraphs(section, role), shape)
    yield from (StepList(run, "a numbered list", {"one count": 1}) for run in _carried_on(top))


def _numbered(nodes: list[Node]) -> list[Node]:
    """An author may tick some items of a list that has no boxes."""
    items = [node for node in nodes if node.kind == "numbered"]
    return items if any(item.ticked is None for item in items) else []


def _carried_on(top: Node) -> Iterator[list[Node]]:
    """Lists whose numbers carry on from one section into the next, whatever that is called."""
    places = {node: place for place, _ in placed(top) for node in place.children if node.number}
    items = in_order(places)
    rest = iter(items)
    runs = [list(islice(rest, len(run))) for run in runs_of(item.number or 0 for item in items)]
    return (run for run in runs if places[run[0]] is not places[run[-1]])


def _reaches(section: Node) -> Iterator[list[Node]]:
    """One list may lie in the section itself, under its captions, or in its subsections too."""
    below = places_of_work(section)
    own = set(section.children)
    reaches = (
        [section],
        [section, *(place for place in below if place.kind == "paragraph" and place in own)],
        below,
        [place for place in below if role_of(place) == "work"],
    )
    return map(list, dict.fromkeys(map(tuple, reaches)))


def _shape(section: Node, role: Role) -> str:
    if role in WORK:
        return "its section of work"
    return "its scope or design" if name_of(section) in ("scope", "design") else "a list"


def _leaves(item: Node) -> list[Node]:
    """An item that is a phase only groups those below it."""
    below = [node for node in item.children if node.is_item]
    return below if below and item.label.kind == "phase" else [item]


def _is_remark(item: Node) -> bool:
    return role_of(item) == "aside" and not gives_an_order(item)


def _paragraphs(section: Node, role: Role) -> list[Node]:
    """In a section of work, one order makes steps of all its prose."""
    paragraphs = [node for node in section.children if node.kind == "paragraph"]
    paragraphs = [node for node in paragraphs if role_of(node) not in NO_WORK]
    orders = list(filter(gives_an_order, paragraphs))
    prose = [node for node in paragraphs if not node.text[:1].islower()]
    return prose if orders and role == "work" else orders


def task_rows(places: list[Node]) -> list[Node]:
    return [node for place in places for node in place.children if is_task_row(node)]


def is_task_row(node: Node) -> bool:
    """Its table has a column such as `Task` or `Phase`."""
    return node.kind == "row" and not set(node.lead.lower().split(" | ")).isdisjoint(STEP_COLUMNS)
