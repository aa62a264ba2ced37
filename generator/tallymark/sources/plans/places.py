"""Walks the sections of a plan, knowing what each is for."""

from collections.abc import Callable, Iterable, Iterator

from tallymark.sources.plans.outline import Node
from tallymark.sources.plans.paths import paths_in
from tallymark.sources.plans.roles import Role, is_left_out, role_of
from tallymark.sources.plans.verbs import is_foreign_order, is_order

NO_WORK: frozenset[Role] = frozenset({"acceptance", "checks", "log", "aside"})
WORK: frozenset[Role] = frozenset({"work", "changes"})


def placed(top: Node, role: Role = "plain") -> Iterator[tuple[Node, Role]]:
    """Each heading and caption, with the role that it has or takes from those above it."""
    yield top, role
    if role == "aside" and is_left_out(top):
        return
    for child in top.children:
        if child.kind == "heading" or (child.kind == "paragraph" and child.children):
            yield from placed(child, _inherited(child, role))


def _inherited(node: Node, above: Role) -> Role:
    own = role_of(node)
    if own == "plain" or (own == "changes" and above != "plain"):
        return above
    # The `Steps` of a test plan are no work.
    return above if own == "work" and above in ("checks", "acceptance") else own


def weight_of(nodes: Iterable[Node]) -> int:
    return sum(node.weight for node in nodes)


def weightiest(lists: Iterable[list[Node]]) -> list[Node]:
    return max(lists, key=weight_of, default=[])


def in_order(nodes: Iterable[Node]) -> list[Node]:
    return sorted(dict.fromkeys(nodes), key=lambda node: node.line)


def innermost(nodes: list[Node]) -> list[Node]:
    """Less those that only group others of them."""
    members = set(nodes)
    return in_order(node for node in nodes if members.isdisjoint(node.children))


def gives_an_order(node: Node) -> bool:
    """Its own words do, past any label. `Design` alone is the name of a section."""
    wordings = (node.label.rest, node.text[len(node.lead) :])
    return any((" " in words and is_order(words)) or is_foreign_order(words) for words in wordings)


def is_action(node: Node) -> bool:
    """It or its first lines give an order, or are about a file."""
    opening = [node, *(child for child in node.children[:2] if child.kind == "paragraph")]
    return is_order(node.label.rest) or any(
        gives_an_order(part) or any(paths_in(part.text[:120])) for part in opening
    )


def mostly(nodes: list[Node], test: Callable[[Node], bool]) -> bool:
    return bool(nodes) and 2 * sum(map(test, nodes)) >= len(nodes)
