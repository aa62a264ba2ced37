"""Measures what speaks for or against a list being a plan's steps. Most run from 0 to 1."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable
from functools import cache

from tallymark.readers.plans.detect.node_features import features_of
from tallymark.readers.plans.detect.places import (
    NO_WORK,
    gives_an_order,
    is_section,
    placed,
    weight_of,
)
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.words.roles import role_of
from tallymark.readers.plans.words.section_names import TO_DO_TITLE, Role


class Features:
    """Of the lists in one document. They overlap, so what is known of a node is kept."""

    def __init__(self, body: Node) -> None:
        self._body = body
        self._is_to_do = TO_DO_TITLE.search(body.text) is not None
        self._roles = dict(placed(body))
        self._parents = {child: parent for parent in body.walk() for child in parent.children}
        self._above = cache(self._ancestors)
        self._of_node = cache(self._node_features)
        self._alike: dict[Hashable, list[Node]] = defaultdict(list)
        self._counts: dict[Hashable, set[str]] = defaultdict(set)
        for place, role in self._roles.items():
            for node in (node for node in place.children if node.kind != "code"):
                if role not in NO_WORK:
                    self._alike[_likeness(node)].append(node)
                if node.label.count and not is_section(node):
                    self._counts[_numbering(node)].add(node.label.count)
        self._listed = {node for nodes in self._alike.values() for node in nodes}
        self.room = sum(
            len(node.text) if node in self._roles else node.weight
            for node in self._listed
            if self._roles.get(node) not in NO_WORK
        )
        """How much of the text stands where work may."""
        self._neighbours = Counter(map(self._neighbourhood, self._listed))
        self._cousins = Counter(map(self._clan, self._listed))
        self._orders = cache(lambda like: sum(map(gives_an_order, self._alike[like])))
        self._weight = cache(lambda like: weight_of(self._alike[like]))

    def of(self, nodes: list[Node]) -> dict[str, float]:
        """A node's feature counts by the share of the nodes that have it."""
        tally = Counter(feature for node in nodes for feature in self._of_node(node))
        shares = {feature: count / len(nodes) for feature, count in tally.items()}
        shares["partly in a phase"] = 0 < shares.get("in a phase", 0) < 1
        for measure in (self._extent, self._spread, self._left_out, self._numbers):
            shares |= measure(nodes)
        return shares

    def _ancestors(self, node: Node) -> tuple[Node, ...]:
        parent = self._parents[node]
        return () if parent is self._body else (parent, *self._above(parent))

    def _node_features(self, node: Node) -> tuple[str, ...]:
        above = self._above(node)
        role: Role = next((self._roles[place] for place in above if place in self._roles), "plain")
        return tuple(features_of(node, above, role))

    def _extent(self, nodes: list[Node]) -> dict[str, float]:
        weight = weight_of(nodes)
        sections = {(node, *self._above(node))[-1] for node in nodes}
        shared = set(self._above(nodes[0])).intersection(self._above(nodes[-1]))
        return {
            "share of the text": math.sqrt(weight / (self._body.weight or 1)),
            "share of the room": math.sqrt(min(1, weight / (self.room or 1))),
            "share of a to-do list": self._is_to_do * weight / (self._body.weight or 1),
            "share of its sections": weight / (weight_of(sections) or 1),
            "in several sections": len(sections) > 1 and nodes[0] not in sections,
            "in one of a series": max(map(self._share_of_fellows, shared), default=0),
            "length of a step": math.log1p(weight / len(nodes)) / 5,
            "number of steps": math.log(len(nodes)) / 3,
            "one step": len(nodes) == 1,
            "mixed forms": len({node.kind for node in nodes}) > 1,
            "repeated titles": 1 - len({node.label.rest for node in nodes}) / len(nodes),
        }

    def _spread(self, nodes: list[Node]) -> dict[str, float]:
        sizes = [math.log1p(node.weight) for node in nodes]
        mean = sum(sizes) / len(sizes)
        return {
            "depth": sum(len(self._above(node)) for node in nodes) / len(nodes) / 3,
            "number of places": math.log(len({self._parents[node] for node in nodes})),
            "uneven steps": math.sqrt(sum((size - mean) ** 2 for size in sizes) / len(sizes)),
            "begins with a section": role_of(nodes[0]) in NO_WORK,
        }

    def _share_of_fellows(self, place: Node) -> float:
        """How much `Phase 2`, `Phase 3` and the rest hold, beside `Phase 1`."""
        if place.kind != "heading" or place.label.kind in ("none", "number"):
            return 0
        whole: int = self._weight(_likeness(place))
        return 1 - place.weight / max(1, place.weight, whole)

    def _left_out(self, nodes: list[Node]) -> dict[str, float]:
        """Others that look the same, and stand where work may."""
        own = [node for node in nodes if node in self._listed]
        likes = set(map(_likeness, nodes))
        others = sum(len(self._alike[like]) for like in likes) - len(own)
        orders = sum(map(self._orders, likes)) - sum(map(gives_an_order, own))
        taken = Counter(map(self._neighbourhood, own))
        clans = Counter(map(self._clan, own))
        cousins = sum(self._cousins[clan] - count for clan, count in clans.items())
        family = "items" if nodes[0].ticked is None else "boxes"
        if nodes[0].kind == "heading" and nodes[0].label.count:
            family = "headings"
        return {
            f"leaves out {family}": others / (others + len(nodes)),
            "leaves out orders": orders / (orders + len(nodes)),
            "leaves out cousins": cousins / (cousins + len(nodes)),
            "leaves out a cousin": cousins > 0,
            "leaves out a neighbour": any(self._neighbours[key] > taken[key] for key in taken),
        }

    def _neighbourhood(self, node: Node) -> Hashable:
        return self._parents[node], _likeness(node)

    def _clan(self, node: Node) -> Hashable:
        """Shared with those like it in the sections beside its own, if they are of one purpose."""
        place = self._parents[node]
        return self._parents.get(place), role_of(place), _likeness(node), gives_an_order(node)

    def _numbers(self, nodes: list[Node]) -> dict[str, float]:
        counts = {node.label.count for node in nodes}
        if not all(counts):
            return {}
        known = (self._counts[numbering] for numbering in set(map(_numbering, nodes)))
        return {
            "counts from the start": nodes[0].label.count[-1] in "01Aa一" and len(counts) > 2,
            "counts without a gap": len(counts) > 2 and _are_consecutive(counts),
            "leaves out a number": any(not found <= counts for found in known),
            "repeated numbers": math.sqrt(1 - len({n.label.text for n in nodes}) / len(nodes)),
        }


def _are_consecutive(counts: set[str]) -> bool:
    numbers = {int(count) for count in counts if count.isdecimal()}
    return len(numbers) == len(counts) and max(numbers) - min(numbers) < len(numbers)


def _likeness(node: Node) -> Hashable:
    if node.kind == "heading":
        # `A1` and `B1` are of one series.
        return node.label.kind, node.label.kind == "code" or node.label.series, node.level
    return node.kind, node.ticked is None


def _numbering(node: Node) -> Hashable:
    label = node.label
    level = node.level if label.kind == "number" else node.stands_in
    return node.kind, label.kind, label.series, label.count.count("."), level
