"""Finds the list that holds a plan's steps, among the many lists that a plan has.

Each reading looks for one shape. They are tried from the shape that is most surely a list of steps
to the least.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tallymark.sources.plans.outline import Node
from tallymark.sources.plans.paths import paths_in
from tallymark.sources.plans.roles import Role, name_of, role_of
from tallymark.sources.plans.verbs import is_order, word_set

_NO_WORK: frozenset[Role] = frozenset({"acceptance", "checks", "log", "aside"})
_WORK: frozenset[Role] = frozenset({"work", "changes"})
# Letters that number requirements, decisions, questions and findings, and not work.
_NOT_WORK_CODES = word_set(
    "AC AD ADR AE ALT ASM CHK CON D DD DEC DEP FR GOAL GUD H KD KTD NFR OQ PAT Q R REQ RISK SC SEC"
    " US V"
)
_PHASE_CODES = frozenset({"M", "P"})
_STEP_COLUMNS = frozenset({"task", "step", "action", "todo", "change", "work"})
# A later reading wins where it holds this many times the text: the earlier one was a summary.
_MUCH_MORE = 5


@dataclass(frozen=True)
class StepList:
    nodes: list[Node]
    shape: str

    @property
    def weight(self) -> int:
        return sum(node.weight for node in self.nodes)


def find_steps(root: Node) -> StepList:
    body = _body(root)
    readings: list[tuple[str, Callable[[Node], list[Node]]]] = [
        ("task headings", _task_headings),
        ("numbered tasks", _labelled_items),
        ("phases", _phases),
        ("numbered headings", _numbered_headings),
        ("checkboxes", _checkboxes),
        ("a numbered list", _numbered_work),
    ]
    best = StepList([], "")
    for shape, reading in readings:
        found = StepList(reading(body), shape)
        if found.weight > _MUCH_MORE * best.weight and len(found.nodes) >= min(2, len(best.nodes)):
            best = found
    if best.nodes:
        return best
    fallbacks: list[tuple[str, Callable[[Node], list[Node]]]] = [
        ("its decision", _decision),
        ("its section of work", _unnumbered_work),
        ("its progress list", _progress),
        ("a list", _any_orders),
    ]
    lists = (StepList(reading(body), shape) for shape, reading in fallbacks)
    return next((found for found in lists if found.nodes), best)


def _body(root: Node) -> Node:
    """The document less its title, whose words say nothing of what a section is for."""
    blocks = list(root.children)
    headings = root.headings
    if (headings and not headings[0].label.is_worded) or len(headings) == 1:
        title = headings[0]
        if (len(headings) == 1 and (title.level == 1 or title.headings)) or (
            title.level == 1 and title.headings
        ):
            place = blocks.index(title)
            blocks[place : place + 1] = title.children
    return Node("heading", "", 1, children=blocks)


def _placed(top: Node, role: Role = "plain") -> Iterator[tuple[Node, Role]]:
    """Each heading and caption, with the role that it has or takes from those above it."""
    yield top, role
    for child in top.children:
        if child.kind == "heading" or (child.kind == "paragraph" and child.children):
            yield from _placed(child, _inherited(child, role))


def _inherited(node: Node, above: Role) -> Role:
    own = role_of(node)
    if own == "plain" or (own == "changes" and above != "plain"):
        return above
    # `Tests` is work in a list of tasks, and `Steps` is none in a test plan.
    if (
        own == "checks"
        and above == "work"
        and node.kind == "heading"
        and name_of(node)[:4] == "test"
    ):
        return above
    return above if own == "work" and above in ("checks", "acceptance") else own


def _task_headings(top: Node) -> list[Node]:
    """The weightiest series of `Task 1`, `Task 2`. Those of another series within are its parts."""
    series: dict[tuple[str, bool], list[Node]] = defaultdict(list)
    for parent, role in _placed(top):
        for node in parent.headings:
            label = node.label
            is_code = label.kind == "code" and label.series not in _NOT_WORK_CODES | _PHASE_CODES
            in_work = role not in _NO_WORK
            if label.kind == "task" or (in_work and (is_code or label.kind == "step")):
                # `A1` and `B1` are one series, lettered by phase.
                name = f"level {node.level}" if is_code else label.series
                series[name, node.level > 6].append(node)
    lists = [_innermost(nodes) for nodes in series.values()]
    several = [nodes for nodes in lists if len(nodes) > 1] or lists
    return max(several, key=lambda nodes: sum(node.weight for node in nodes), default=[])


def _innermost(nodes: list[Node]) -> list[Node]:
    members = set(nodes)
    leaves = (node for node in nodes if members.isdisjoint(node.headings))
    return sorted(leaves, key=lambda node: node.line)


def _labelled_items(top: Node) -> list[Node]:
    """Checkboxes such as `T004` or `2.1`, with any that stand among them unnumbered."""
    found: list[Node] = []
    for parent, role in _placed(top):
        boxes = [box for item in _items(parent) for box in _leaf_boxes(item)]
        labelled = [box for box in boxes if _is_labelled(box)]
        if role not in _NO_WORK and 2 * len(labelled) > len(boxes):
            found += boxes
        elif role not in ("acceptance", "log"):
            found += labelled
    groups = {box.label.count.rpartition(".")[0] for box in found} - {""}
    leaves = [box for box in found if box.label.count not in groups]
    return sorted(leaves, key=lambda node: node.line) if len(leaves) > 1 else []


def _is_labelled(node: Node) -> bool:
    return node.label.kind not in ("none", "phase") and node.label.series not in _NOT_WORK_CODES


def _items(parent: Node) -> list[Node]:
    return [node for node in parent.children if node.is_item or node.ticked is not None]


def _leaf_boxes(item: Node) -> list[Node]:
    """A parent only groups its boxes, unless it is a numbered task and they are not."""
    if item.kind == "heading":
        return [item] if item.ticked is not None else []
    if item.ticked is None and role_of(item) in _NO_WORK:
        return []
    below = [box for child in item.children for box in _leaf_boxes(child)]
    if item.ticked is None:
        return below
    holds_parts = _is_labelled(item) and not any(map(_is_labelled, below))
    return below if below and not holds_parts else [item]


def _phases(top: Node) -> list[Node]:
    """The steps in each phase. A phase that lists none is a step itself."""
    series: dict[tuple[str, int], list[Node]] = defaultdict(list)
    for parent, role in _placed(top):
        for node in parent.headings:
            is_phase = node.label.kind == "phase" or node.label.series in _PHASE_CODES
            if is_phase and (role not in _NO_WORK or node.level <= 6):
                series[node.label.series, node.level].append(node)
    several = [phases for phases in series.values() if len(phases) > 1]
    phases = max(several, key=lambda nodes: sum(node.weight for node in nodes), default=[])
    return [step for phase in phases for step in _steps_in(phase)]


def _steps_in(phase: Node) -> list[Node]:
    places = [node for node, role in _placed(phase, "work") if role not in _NO_WORK]
    numbered = [node for node in places[1:] if node.kind == "heading" and node.label.kind != "none"]
    return (
        _innermost(numbered)
        or _checkboxes(phase, "work")
        or _in_order([n for place in places for n in place.children if n.kind == "numbered"])
        or _rows(places)
        or [phase]
    )


def _numbered_headings(top: Node) -> list[Node]:
    """`1. Add the model`, but not the numbered sections of a document, nor numbered decisions."""
    found: dict[bool, list[Node]] = {True: [], False: []}
    for parent, role in _placed(top):
        numbered = [node for node in parent.headings if node.label.kind == "number"]
        if role in _NO_WORK or not numbered:
            continue
        sections = sum(role_of(node) in ("aside", "work", "acceptance") for node in numbered)
        if 4 * sections > len(numbered):
            continue
        if role in _WORK or _mostly(numbered, _is_action):
            found[role == "work"] += numbered
    nodes = _innermost(found[True] or found[False])
    return nodes if len(nodes) > 1 else []


def _checkboxes(top: Node, role: Role = "plain") -> list[Node]:
    places = (parent for parent, own in _placed(top, role) if own not in _NO_WORK)
    return _in_order([box for at in places for item in _items(at) for box in _leaf_boxes(item)])


def _numbered_work(top: Node) -> list[Node]:
    """The numbered items of the sections of work, or else of the sections on changes."""
    found: dict[Role, list[Node]] = defaultdict(list)
    for parent, role in _placed(top):
        items = [node for node in parent.children if node.kind == "numbered"]
        is_own = role_of(parent) == "work" or parent is top
        if role in _WORK and (is_own or _mostly(items, _is_action)):
            found[role] += items
    return _in_order(found["work"] or found["changes"])


def _decision(top: Node) -> list[Node]:
    names = ("decision", "decision outcome")
    return [node for node in top.headings if name_of(node) in names][:1]


def _unnumbered_work(top: Node) -> list[Node]:
    """The subheadings, rows, bullets or paragraphs of the sections of work."""
    for wanted in ("work", "changes"):
        sections = [node for node, role in _placed(top) if role == wanted == role_of(node)]
        found = _innermost([step for section in sections for step in _pieces(section)])
        if found:
            return found
    return []


def _pieces(section: Node) -> list[Node]:
    headings = [node for node in section.headings if role_of(node) not in ("aside", "acceptance")]
    if len(headings) > 1 and (role_of(section) == "work" or _mostly(headings, _is_action)):
        return headings
    places = [section, *(node for node in section.children if node.kind == "paragraph")]
    bullets = [node for place in places for node in place.children if node.is_item]
    if bullets and (role_of(section) == "work" or _mostly(bullets, _is_action)):
        return bullets
    return _rows(places) or [node for node in places[1:] if is_order(node.text)]


def _rows(places: list[Node]) -> list[Node]:
    return [
        node
        for place in places
        for node in place.children
        if node.kind == "row" and not _STEP_COLUMNS.isdisjoint(node.lead.lower().split(" | "))
    ]


def _progress(top: Node) -> list[Node]:
    logs = (node for node, role in _placed(top) if role == "log")
    return [box for log in logs for item in _items(log) for box in _leaf_boxes(item)]


def _any_orders(top: Node) -> list[Node]:
    """With no section of work: lists of things to do, or else a few sentences of them."""
    places = [node for node, role in _placed(top) if role not in _NO_WORK]
    for kind in ("numbered", "bullet"):
        lists = [[node for node in place.children if node.kind == kind] for place in places]
        # A list with nothing around it is the plan, in whatever language.
        found = [items for items in lists if not top.headings or _mostly(items, _is_action)]
        if any(found):
            return _in_order([node for items in found for node in items])
    headings = [node for node in top.headings if role_of(node) not in _NO_WORK]
    if _mostly(headings, _is_action):
        return headings
    return [node for node in top.children if node.kind == "paragraph" and is_order(node.text)]


def _is_action(node: Node) -> bool:
    """It gives an order, or is about a file."""
    opening = [node, *(child for child in node.children[:2] if child.kind == "paragraph")]
    if is_order(node.label.rest) or (node.lead and is_order(node.text[len(node.lead) :])):
        return True
    return any(is_order(part.text) or any(paths_in(part.text[:120])) for part in opening)


def _mostly(nodes: list[Node], test: Callable[[Node], bool]) -> bool:
    return bool(nodes) and 2 * sum(map(test, nodes)) >= len(nodes)


def _in_order(nodes: list[Node]) -> list[Node]:
    return sorted(dict.fromkeys(nodes), key=lambda node: node.line)
