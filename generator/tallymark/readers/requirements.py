"""Requirements in Markdown: a heading, list item or table row that begins with an id."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tallymark.core.wording import shortened
from tallymark.evidence.promises import Requirement
from tallymark.readers.citations.vocabulary import AFTER_PREFIX
from tallymark.readers.markdown import Document
from tallymark.readers.prose import SIZE_FIELDS, Block, blocks_of, field_of, text_of
from tallymark.readers.results.discovery import is_borrowed

PLACES = ("requirements*.md", "specs/*/spec.md")

_NAME = re.compile(r"(?:^|/)(?:(?i:requirements[^/]*\.md)|specs/[^/]+/spec\.md)\Z")
# `FR-001, FR-002 and FR-003 are covered` speaks of requirements, and makes none.
_SPEAKS_OF = re.compile(r"['’]s\b|\s*+(?:[,/&+–…]|\.\.|-|and\b|or\b|to\b|through\b)\s*+[A-Z]+-\d")  # noqa: RUF001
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


def discover(files: Iterable[str]) -> list[str]:
    # spec-kit's `checklists/requirements.md` checks the wording of requirements, and holds none.
    found = (path for path in files if path[-3:].lower() == ".md" and _NAME.search(path))
    return [path for path in found if not is_borrowed(path) and "/checklists/" not in f"/{path}"]


def read(document: Document, path: str, prefixes: Sequence[str]) -> list[Requirement]:
    """An id that a file gives twice, as in a section and in a table, is one requirement."""
    passages: dict[str, list[_Passage]] = {}
    for passage in _passages(blocks_of(document.tokens), _opening(prefixes)):
        passages.setdefault(passage.name, []).append(passage)
    return [_requirement(each, path) for each in passages.values()]


def kept_apart(requirements: Sequence[Requirement]) -> list[Requirement]:
    """Where files reuse a name, each one's id begins with its file."""
    uses = Counter(requirement.name for requirement in requirements)
    return [
        replace(each, id=f"{each.path}#{each.name}") if uses[each.name] > 1 else each
        for each in requirements
    ]


def _opening(prefixes: Sequence[str]) -> re.Pattern[str]:
    prefix = "|".join(re.escape(each.rstrip("-")) for each in prefixes) or "(?!)"
    return re.compile(
        r"(?:\[(?P<box>[ xX])\] )?(?:\d++(?:\.\d++)*+\.? )?[^\w\n]{0,6}?"
        rf"(?P<name>(?:{prefix}){AFTER_PREFIX})[\])]?"
    )


def _passages(blocks: Iterable[Block], opening: re.Pattern[str]) -> list[_Passage]:
    passages: list[_Passage] = []
    around: list[_Passage] = []
    after_dependency = False
    for block in blocks:
        while around and not _belongs(block, around[-1].blocks[0]):
            around.pop()
        if block.kind != "item":
            after_dependency = block.text.lower().rstrip(":").endswith(("depends on", "blocked by"))
        listed = after_dependency and block.kind == "item"
        if not listed and (passage := _begun_by(block, opening)):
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


def _begun_by(block: Block, opening: re.Pattern[str]) -> _Passage | None:
    found = opening.match(block.text) if block.kind in _RANKS else None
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


def _requirement(passages: list[_Passage], path: str) -> Requirement:
    lead = min(passages, key=lambda each: (not each.title, _RANKS[each.blocks[0].kind]))
    text = text_of(block for passage in passages for block in passage.blocks)
    title = lead.title or next((block.text for block in lead.blocks[1:] if block.text), lead.name)
    ticked = any(passage.ticked for passage in passages)
    return Requirement(
        id=lead.name,
        name=lead.name,
        title=shortened(title, 200),
        text=text,
        path=path,
        line=lead.blocks[0].line,
        status=field_of(text, "status") or ("done" if ticked else ""),
        size=field_of(text, *SIZE_FIELDS),
    )
