"""What a whole document shows of being no plan, but a design, a report or a note."""

import math
from collections.abc import Callable, Sequence

from tallymark.readers.plans.detect.places import gives_an_order, makes_an_edit
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.words import verbs
from tallymark.readers.plans.words.roles import name_of, role_of
from tallymark.readers.plans.words.section_names import (
    HINTS,
    NO_PLAN_TITLE,
    PLAN_TITLE,
    TO_DO_TITLE,
)

_SAMPLE = 200


def features_of_whole(body: Node, room: int) -> dict[str, float]:
    """`room` is how much of the text stands where work may."""
    nodes = list(body.walk())[1:]
    sections = [node for node in nodes if node.kind == "heading" or node.children]
    roles, names = set(map(role_of, sections)), set(map(name_of, sections))
    prose = [node for node in nodes if node.is_item or node.kind == "paragraph"]
    prose = prose[:: len(prose) // _SAMPLE + 1]
    return {
        "no list": 1,
        "no list, by the length of the text": math.log1p(body.weight) / 8,
        "no list, in a design or a report": NO_PLAN_TITLE.search(body.text) is not None,
        "no list, in a plan": PLAN_TITLE.search(body.text) is not None,
        "no list, in a to-do list": TO_DO_TITLE.search(body.text) is not None,
        "no list, in a short text": 1 / (1 + room / 500),
        "no list, with a section of changes": "changes" in roles,
        "no list, with a section of work": "work" in roles,
        "no list, with a section of tasks": any(map(HINTS["its tasks"].search, names)),
        "no list, with orders": _how_much(gives_an_order, prose),
        "no list, with edits": _how_much(makes_an_edit, prose),
        "no list, in the past tense": _how_much(lambda node: verbs.is_past(node.text), prose),
    }


def _how_much(holds: Callable[[Node], bool], prose: Sequence[Node]) -> float:
    """The first few tell the most."""
    return math.sqrt(sum(map(holds, prose)) / (len(prose) or 1))
