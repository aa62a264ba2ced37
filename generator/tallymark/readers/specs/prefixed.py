"""spec-kit and plain Markdown: a heading, list item or table row that begins with an id."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tallymark.core.wording import shortened
from tallymark.evidence.specs import Requirement
from tallymark.readers.citations.vocabulary import AFTER_PREFIX
from tallymark.readers.prose import SIZE_FIELDS, Block, field_of, text_of
from tallymark.readers.specs.page import Page

# `FR-001, FR-002 and FR-003 are covered` speaks of requirements, and makes none.
_SPEAKS_OF = re.compile(r"['’]s\b|\s*+(?:[,/&+–…]|\.\.|-|and\b|or\b|to\b|through\b)\s*+[A-Z]+-\d")  # noqa: RUF001
_DEFINES = re.compile(r"\s*[:.(\u2013—-]|\s+[A-Z]|\s*$")
_NOT_TITLES = (
    "status",
    "state",
    "priority",
    "size",
    "owner",
    "type",
    "depends on",
    "tests",
    "test",
)
_RANKS = {"heading": 0, "item": 1, "row": 2}


@dataclass
class _Passage:
    """The block that begins with an id, and those that belong to it."""

    name: str
    title: str
    ticked: bool
    blocks: list[Block]


def read(page: Page) -> list[Requirement]:
    """An id that a file gives twice, as in a section and in a table, is one requirement."""
    passages: dict[str, list[_Passage]] = {}
    for passage in _passages(page.blocks, opening(page.prefixes)):
        passages.setdefault(passage.name, []).append(passage)
    return [_requirement(each, page) for each in passages.values()]


def passed_over(page: Page, found: Iterable[Requirement]) -> Iterator[tuple[str, int]]:
    """Ids that open a paragraph as if to define it, as in `##REQ-1: Pay`, with their lines."""
    known = {name for each in found for name in (each.name, *each.aliases)}
    for block in page.blocks:
        for offset, line in enumerate(block.text.split("\n") if block.kind == "text" else ()):
            start = opening(page.prefixes).match(line)
            if start and start["name"] not in known and _DEFINES.match(line, start.end()):
                known.add(start["name"])
                yield start["name"], block.line + offset


def opening(prefixes: Sequence[str]) -> re.Pattern[str]:
    prefix = "|".join(re.escape(each.rstrip("-")) for each in prefixes) or "(?!)"
    return re.compile(
        r"(?:\[(?P<box>[ xX])\] )?(?:\d++(?:\.\d++)*+\.? )?[^\w\n]{0,6}?"
        rf"(?P<name>(?:{prefix}){AFTER_PREFIX})[\])]?"
    )


def _passages(blocks: Iterable[Block], start: re.Pattern[str]) -> list[_Passage]:
    passages: list[_Passage] = []
    around: list[_Passage] = []
    after_dependency = False
    for block in blocks:
        while around and not _belongs(block, around[-1].blocks[0]):
            around.pop()
        if block.kind != "item":
            after_dependency = block.text.lower().rstrip(":").endswith(("depends on", "blocked by"))
        listed = after_dependency and block.kind == "item"
        if not listed and (passage := _begun_by(block, start)):
            passages.append(passage)
            around.append(passage)
        elif around:
            around[-1].blocks.append(block)
    return passages


def _belongs(block: Block, first: Block) -> bool:
    if first.kind == "heading":
        return block.kind != "heading" or block.level > first.level
    if first.kind == "row" or block.kind == "heading":
        return False
    return block.level > first.level or (block.level == first.level and block.kind != "item")


def _begun_by(block: Block, start: re.Pattern[str]) -> _Passage | None:
    found = start.match(block.text) if block.kind in _RANKS else None
    if found is None or _SPEAKS_OF.match(block.text, found.end()):
        return None
    title = block.text[found.end() :]
    if block.kind == "row":
        own, *cells = title.split("\n")
        columns = [cell.partition(": ") for cell in cells]
        told = [text for name, _, text in columns if name.lower() not in _NOT_TITLES]
        title = own.strip() or next((text for text in told if " " in text), "".join(told[:1]))
    title = re.split(r"\n(?=[\w ]{1,14}:)", title)[0].lstrip(" \n:.-–—|·")  # noqa: RUF001
    if block.kind == "item" and not title and block.level > 1:
        return None  # A bare id under another item is a mention.
    return _Passage(found["name"], title, found["box"] in ("x", "X"), [block])


def _requirement(passages: list[_Passage], page: Page) -> Requirement:
    lead = min(passages, key=lambda each: (not each.title, _RANKS[each.blocks[0].kind]))
    text = text_of(block for passage in passages for block in passage.blocks)
    title = lead.title or next((block.text for block in lead.blocks[1:] if block.text), lead.name)
    ticked = any(passage.ticked for passage in passages)
    return Requirement(
        id=lead.name,
        name=lead.name,
        title=shortened(title, 200),
        text=text,
        path=page.path,
        line=lead.blocks[0].line,
        spec=page.spec,
        status=field_of(text, "status") or ("done" if ticked else ""),
        size=field_of(text, *SIZE_FIELDS),
    )
