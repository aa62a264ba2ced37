"""Walks the sections of a plan, knowing what each is for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tallymark.readers.plans.markup.outline import Node, remembered
from tallymark.readers.plans.words.roles import is_left_out, name_of, role_of
from tallymark.readers.plans.words.section_names import Role
from tallymark.readers.plans.words.verbs import (
    EDITING,
    first_word,
    is_foreign_order,
    is_order,
    looks_like_an_order,
)

NO_WORK: frozenset[Role] = frozenset({"acceptance", "checks", "log", "aside"})
WORK: frozenset[Role] = frozenset({"work", "changes"})


@dataclass(frozen=True)
class StepList:
    nodes: list[Node]
    shape: str
    """How the report says that the steps were found."""
    features: dict[str, float] = field(default_factory=dict)
    runner_up: list[Node] = field(default_factory=list)
    """A list of other work that was nearly chosen."""


def placed(top: Node, role: Role = "plain") -> Iterator[tuple[Node, Role]]:
    """Each heading and caption, with the role that it has or takes from those above it."""
    yield top, role
    if role == "aside" and is_left_out(top):
        return
    for child in _places_in(top):
        is_piece = role in WORK and child.label.kind == "number" and _are_pieces(top)
        yield from placed(child, role if is_piece else _inherited(child, role))


@remembered
def _places_in(top: Node) -> list[Node]:
    return [n for n in top.children if n.kind == "heading" or (n.children and _is_caption(n))]


def _is_caption(node: Node) -> bool:
    """A plan that is all one list has bullets such as `Tasks:` for its headings."""
    is_bare = node.kind == "bullet" and node.ticked is None and node.text.endswith(":")
    return node.kind == "paragraph" or (is_bare and role_of(node) == "work")


@remembered
def _are_pieces(section: Node) -> bool:
    """In a section of work, `4. Logging rules` is as much a piece of it as its fellows are."""
    numbered = [node for node in section.headings if node.label.kind == "number"]
    return 4 * sum(map(is_section, numbered)) <= len(numbered)


def _inherited(node: Node, above: Role) -> Role:
    own = role_of(node)
    if own == "plain" or (own in ("changes", "design") and above != "plain"):
        return "changes" if (own, above) == ("changes", "design") else above
    # The `Steps` of a test plan are no work.
    return above if own == "work" and above in ("checks", "acceptance") else own


@remembered
def places_of_work(top: Node) -> list[Node]:
    """Itself, and the headings and captions below it that may hold work."""
    return [place for place, role in placed(top) if role not in NO_WORK]


def subheadings(section: Node) -> list[Node]:
    """Those that may hold work."""
    return [node for node in section.headings if role_of(node) not in NO_WORK]


def weight_of(nodes: Iterable[Node]) -> int:
    return sum(node.weight for node in nodes)


def in_order(nodes: Iterable[Node]) -> list[Node]:
    return sorted(dict.fromkeys(nodes), key=lambda node: node.line)


def innermost(nodes: list[Node]) -> list[Node]:
    """Less those that only group others of them."""
    members = set(nodes)
    return in_order(node for node in nodes if members.isdisjoint(node.children))


@remembered
def gives_an_order(node: Node) -> bool:
    """Its own words do, past any label. `Design` alone is the name of a section."""
    if node.kind == "row":
        wordings = node.text.split(" | ")[:3]
    else:
        wordings = [node.label.rest, node.text[len(node.lead) :]]
    return any(map(_is_an_order, wordings))


def _is_an_order(words: str) -> bool:
    return (
        (" " in words and is_order(words)) or looks_like_an_order(words) or is_foreign_order(words)
    )


@remembered
def makes_an_edit(node: Node) -> bool:
    return first_word(node.label.rest) in EDITING


@remembered
def is_section(heading: Node) -> bool:
    """It has a name that any document's section might have, such as `Risks` or `Tasks`."""
    is_named = role_of(heading) not in ("plain", "changes") and name_of(heading).count(" ") < 4
    return is_named and not gives_an_order(heading)


def is_part_of(node: Node, parent: Node) -> bool:
    """A bold `Change 1a` is a part of the numbered change that it stands in."""
    return node.stands_in and (parent.label.kind, node.label.series) == ("number", "change")
