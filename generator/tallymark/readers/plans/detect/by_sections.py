"""Finds the headings with no numbers that may be a plan's steps."""

from collections.abc import Iterator

from tallymark.readers.plans.detect.places import (
    NO_WORK,
    StepList,
    gives_an_order,
    in_order,
    innermost,
    places_of_work,
    subheadings,
)
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.words.roles import begins_with_a_file, role_of


def section_lists(top: Node) -> Iterator[StepList]:
    places = places_of_work(top)
    for place in places:
        if sum(node.label.kind == "none" for node in place.headings) > 1:
            shape = "its sections" if place is top else "its section of work"
            for barred in (NO_WORK - {"checks"}, NO_WORK | {"design"}):
                yield StepList([n for n in place.headings if role_of(n) not in barred], shape)
            changes = list(filter(_tells_a_change, place.headings))
            yield StepList(changes, shape, {"every heading of a change": 1})
        groups = [node for node in subheadings(place) if node.headings]
        if len(groups) > 1:
            cousins = [node for group in groups for node in subheadings(group)]
            yield StepList(cousins, "its sections", {"every heading two levels down": 1})
    files = in_order(
        node for place in places for node in place.headings if begins_with_a_file(node)
    )
    yield StepList(innermost(files), "its sections on files", {"every heading of a file": 1})


def _tells_a_change(heading: Node) -> bool:
    return role_of(heading) == "changes" or gives_an_order(heading)
