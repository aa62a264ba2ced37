"""Turns Markdown into the blocks of an outline."""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it.token import Token

from tallymark.readers.markdown import parse_markdown
from tallymark.readers.plans.markup.fences import with_fences_as_meant
from tallymark.readers.plans.markup.nesting import BOX, outline
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.markup.pasted import with_markdown_markers
from tallymark.readers.plans.markup.tagged import without_task_tags
from tallymark.readers.plans.words.labels import is_titled, label_of
from tallymark.readers.plans.words.paths import path_in

_FIELDS = ("Context: ", "Decision: ", "Consequences: ")
_NUMBER = re.compile(r"(\d{1,2})\. (?![a-z])")


def markdown_outline(text: str, name: str, depth: int) -> tuple[Node, dict[str, Any]]:
    """The outline, and the front matter."""
    text = with_markdown_markers(text)
    document = parse_markdown(without_task_tags(with_fences_as_meant(text)), name, depth)
    # With its to-dos unread, the plan would seem to have other steps than it has.
    if document.meta_fault and "\ntodos:" in text:
        raise document.meta_fault
    return outline(_blocks(iter(document.tokens))), document.meta


def _blocks(tokens: Iterator[Token]) -> list[Node]:
    """The blocks up to the end of the list item that `tokens` is in, or of the document."""
    blocks: list[Node] = []
    for token in tokens:
        line = token.map[0] + 1 if token.map else 0
        match token.type:
            case "list_item_close":
                break
            case "list_item_open":
                blocks.append(_item(token, line, _blocks(tokens)))
            case "heading_open":
                text, _ = _inline(next(tokens))
                blocks.append(Node("heading", text, line, level=int(token.tag[1])))
            case "paragraph_open":
                blocks += _paragraphs(next(tokens), line)
            case "fence" | "code_block":
                language = "".join(token.info.lower().split()[:1])
                blocks.append(Node("code", token.content, line, lead=language))
            case "table_open":
                blocks += _rows(tokens)
    return blocks


def _item(token: Token, line: int, blocks: list[Node]) -> Node:
    item = Node("numbered" if token.info else "bullet", "", line, children=blocks)
    item.number = int(token.info) if token.info else None
    if blocks and blocks[0].kind in ("paragraph", "heading"):
        item.text, item.lead, item.children = blocks[0].text, blocks[0].lead, blocks[1:]
    return item


def _paragraphs(inline: Token, line: int) -> list[Node]:
    """A line that begins with a bold label, a checkbox, `4.` or `Step 2:` is a block of its own."""
    parts = [token for token in inline.children or [] if token.type != "text" or token.content]
    runs: list[tuple[int, list[Token]]] = [(line, [])]
    for place, token in enumerate(parts):
        if token.type in ("softbreak", "hardbreak"):
            line += 1
            if _begins_a_field(parts[place + 1 : place + 5]):
                runs.append((line, []))
                continue
        runs[-1][1].append(token)
    return [_block(run, start) for start, run in runs]


def _begins_a_field(tokens: list[Token]) -> bool:
    if tokens and tokens[0].type == "strong_open":
        has_colon = any(":" in token.content or "\uff1a" in token.content for token in tokens)
        return has_colon or any(label_of(token.content).count for token in tokens[1:2])
    words = tokens[0].content if tokens and tokens[0].type == "text" else ""
    is_marked = BOX.match(words) or _NUMBER.match(words)
    return bool(is_marked) or words.startswith(_FIELDS) or is_titled(words)


def _block(tokens: list[Token], line: int) -> Node:
    """Markdown lets only `1.` begin a list straight after text. Authors use any number."""
    text, lead = _plain(tokens)
    if tokens and tokens[0].type == "text" and (number := _NUMBER.match(text)):
        return Node("numbered", text[number.end() :], line, lead, number=int(number[1]))
    return Node("paragraph", text, line, lead)


def _rows(tokens: Iterator[Token]) -> list[Node]:
    rows: list[tuple[int, list[str]]] = []
    for token in tokens:
        if token.type == "table_close":
            break
        if token.type == "tr_open":
            rows.append((token.map[0] + 1 if token.map else 0, []))
        elif token.type == "inline":
            rows[-1][1].append(_inline(token)[0])
    columns = " | ".join(rows[0][1])
    return [Node("row", " | ".join(cells), line, lead=columns) for line, cells in rows[1:]]


def _inline(token: Token) -> tuple[str, str]:
    return _plain(token.children or [])


def _plain(tokens: list[Token]) -> tuple[str, str]:
    """The text, and the bold words that it begins with."""
    pieces: list[str] = []
    lead = ""
    bold_from = link_from = 0
    target = ""
    for token in tokens:
        match token.type:
            case "text":
                pieces.append(token.content)
            case "code_inline":
                pieces.append(f"`{token.content.replace('`', '')}`")
            case "softbreak" | "hardbreak":
                pieces.append("\n")
            case "strong_open":
                bold_from = len(pieces)
            # No more than a checkbox or a symbol may stand before the lead.
            case "strong_close" if not lead and bold_from < 3:
                if len("".join(pieces[:bold_from])) <= 5:
                    lead = "".join(pieces[bold_from:]).strip()
            case "link_open":
                link_from, target = len(pieces), str(token.attrs.get("href", ""))
            case "link_close":
                pieces[link_from:] = [_linked("".join(pieces[link_from:]), target)]
    return "".join(pieces).strip(), lead


def _linked(text: str, target: str) -> str:
    """A link that shows a file's name gives its whole path."""
    shown, whole = path_in(text.strip("`")), path_in(target)
    if shown and whole and whole.endswith(f"/{shown}") and not whole.startswith(("/", "..")):
        return f"`{whole}`"
    return text
