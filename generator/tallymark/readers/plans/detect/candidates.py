"""Gathers the readings of a plan that are worth weighing, each with its features."""

from dataclasses import replace

from tallymark.readers.plans.detect.by_boxes import box_lists
from tallymark.readers.plans.detect.by_headings import heading_lists
from tallymark.readers.plans.detect.by_lists import item_lists
from tallymark.readers.plans.detect.by_sections import section_lists
from tallymark.readers.plans.detect.document_features import features_of_whole
from tallymark.readers.plans.detect.features import Features
from tallymark.readers.plans.detect.places import StepList, weight_of
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.words.roles import name_of, role_of
from tallymark.readers.plans.words.section_names import DECISIONS

# In characters of prose. The points come mostly from longer plans.
_SHORT = 600


def candidates(body: Node) -> list[StepList]:
    """The reading in which no list is the steps, and each list that may be, with their features."""
    lists: dict[tuple[Node, ...], StepList] = {}
    for reading in (box_lists, heading_lists, section_lists, item_lists):
        for found in (found for found in reading(body) if found.nodes):
            known = lists.get(tuple(found.nodes), found)
            lists[tuple(found.nodes)] = replace(known, features=found.features | known.features)
    features = Features(body)
    weighed = [
        replace(found, features=features.of(found.nodes) | found.features)
        for found in lists.values()
    ]
    weighed = [found for found in weighed if not _is_of_one_phase(found)]
    none = StepList([], "", features_of_whole(body, features.room))
    kept = _less_repeats(weighed)
    if piece := _single_piece(body):
        return [replace(piece, features=none.features | piece.features), none, *kept]
    has_steps = body.weight < _SHORT and any(
        _will_do(found, body, features.room) for found in weighed
    )
    return kept if has_steps else [none, *kept]


def _is_of_one_phase(found: StepList) -> bool:
    """It would pass over the other phases, which hold most of the text."""
    return found.features["in one of a series"] > 0.5 and found.features.get("in a phase") == 1


def _will_do(found: StepList, body: Node, room: int) -> bool:
    """Whether it rules out that a short text has no steps, whatever the points say."""
    first, weight = found.nodes[0], weight_of(found.nodes)
    gives_orders = first.kind != "paragraph" and found.features.get("gives an order", 0) > 0.5
    if (
        gives_orders
        or first.label.is_worded
        or (first.is_item and found.features["share of a to-do list"])
    ):
        return weight > room / 2 or weight > body.weight / 4
    # A list with nothing around it is the plan, in whatever language.
    return first.is_item and len(body.headings) < 2 and body.weight < 2 * weight


def _less_repeats(lists: list[StepList]) -> list[StepList]:
    """Where numbered headings tell the changes, lesser lists are their parts or their summary."""
    numbered = (found.nodes for found in lists if found.features.get("a numbered change") == 1)
    told = max(
        (weight_of(nodes) for nodes in numbered if nodes[1:] and not nodes[0].stands_in), default=0
    )
    return [found for found in lists if weight_of(found.nodes) >= _least_share(found) * told]


def _least_share(found: StepList) -> float:
    if found.features.get("box") == 1:
        return 2
    return 0.25 if found.shape in ("a numbered list", "a table") else 0


def _single_piece(body: Node) -> StepList | None:
    """A decision record is one step. So is a note on one task, or with one list of files."""
    shape = "its one piece of work"
    if decisions := [node for node in body.children if name_of(node) in DECISIONS]:
        return StepList(decisions[:1], shape, {"a decision": 1})
    has_work = any(role_of(node) == "work" for node in body.headings)
    has_files = "files" in map(name_of, body.headings)
    if body.text and not has_work and (body.label.kind == "task" or has_files):
        parts = [node for node in body.children if role_of(node) not in ("aside", "log")]
        whole = Node("heading", body.text, body.line, children=parts)
        return StepList([whole], shape, {"one piece of work": 1})
    return None
