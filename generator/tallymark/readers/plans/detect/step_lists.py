"""Chooses the list that holds a plan's steps, among the many lists that a plan has."""

import json
from dataclasses import replace
from functools import cache
from importlib.resources import files
from operator import itemgetter

from tallymark.readers.plans.detect.by_headings import task_headings
from tallymark.readers.plans.detect.candidates import candidates
from tallymark.readers.plans.detect.places import StepList, weight_of
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.words.roles import is_left_out

POINTS = files("tallymark.readers.plans.detect") / "points.json"
"""What each feature is worth. `python -m benchmarks.steps fit` writes it."""

# Task headings that hold less of the text than this may be a summary, or of another plan.
_SURE_SHARE = 0.1
_CLOSE_CALL = 1.0
# Wider, since finding no steps ends the report.
_CLOSE_TO_NONE = 2.0


def find_steps(root: Node) -> StepList:
    """Task headings, else the list whose features earn the most points."""
    body = body_of(root)
    tasks = task_headings(body)
    if len(tasks) > 1 and weight_of(tasks) > _SURE_SHARE * body.weight:
        return StepList(tasks, "task headings")
    scored = [(_score(found), found) for found in candidates(body)]
    (most, best), *others = sorted(scored, key=itemgetter(0), reverse=True)
    margin = _CLOSE_CALL if best.nodes else _CLOSE_TO_NONE
    close = (other for score, other in others if most - score < margin)
    # The same work, cut coarser or finer, is no other reading. Nor is having no steps.
    covered = {part for node in best.nodes for part in node.walk()}
    unread = (other for other in close if _lies_outside(other.nodes, covered))
    return replace(best, runner_up=next((other.nodes for other in unread), []))


def _score(found: StepList) -> float:
    points = _points()
    return sum(points.get(feature, 0) * value for feature, value in found.features.items())


@cache
def _points() -> dict[str, float]:
    points: dict[str, float] = json.loads(POINTS.read_bytes())
    return points


def _lies_outside(nodes: list[Node], covered: set[Node]) -> bool:
    return any(covered.isdisjoint(node.walk()) for node in nodes)


def body_of(root: Node) -> Node:
    """Less the title, whose words say nothing of what its sections are for."""
    title = _title_of(root)
    body = Node("heading", title.text if title else "", title.line if title else 1)
    for node in root.children:
        body.children += node.children if node is title else [node]
    # What has nothing beside it is not left out of the plan, even if it is called `Future work`.
    if len(body.children) == 1 and is_left_out(body.children[0]):
        body.children = body.children[0].children
    return body


def _title_of(root: Node) -> Node | None:
    first, *others = root.headings or [root]
    if others:
        return first if first.level == 1 and first.headings and not first.label.is_worded else None
    return first if first.level == 1 or first.headings else None
