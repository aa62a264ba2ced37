"""How a prospect's sentences show paths, names and the plan's own words."""

import re
from collections.abc import Iterable

from tallymark.core.wording import listed, shortened

_WORD = re.compile(r"[^\W\d_]{4,}")
_ENDING = re.compile(r"(?<=...)(?:ings?|ions?|e[dsr]?|ers|s)$")
_COMMON = frozenset(
    """
    about after also because been before being both comes does each every file files from have into
    make more must only over same should step than that their them then there these they this under
    update used uses using were what when where which while will with would
    """.split()  # noqa: SIM905
)


def code(name: object) -> str:
    return f"`{str(name).replace('`', '')}`"


def codes(names: Iterable[object], most: int = 3) -> str:
    return listed([code(name) for name in names], most)


def clipped(text: str, most: int) -> str:
    """One line, with no backtick left open."""
    line = shortened(text, most)
    return "".join(line.rsplit("`", 1)) if line.count("`") % 2 else line


def quoted(text: str, most: int = 160) -> str:
    return f"“{clipped(text, most).rstrip('.')}”"


def sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if text.endswith((".", "?", "!", "…")) else f"{text}."


def roots(text: str) -> set[str]:
    """The words that say what a text is about, cut so that `cache` and `caching` are one."""
    return {_ENDING.sub("", word) for word in _WORD.findall(text.lower()) if word not in _COMMON}
