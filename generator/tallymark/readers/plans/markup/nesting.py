"""Nests a document's blocks as its author meant them, which its markup may not show."""

import re
from itertools import groupby, zip_longest

from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.words.labels import is_titled
from tallymark.readers.plans.words.verbs import is_order

BOX = re.compile(r"(?:- )?(?:(?!`\[\])`?\[([ xX~/\->!?✓✔✅]?)\][*`]?(?=\s|$)|([☐☑☒⬜🔲□]))\s*")
_TICKS = frozenset("xX✓✔✅☑☒")
# A label in bold stands in for a heading, below all real ones. Tasks hold steps.
_BOLD_LEVELS = {"phase": 7, "task": 8, "code": 8, "step": 9, "series": 10, "number": 10}
_FIELDS = ("goal", "files", "requirements", "dependencies", "approach")


def outline(blocks: list[Node]) -> Node:
    """Puts each of a document's blocks under its heading."""
    root = Node("heading", "", 1)
    blocks = _under_numbers([part for block in blocks for part in _orders_in(block) or [block]])
    for block in blocks:
        for node in block.walk():
            _take_box(node)
    for siblings in (blocks, *(node.children for block in blocks for node in block.walk())):
        _take_ticks(siblings)
    for block, following in zip_longest(blocks, blocks[1:]):
        _promote(block, following)
    trail = [root]
    for block in _under_captions(blocks):
        if block.kind == "heading":
            while trail[-1].level >= block.level:
                trail.pop()
        trail[-1].children.append(block)
        if block.kind == "heading":
            trail.append(block)
    return root


def _orders_in(block: Node) -> list[Node]:
    """A paragraph whose every line is an order is a list with no markers."""
    lines = block.text.split("\n") if block.kind == "paragraph" else []
    if len(lines) < 2 or not all(line[:1].isupper() and is_order(line) for line in lines):
        return []
    return [Node("bullet", line, block.line + place) for place, line in enumerate(lines)]


def _under_numbers(blocks: list[Node]) -> list[Node]:
    """Bullets and code between `1.` and `2.` belong to the first, though not indented."""
    kept: list[Node] = []
    item, is_flat = None, False
    loose: list[Node] = []
    for block in [*blocks, None]:
        if item and block and block.kind in ("bullet", "code") and not BOX.match(block.text):
            loose.append(block)
            continue
        carries_on = bool(item and block and item.number and block.number == item.number + 1)
        if item and loose and (carries_on or is_flat):
            item.children += loose
            loose, is_flat = [], True
        kept += [*loose, *filter(None, [block])]
        item = block if block and block.kind == "numbered" else None
        loose, is_flat = [], is_flat and carries_on
    return kept


def _take_box(node: Node) -> None:
    if node.kind != "code" and (box := BOX.match(node.text)):
        node.ticked = (box[1] or box[2]) in _TICKS
        node.text = node.text[box.end() :]


def _take_ticks(siblings: list[Node]) -> None:
    """In a list of boxes, an item that begins with a tick is a ticked box."""
    for _, run in groupby(siblings, key=lambda node: node.kind):
        items = [node for node in run if node.is_item]
        if any(item.ticked is not None for item in items):
            for item in items:
                if item.ticked is None and item.text.startswith("✅"):
                    item.ticked, item.text = True, item.text[1:].lstrip()


def _promote(block: Node, following: Node | None) -> None:
    """`**Task 1: …**` heads what follows it, as does any label with a task's fields after it."""
    if not (block.is_item or block.kind == "paragraph") or block.label.kind not in _BOLD_LEVELS:
        return
    is_bold = bool(block.lead) and (block.kind == "paragraph" or block.ticked is not None)
    field_after = following.lead.lower() if following and following.kind == "paragraph" else ""
    is_line = block.kind == "paragraph" and block.ticked is None
    has_fields = field_after.startswith(_FIELDS) and block.label.kind not in ("series", "number")
    if (is_bold and (block.label.is_worded or is_line)) or has_fields:
        block.kind, block.level = "heading", _BOLD_LEVELS[block.label.kind]
    elif is_line and is_titled(block.text):
        # With no markup at all, it cannot end a task that has some.
        block.kind, block.level = "heading", _BOLD_LEVELS[block.label.kind] + len(_BOLD_LEVELS)


def _is_a_bare_name(text: str) -> bool:
    """As a heading is typed where there is no markup."""
    return len(text) < 30 and text.replace(" ", "").isalpha()


def _under_captions(blocks: list[Node]) -> list[Node]:
    """Puts a list under the paragraph that introduces it, such as `Files to change:`."""
    kept: list[Node] = []
    caption = None
    for block in blocks:
        if block.children:
            block.children = _under_captions(block.children)
        if caption and (block.is_item or block.kind == "row"):
            caption.children.append(block)
            continue
        introduces = block.text.endswith((":", "\uff1a")) or block.text == block.lead
        introduces = introduces or _is_a_bare_name(block.text)
        caption = block if block.kind == "paragraph" and introduces else None
        kept.append(block)
    return kept
