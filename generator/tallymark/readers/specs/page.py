"""A spec's document as each dialect's reader gets it, and the naming that the readers share."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tallymark.readers.prose import Block

_WORD = re.compile(r"[A-Z]?[a-z]++|(?:[A-Z](?![a-z]))++")
_TITLE_ID = re.compile(
    r"[\[(]([A-Z][A-Z0-9]*+(?:[-.][A-Z0-9]++)++(?<=\d)[a-z]?)[\])]"
    r"|^([A-Z]{2,}+(?:-[A-Z0-9]++)++(?<=\d)[a-z]?)(?=:| [-\u2013—] )"
)


@dataclass(frozen=True)
class Page:
    path: str
    spec: str
    blocks: Sequence[Block]
    lines: Sequence[str]
    prefixes: Sequence[str]
    """What the ids of requirements begin with."""


class Names:
    """Keeps the names of one file apart: the second `x` is `x-2`."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def unique(self, name: str) -> str:
        self._uses[name] += 1
        return name if self._uses[name] == 1 else self.unique(f"{name}-{self._uses[name]}")


def slug_of(title: str) -> str:
    """In any script, since specs are written in many languages."""
    words = re.findall(r"[^\W_]++", unicodedata.normalize("NFC", title).lower())
    return "-".join(words) or "untitled"


def ids_in_title(title: str) -> tuple[str, ...]:
    """`AUTH-012` for `[AUTH-012] Locks the account`."""
    return tuple(found[1] or found[2] for found in _TITLE_ID.finditer(title))


def without_ids(title: str) -> str:
    return _TITLE_ID.sub("", title).strip(" :-\u2013—")


def words_of(name: str) -> list[str]:
    """`cart` and `total`, for `CartTotals` and `cart_total` alike."""
    return [re.sub(r"ies$", "y", word.lower()).removesuffix("s") for word in _WORD.findall(name)]
