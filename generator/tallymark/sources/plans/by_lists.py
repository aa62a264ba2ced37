"""Readings in which checkboxes, list items or table rows are the steps."""

from collections import defaultdict
from collections.abc import Callable

from tallymark.sources.plans import verbs
from tallymark.sources.plans.outline import Node
from tallymark.sources.plans.paths import path_in, paths_in
from tallymark.sources.plans.places import (
    NO_WORK,
    WORK,
    gives_an_order,
    in_order,
    innermost,
    is_action,
    mostly,
    placed,
    weight_of,
    weightiest,
)
from tallymark.sources.plans.roles import Role, name_of, role_of

STEP_COLUMNS = ("task", "step", "action", "todo", "change", "work", "phase", "milestone", "pr")


def labelled_boxes(top: Node) -> list[Node]:
    """Checkboxes such as `T004` or `2.1`, with any that stand among them unnumbered."""
    found: list[Node] = []
    for parent, role in placed(top):
        boxes = [box for box in _boxes_in(parent) if box.kind != "heading"]
        labelled = [box for box in boxes if _is_labelled(box)]
        if role not in NO_WORK and 2 * len(labelled) > len(boxes):
            found += boxes
        elif role not in ("acceptance", "log") or parent.label.kind == "number":
            found += labelled
    groups = {box.label.count.rpartition(".")[0] for box in found} - {""}
    leaves = [box for box in found if box.label.count not in groups]
    return in_order(leaves) if len(leaves) > 1 else []


def checkboxes(top: Node, role: Role = "plain") -> list[Node]:
    """Those under `Testing` are work too if they write tests, or if the plan is all checklist."""
    lists = [
        ("work" if _is_a_kind_of_work(parent) else own, _boxes_in(parent))
        for parent, own in placed(top, role)
    ]
    work = [box for own, boxes in lists if own not in NO_WORK for box in boxes]
    is_checklist = 3 * sum(weight_of(boxes) for _, boxes in lists) > 2 * top.weight
    tests = [
        box
        for own, boxes in lists
        if own == "checks" and (is_checklist or mostly(boxes, _edits))
        for box in boxes
    ]
    return in_order([*work, *tests]) if work else []


def _is_a_kind_of_work(section: Node) -> bool:
    """As `Testing` is beside `Backend` and `Frontend`, below some greater heading."""
    return 2 < section.level <= 6 and name_of(section) in ("testing", "tests")


def progress(top: Node) -> list[Node]:
    return [box for parent, role in placed(top) if role == "log" for box in _boxes_in(parent)]


def _edits(node: Node) -> bool:
    return verbs.first_word(node.text) in verbs.EDITING


def _is_labelled(node: Node) -> bool:
    return node.label.kind in ("task", "step", "code", "number")


def _boxes_in(parent: Node) -> list[Node]:
    items = (node for node in parent.children if node.is_item or node.ticked is not None)
    return [box for item in items for box in _leaf_boxes(item)]


def _leaf_boxes(item: Node) -> list[Node]:
    """A parent only groups its boxes, unless it is a numbered task and they are not."""
    if item.kind == "heading":
        return [item] if item.ticked is not None else []
    if item.ticked is None and role_of(item) in NO_WORK:
        return []
    below = [box for child in item.children for box in _leaf_boxes(child)]
    if item.ticked is None:
        return below
    holds_parts = _is_labelled(item) and not any(map(_is_labelled, below))
    return below if below and not holds_parts else [item]


def numbered_work(top: Node) -> list[Node]:
    """In a section of work, else straight under the title."""
    opening = [node for node in top.children if node.kind == "numbered"]
    return _from_sections(top, _numbered_items) or (
        opening if mostly(opening, gives_an_order) else []
    )


def unnumbered_work(top: Node) -> list[Node]:
    found = _from_sections(top, _pieces)
    return found if 10 * weight_of(found) > top.weight or _has_work(top) else []


def _has_work(top: Node) -> bool:
    """Without such a section, a few bullets on changes in a long design are not its steps."""
    return any(role == "work" for _, role in placed(top))


def _from_sections(top: Node, steps_in: Callable[[Node, Role], list[Node]]) -> list[Node]:
    """From the sections of work, else those on changes. `Backend steps` and `Frontend steps`
    make one list, while `Plan`, `Order` and `Next steps` are rivals."""
    for wanted in ("work", "changes"):
        lists: dict[str, list[Node]] = defaultdict(list)
        for section, role in placed(top):
            if role == wanted == role_of(section):
                name = name_of(section)
                family = name if name.startswith("next") else name.rpartition(" ")[2]
                lists[family] += steps_in(section, role)
        if found := weightiest(map(innermost, lists.values())):
            return found
    return []


def _numbered_items(section: Node, role: Role) -> list[Node]:
    found = []
    for place, own in placed(section, role):
        items = [node for node in place.children if node.kind == "numbered"]
        if own in WORK and (role_of(place) == "work" or mostly(items, is_action)):
            found += items
    # A short list in one of many subsections is a detail of that one.
    return found if len(section.headings) < 2 or 3 * weight_of(found) > section.weight else []


def _pieces(section: Node, role: Role) -> list[Node]:
    """Its subheadings, else its bullets, rows or paragraphs."""
    headings = [node for node in section.headings if role_of(node) not in ("aside", "acceptance")]
    paragraphs = [node for node in section.children if node.kind == "paragraph"]
    places = [section, *(node for node in paragraphs if role_of(node) not in NO_WORK)]
    items = (node for place in places for node in place.children if _is_worded_item(node))
    bullets = [node for node in items if role_of(node) != "aside" or verbs.is_order(node.text)]
    rows = [node for place in places for node in place.children if node.kind == "row"]
    is_sure = role == "work" or name_of(section) in ("changes", "what changes")
    for nodes in (headings if len(headings) > 1 else [], bullets, rows):
        if nodes and (is_sure or mostly(nodes, is_action)):
            return nodes
    orders = [node for node in paragraphs if verbs.is_order(node.text)]
    prose = [node for node in paragraphs if not node.text[:1].islower()]
    return prose if orders and role == "work" else orders


def _is_worded_item(node: Node) -> bool:
    """A bare path says where the work is, and not what."""
    return node.is_item and (bool(node.children) or not path_in(node.text.strip("`")))


def task_rows(places: list[Node]) -> list[Node]:
    rows = (node for place in places for node in place.children if node.kind == "row")
    return [row for row in rows if not set(row.lead.lower().split(" | ")).isdisjoint(STEP_COLUMNS)]


def task_table(top: Node) -> list[Node]:
    """The largest table with a column such as `Task` or `Phase`."""
    return weightiest(task_rows([node]) for node, role in placed(top) if role not in NO_WORK)


def any_orders(top: Node) -> list[Node]:
    """With no section of work: lists, headings or sentences of things to do, if they are much of
    the text. A stray list in a design is not its steps."""
    places = [node for node, role in placed(top) if role not in NO_WORK]
    # A list with nothing around it is the plan, in whatever language.
    is_bare = len(top.headings) < 2
    choices = []
    for kind in ("numbered", "bullet"):
        lists = ([node for node in place.children if node.kind == kind] for place in places)
        kept = (items for items in lists if is_bare or mostly(items, gives_an_order))
        choices.append(in_order(node for items in kept for node in items))
    headings = [node for node in top.headings if role_of(node) not in NO_WORK]
    paragraphs = (node for node in top.children if node.kind == "paragraph")
    choices += [
        headings if mostly(headings, _names_a_job) else [],
        [node for node in paragraphs if verbs.is_order(node.text)],
    ]
    least = weight_of(top.headings) / 4 if len(top.headings) > 3 else 0
    return next((nodes for nodes in choices if weight_of(nodes) > least), [])


def _names_a_job(heading: Node) -> bool:
    return gives_an_order(heading) or any(paths_in(heading.text))


def brief(top: Node) -> list[Node]:
    """A brief may list what to do nowhere but under `Scope` or `Design`."""
    sections = (node for node, _ in placed(top) if name_of(node) in ("scope", "in scope", "design"))
    lists = (list(filter(_is_worded_item, section.children)) for section in sections)
    return weightiest(items for items in lists if mostly(items, is_action))
