"""A Markdown document as the blocks that a reader sees: no code fence, comment or struck text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from markdown_it.token import Token

SIZE_FIELDS = ("size", "tier", "effort", "estimate", "points")

_HIDING_TAG = re.compile(r"<(/?)(?:del|s|strike|pre|script|style)(?:\s[^<>]*+)?>", re.I)
_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|</?[A-Za-z][^<>]*+>", re.S)
# GitHub strikes text between single tildes too.
_TILDES = re.compile(r"(?<![\w~])~[^~\s/](?:[^~\n]{0,200}[^~\s])?~(?![\w~])")
# The parser leaves Markdown alone in a block that begins with a tag or a comment.
_STRUCK = re.compile(r"~~[^~]++~~")
_FIELD = re.compile(r"(?:^|[|·;(]) ?(?:- )?([A-Za-z][A-Za-z -]{1,14}?) ?: ?", re.M)


@dataclass(frozen=True, slots=True)
class Block:
    kind: Literal["heading", "item", "row", "text"]
    """An item is the first paragraph of a list item."""
    text: str
    """A row's cells after the first are a line each, behind their column's name: `Status: done`."""
    line: int
    level: int
    """A heading's rank, or else how many lists the block lies in."""


def blocks_of(tokens: Sequence[Token]) -> Iterator[Block]:
    eye = _Eye()
    depth, line = 0, 0
    header: list[str] = []
    cells: list[str] = []
    for index, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else line
        if token.type in ("list_item_open", "list_item_close"):
            depth += token.nesting
        elif token.type == "html_block":
            yield Block("text", _STRUCK.sub("", eye.html(token.content)).strip(), line, depth)
        elif token.type == "tr_close":
            if tokens[index - 1].type == "th_close":
                header = cells
            else:
                yield Block("row", _row(header, cells), line, depth)
            cells = []
        elif token.type == "inline":
            text, opener = eye.inline(token), tokens[index - 1]
            if opener.type in ("th_open", "td_open"):
                cells.append(text.replace("\n", " "))
            elif opener.type == "heading_open":
                yield Block("heading", text, line, int(opener.tag[1]))
            else:
                is_item = index > 1 and tokens[index - 2].type == "list_item_open"
                yield Block("item" if is_item else "text", text, line, depth)


def text_of(blocks: Iterable[Block]) -> str:
    """Plain text, in which only headings and list items keep their marks."""
    marks = {"heading": "# ", "item": "- "}
    return "\n".join(marks.get(block.kind, "") + block.text for block in blocks if block.text)


def field_of(text: str, *names: str) -> str:
    """The value of the first `Name: value` line, or of a `Name` heading, in such a text."""
    for found in _FIELD.finditer(text):
        if found[1].lower() in names:
            value = text[found.end() : found.end() + 300].partition("\n")[0].partition("|")[0]
            if found[0].startswith("("):
                value = value.partition(")")[0]
            following = _FIELD.search(value, 1)
            if value := value[: following.start() if following else None].strip():
                return value
    heading = re.search(
        rf"^# (?:{'|'.join(names)}):?\n(?:- )?([^#\n].{{0,299}})", text, re.M | re.I
    )
    return heading[1].strip() if heading else ""


def _row(header: list[str], cells: list[str]) -> str:
    if len(header) == 2 and header[1].lower() in ("", "value"):
        return ": ".join(cells)
    pairs = list(zip(header, cells, strict=False))[1:]
    return "\n".join([*cells[:1], *(f"{name}: {cell}" for name, cell in pairs if cell)])


def _linked_file(link: Token) -> str:
    """A brief names another by linking to it, whatever the link's own words."""
    address = str(link.attrs.get("href", ""))
    if not address.endswith(".md") or "://" in address:
        return ""
    return f" ({address})" if "/" in address else f" (./{address})"


class _Eye:
    """Keeps count of the open tags that hide text, since those may span blocks."""

    def __init__(self) -> None:
        self._hidden = 0

    def inline(self, token: Token) -> str:
        seen, before, linked = [], self._hidden, ""
        for child in token.children or ():
            if child.tag == "s":
                self._hidden = max(0, self._hidden + child.nesting)
            elif child.type == "html_inline":
                seen.append(self.html(child.content))
            elif self._hidden:
                continue
            elif child.type == "link_open":
                linked = _linked_file(child)
            elif child.type == "link_close":
                seen.append(linked)
            elif child.type in ("softbreak", "hardbreak"):
                seen.append("\n")
            elif child.type in ("text", "code_inline"):
                seen.append(child.content)
        # A tag left open, like a placeholder `<s>`, ends with its paragraph.
        self._hidden = min(before, self._hidden)
        return _TILDES.sub("", "".join(seen)).replace("\xa0", " ").strip()

    def html(self, source: str) -> str:
        seen, position = [], 0
        for found in _MARKUP.finditer(source):
            if not self._hidden:
                seen += [source[position : found.start()], " " if found[0][1:3] == "br" else ""]
            if tag := _HIDING_TAG.fullmatch(found[0]):
                self._hidden = max(0, self._hidden + (-1 if tag[1] else 1))
            position = found.end()
        return "".join([*seen, "" if self._hidden else source[position:]])
