"""Undoes what copying from a terminal, a chat or a word processor does to a text."""

import re

_COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}m")
_BULLET = re.compile(r"^([ \t]{0,40})(?:[•◦▪●\u2013][ \t]|・)", re.MULTILINE)
_NUMBER = re.compile(r"^([ \t]{0,40}\d{1,3})[、\uff0e\uff09] ?", re.MULTILINE)
_LETTER = re.compile(r"^\(?[a-z]\) ", re.MULTILINE)
_FENCES = ("```json", "```markdown", "```md")


def as_typed(text: str) -> str:
    """Every line keeps its number."""
    text = _COLOUR.sub("", text).replace("\xa0", " ")
    first, _, rest = text.rstrip().partition("\n")
    is_fenced_whole = first.strip() in _FENCES and rest.endswith("\n```")
    return f"\n{rest.removesuffix('```')}" if is_fenced_whole else text


def with_markdown_markers(text: str) -> str:
    """For a parser's eyes: `•` and `a)` begin no list in Markdown. People quote them as written."""
    return _LETTER.sub("1) ", _NUMBER.sub(r"\1. ", _BULLET.sub(r"\1- ", text)))
