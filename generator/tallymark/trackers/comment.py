"""Tallymark's comment in each tracker's markup. Other people's text stays text in all three."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Any
from urllib.parse import quote

from tallymark.core.escaping import terminal
from tallymark.core.redaction.redactor import redact
from tallymark.core.wording import shortened

# Jira holds 32,767 characters and GitHub 65,536. A ticket is no place for even that much.
_MOST_CHARACTERS = 30_000
_MOST_ITEMS = 40
_LONGEST_LINE = 240

# What no Markdown tracker makes anything of: not markup, a mention, a link, an emoji or a commit.
_PLAIN_WORD = re.compile(
    r"""
    \(? “? (?![0-9a-fA-F]{7})
    (?: [^\W_]+ (?:['-][^\W\d_]+)* | \d+(?:[.,\u2013]\d+)+ | \d{4}-\d\d-\d\d )
    %? ”? \)? [.,:;?!…]?
    | [-+&\u2013\u2014→]
    """,
    re.VERBOSE,
)
_LIST_MARK = re.compile(r"\d+[.)]|[-+]")
_WIKI_SYNTAX = re.compile(r"[!\"#$&(-+\-/:-@\[-`{-~]|\.(?!\s|$)|(?<=^h\d)\.|(?<=^bq)\.", re.I)


@dataclass(frozen=True)
class Link:
    text: str
    url: str

    @property
    def address(self) -> str:
        """Free of all that ends a link in any markup."""
        return quote(self.url, safe="/:%#?=", errors="replace")


@dataclass(frozen=True)
class Comment:
    kind: str
    title: str
    lines: tuple[str, ...]
    items: tuple[str, ...] = ()
    """Each begins with its action or class, since a long one loses its end."""
    links: tuple[Link, ...] = ()


def markdown_text(text: str) -> str:
    """Text for GitHub and Linear. GitHub finds mentions after escapes are undone, but not in code,
    so whatever is not a plain word becomes code."""
    words = terminal(text).split()
    plain = [_PLAIN_WORD.fullmatch(word) is not None for word in words]
    if words and _LIST_MARK.fullmatch(words[0]):
        plain[0] = False
    parts = []
    for is_plain, group in groupby(zip(words, plain, strict=True), key=lambda pair: pair[1]):
        run = " ".join(word for word, _ in group)
        parts.append(run if is_plain else _code(run))
    return " ".join(parts)


def wiki_text(text: str) -> str:
    """Text for Jira's wiki markup, where a backslash cannot escape every character."""
    return _WIKI_SYNTAX.sub(lambda found: f"&#{ord(found[0])};", terminal(text).strip())


def markdown_link(link: Link) -> str:
    return f"[{markdown_text(link.text)}]({link.address})"


def as_markdown(comment: Comment) -> str:
    title, lines, items = _fitted(comment)
    return _paragraphs(
        f"**{_opening(comment.kind)}:** {markdown_text(title)}",
        *map(markdown_text, lines),
        "\n".join(f"- {markdown_text(item)}" for item in items),
        " · ".join(map(markdown_link, comment.links)),
        f"*{_closing(comment.kind)}*",
    )


def as_wiki(comment: Comment) -> str:
    title, lines, items = _fitted(comment)
    return _paragraphs(
        f"*{_opening(comment.kind)}:* {wiki_text(title)}",
        *map(wiki_text, lines),
        "\n".join(f"* {wiki_text(item)}" for item in items),
        " · ".join(f"[{wiki_text(link.text)}|{link.address}]" for link in comment.links),
        f"_{_closing(comment.kind)}_",
    )


def as_adf(comment: Comment) -> dict[str, Any]:
    """Atlassian's document format, in which a text node is only ever text."""
    title, lines, items = _fitted(comment)
    opening = _text(f"{_opening(comment.kind)}:", type="strong")
    bullets = [_node("listItem", _node("paragraph", _text(item))) for item in items]
    links = [_text(link.text, type="link", attrs={"href": link.address}) for link in comment.links]
    return {"version": 1} | _node(
        "doc",
        _node("paragraph", opening, _text(f" {title}")),
        *(_node("paragraph", _text(line)) for line in lines),
        *([_node("bulletList", *bullets)] if bullets else []),
        *(_node("paragraph", link) for link in links),
        _node("paragraph", _text(_closing(comment.kind), type="em")),
    )


def is_tallymarks(body: str, kind: str) -> bool:
    """By its first and last words, since Linear and Jira keep no hidden mark. A reply that quotes
    the comment begins otherwise."""
    words = body.strip("*_ \r\n")
    return words.startswith(f"{_opening(kind)}:") and words.endswith(_closing(kind))


def _opening(kind: str) -> str:
    return f"Tallymark {kind}"


def _closing(kind: str) -> str:
    return f"Tallymark updates this comment when a later {kind} is posted."


def _fitted(comment: Comment) -> tuple[str, list[str], list[str]]:
    """The title, lines and items, cut so that any tracker takes them after escaping."""
    title = _line(comment.title)
    lines = list(filter(None, map(_line, comment.lines)))
    room = _MOST_CHARACTERS - 1_000 - sum(map(_width, [title, *lines]))
    room -= sum(_width(link.text) + len(link.address) for link in comment.links)
    items = []
    for item in comment.items[:_MOST_ITEMS]:
        line = _line(item)
        if (room := room - _width(line)) < 0:
            break
        items.append(line)
    if left_out := len(comment.items) - len(items):
        items.append(f"and {left_out:,} more in the report")
    return title, lines, list(filter(None, items))


def _line(text: str) -> str:
    return shortened(terminal(redact(text)), _LONGEST_LINE)


def _width(text: str) -> int:
    # Jira counts the JSON of a document, which costs about a hundred characters for each item.
    return 120 + max(len(wiki_text(text).encode()), len(markdown_text(text).encode()))


def _code(text: str) -> str:
    ticks = max(map(len, re.findall("`+", text)), default=0)
    fence, pad = "`" * (ticks + 1), " " if ticks else ""
    return f"{fence}{pad}{text}{pad}{fence}"


def _paragraphs(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def _node(kind: str, *content: dict[str, Any]) -> dict[str, Any]:
    return {"type": kind, "content": list(content)}


def _text(text: str, **mark: Any) -> dict[str, Any]:
    return {"type": "text", "text": terminal(text)} | ({"marks": [mark]} if mark else {})
