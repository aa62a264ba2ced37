"""Undoes what copying from a terminal, a chat or a word processor does to a text."""

import re

_COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}m")
_BULLET = re.compile(r"^([ \t]{0,40})[•◦▪][ \t]", re.MULTILINE)
_FENCES = ("```json", "```markdown", "```md")


def as_typed(text: str) -> str:
    """Every line keeps its number."""
    text = _BULLET.sub(r"\1- ", _COLOUR.sub("", text).replace("\xa0", " "))
    first, _, rest = text.rstrip().partition("\n")
    is_fenced_whole = first.strip() in _FENCES and rest.endswith("\n```")
    return f"\n{rest.removesuffix('```')}" if is_fenced_whole else text
