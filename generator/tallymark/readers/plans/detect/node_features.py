"""What one heading, item or row shows of being a step: its form, its place and its words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from tallymark.readers.plans.detect.by_boxes import is_labelled
from tallymark.readers.plans.detect.by_headings import TASK_MARKS
from tallymark.readers.plans.detect.by_lists import is_task_row
from tallymark.readers.plans.detect.places import WORK, gives_an_order, is_section, makes_an_edit
from tallymark.readers.plans.markup.outline import Node, remembered
from tallymark.readers.plans.words import verbs
from tallymark.readers.plans.words.paths import path_in, paths_in
from tallymark.readers.plans.words.roles import begins_with_a_file, name_of, role_of
from tallymark.readers.plans.words.section_names import HINTS, TASK_FIELD, THE_PLAN, Role

_NUMBERED_ROW = re.compile(r"\W*[A-Z]{0,4}-?\d")
_TASK_KINDS = frozenset({"task", "step", "code"})
_OPENING = 12


def features_of(node: Node, above: Sequence[Node], role: Role) -> Iterator[str]:
    """`above` runs upwards from its parent, and `role` is that of the place where it stands."""
    yield _form(node)
    yield f"within {role}"
    # A sentence that only leads into a list does not part it from its heading.
    named = [place for place in above if place.kind != "paragraph" or name_of(place)]
    parent = name_of(named[0]) if named else ""
    yield f"straight under {role_of(named[0]) if named else 'the title'}"
    yield from {f"in {hint}" for place in above for hint in _hints(name_of(place))}
    kinds = {place.label.kind for place in above if place.kind == "heading"}
    yield from (f"straight under {hint}" for hint in _hints(parent))
    is_filed = _names_a_file(node)
    facts = {
        "in a task": not kinds.isdisjoint(_TASK_KINDS),
        "in a phase": "phase" in kinds,
        "under a caption": bool(above) and above[0].kind == "paragraph",
        "a numbered change": _is_a_numbered_change(node, parent),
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
    facts |= _of_its_words(node)
    if node.kind == "heading":
        facts |= _of_a_heading(node)
    yield from (feature for feature, holds in facts.items() if holds)


@lru_cache(maxsize=4096)
def _hints(name: str) -> tuple[str, ...]:
    return tuple(hint for hint, words in HINTS.items() if words.search(name))


def _of_its_words(node: Node) -> dict[str, bool]:
    words, opening = node.label.rest, _opening(node)
    return {
        "few words": len(words) < 25,
        "many words": len(words) > 200,
        "begins in lower case": words[:1].islower(),
        "has an arrow": "→" in words or "->" in words,
        "states a rule": verbs.is_rule(words),
        "makes an edit": makes_an_edit(node),
        "holds edits": any(map(makes_an_edit, opening)),
        "tells of an edit": any(verbs.tells_of_an_edit(n.text[:200]) for n in (node, *opening)),
        "an item with parts": node.is_item and bool(node.children),
    }


@remembered
def _opening(node: Node) -> list[Node]:
    return [part for part in islice(node.walk(), 1, _OPENING) if part.kind != "code"]


def _is_a_numbered_change(node: Node, parent: str) -> bool:
    is_numbered = node.kind == "heading" and node.label.kind == "number"
    return is_numbered and (parent in THE_PLAN or "the changes" in _hints(parent))


def _form(node: Node) -> str:
    if node.kind == "heading":
        return f"heading: {node.label.kind}"
    if node.ticked is not None:
        return "numbered box" if is_labelled(node) else "box"
    return node.kind


def _of_a_heading(heading: Node) -> dict[str, bool]:
    opening = _opening(heading)
    has_a_block = any(node.kind == "code" for node in heading.children)
    return {
        "heading in bold": heading.stands_in,
        "heading of a section": is_section(heading),
        "heading that gives an order": gives_an_order(heading),
        "heading with a word for work": heading.label.is_worded,
        "holds code": any(node.is_source for node in heading.children),
        "a file with its code": has_a_block and begins_with_a_file(heading),
        "holds orders": any(map(gives_an_order, opening)),
        "holds files": any(map(_names_a_file, opening)),
        "holds a task's fields": any(TASK_FIELD.search(name_of(n)) for n in heading.children),
        "holds boxes or checks": any(
            node.ticked is not None or role_of(node) in ("work", "checks", "acceptance")
            for node in heading.children
        ),
    }


@remembered
def _names_a_file(node: Node) -> bool:
    return any(paths_in(node.text[:120]))
