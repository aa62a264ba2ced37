"""Parses Markdown documents and their front matter."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from tallymark.core.errors import InputError
from tallymark.core.structured import parse_yaml

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

# Spec-kit's template leaves a blank line before the first key.
_FRONT_MATTER = re.compile(
    r"\A\s*?---[ \t]*\n(?=[\w\"'#]|\n[a-z_-]+: )(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S
)
_DUNDER = re.compile(r"__[a-z]+(?:_[a-z]+)?__")
_KEY = re.compile(r"[\w\"'-]+:")


@dataclass(frozen=True)
class Document:
    meta: dict[str, Any]
    """The front matter, with its keys in lower case."""
    meta_fault: InputError | None
    """Why the front matter could not be read, where it could not."""
    lines: list[str]
    """The file's lines, those of the front matter blanked, so that `Token.map` indexes them."""
    tokens: list[Token]


@cache
def parser() -> MarkdownIt:
    from markdown_it import MarkdownIt  # Slow to import, and many runs read no Markdown.

    markdown = MarkdownIt("commonmark", {"maxNesting": 60}).enable(["table", "strikethrough"])
    markdown.inline.ruler.before("emphasis", "dunder", _keep_dunder)
    return markdown


def _keep_dunder(state: StateInline, silent: bool) -> bool:
    """The authors of `pkg/__init__.py` and `__tests__/` mean a name, and no bold word."""
    if found := _DUNDER.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


def parse_markdown(text: str, name: str, depth: int) -> Document:
    meta: Any = {}
    fault = None
    if found := _FRONT_MATTER.match(text):
        first_line = text.count("\n", 0, found.start(1)) + 1
        try:
            meta = parse_yaml(found[1], name, depth, first_line=first_line)
        except InputError as error:
            meta, fault = ({}, error) if _KEY.match(found[1]) else (None, None)
        # Prose between two rules is no front matter.
        if isinstance(meta, dict):
            text = "\n" * found[0].count("\n") + text[found.end() :]
    keyed = {str(k).lower(): v for k, v in meta.items()} if isinstance(meta, dict) else {}
    return Document(keyed, fault, text.split("\n"), parser().parse(text))
