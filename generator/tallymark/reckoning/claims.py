"""Reads the status that a person wrote: `blocked: no hook`, `answered · F12`, `✅ Done`."""

import re
from dataclasses import dataclass
from typing import Generic, TypeVar

Meaning = TypeVar("Meaning", bound=str)

_WORD = re.compile(r"[^\W_]+(?:['\u2019/][^\W_]+)*")
_LONGEST_PHRASE = 3
_SEPARATORS = " \t:;,.·|*_`-\u2013\u2014"
# What may follow a word for "done" and leave it meaning that: a remark, a date or a version.
_REMARK = re.compile(r"[*_`]*(?:\s*(?:$|[^\w\s?~-])|\s+(?:-|#|v?\d|(?:in|by|at|on \d|as of)))")
_HEDGE = re.compile(r"\b(?:partial|partly|mostly|except|pending|but not)", re.IGNORECASE)


@dataclass(frozen=True)
class Claim(Generic[Meaning]):
    meaning: Meaning | None
    """None for a word that is in no table."""
    rest: str
    """What follows the word, which is often a reason."""


class Vocabulary(Generic[Meaning]):
    """The phrases for each meaning, parted by commas. A hedged `done` means nothing."""

    def __init__(self, phrases: dict[Meaning, str], *, blank: Meaning, done: Meaning) -> None:
        self._meanings = {
            phrase: meaning for meaning, listed in phrases.items() for phrase in listed.split(", ")
        }
        self._blank = blank
        self._done = done

    def read(self, status: str) -> Claim[Meaning]:
        if not status.strip():
            return Claim(self._blank, "")
        found = list(_WORD.finditer(status[:200]))[:_LONGEST_PHRASE]
        words = [re.sub("['\u2019]", "", word[0].lower()) for word in found]
        for length in range(len(words), 0, -1):
            if (meaning := self._meanings.get(" ".join(words[:length]))) is None:
                continue
            rest = status[found[length - 1].end() :]
            if meaning == self._done and (_HEDGE.search(rest) or not _REMARK.match(rest)):
                break
            return Claim(meaning, _unwrapped(rest))
        return Claim(None, "")


def _unwrapped(rest: str) -> str:
    rest = rest.lstrip(_SEPARATORS).rstrip()
    return rest[1:-1].strip() if rest.startswith("(") and rest.endswith(")") else rest
