"""What one heading, item or row shows of being a step: its form, its place and its words."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from tallymark.sources.plans.by_boxes import is_labelled
from tallymark.sources.plans.by_headings import TASK_MARKS
from tallymark.sources.plans.by_lists import is_task_row
from tallymark.sources.plans.outline import Node
from tallymark.sources.plans.paths import path_in, paths_in
from tallymark.sources.plans.places import WORK, gives_an_order, is_section
from tallymark.sources.plans.roles import name_of, role_of
from tallymark.sources.plans.section_names import Role

_NEXT = re.compile(r"next|próxim|다음|下一")
_CHANGES = re.compile(
    r"(?:[\w-]+ ){0,2}(?:changes|change set|fix(?:es)?|edits|solution|approach|to (?:do|implement))"
)
_NUMBERED_ROW = re.compile(r"\W*[A-Z]{0,4}-?\d")
_TASK_KINDS = frozenset({"task", "step", "code"})
_OPENING = 12


def cues_of(node: Node, above: Sequence[Node], role: Role) -> Iterator[str]:
    """`above` runs upwards from its parent, and `role` is that of the place where it stands."""
    yield _form(node)
    yield f"within {role}"
    yield f"straight under {role_of(above[0]) if above else 'the title'}"
    kinds = {place.label.kind for place in above if place.kind == "heading"}
    names = [name_of(place) for place in above]
    is_filed = _names_a_file(node)
    facts = {
        "in a task": not kinds.isdisjoint(_TASK_KINDS),
        "in a phase": "phase" in kinds,
        "in next steps": any(map(_NEXT.search, names)),
        "in the changes": any(map(_CHANGES.fullmatch, names)),
        "a numbered change": _is_a_numbered_change(node, above),
        "an item with a word for work": node.kind != "heading" and node.label.is_worded,
        "an item of work": node.is_item and role in WORK,
        "an item of work on a file": node.is_item and role in WORK and is_filed,
        "gives an order": gives_an_order(node),
        "names a file": is_filed,
        "only a path": path_in(node.text.strip("`")) is not None,
        "marked as a task": node.label.series in TASK_MARKS,
        "row of a file": node.kind == "row" and is_filed,
        "row of a task": is_task_row(node),
        "row with a number": node.kind == "row" and _NUMBERED_ROW.match(node.text) is not None,
    }
    if node.kind == "heading":
        facts |= _of_a_heading(node)
    yield from (cue for cue, holds in facts.items() if holds)


def _is_a_numbered_change(node: Node, above: Sequence[Node]) -> bool:
    if node.kind != "heading" or node.label.kind != "number" or not above:
        return False
    return name_of(above[0]) in ("plan", "steps", "implementation", "implementation steps") or bool(
        _CHANGES.fullmatch(name_of(above[0]))
    )


def _form(node: Node) -> str:
    if node.kind == "heading":
        return f"heading: {node.label.kind}"
    if node.ticked is not None:
        return "numbered box" if is_labelled(node) else "box"
    return node.kind


def _of_a_heading(heading: Node) -> dict[str, bool]:
    opening = [node for node in islice(heading.walk(), 1, _OPENING) if node.kind != "code"]
    return {
        "heading in bold": heading.stands_in,
        "heading of a section": is_section(heading),
        "heading that gives an order": gives_an_order(heading),
        "heading with a word for work": heading.label.is_worded,
        "holds code": any(node.is_source for node in heading.children),
        "holds orders": any(map(gives_an_order, opening)),
        "holds files": any(map(_names_a_file, opening)),
        "holds boxes or checks": any(
            node.ticked is not None or role_of(node) in ("work", "checks", "acceptance")
            for node in heading.children
        ),
    }


def _names_a_file(node: Node) -> bool:
    return any(paths_in(node.text[:120]))
