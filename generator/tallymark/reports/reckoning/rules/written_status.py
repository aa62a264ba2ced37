"""Reads the status that a person wrote: `blocked: no hook`, `answered · F12`, `✅ Done`."""

import re
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

Meaning = TypeVar("Meaning", bound=str)

_WORD = re.compile(r"[^\W_]+(?:['\u2019/][^\W_]+)*")
_LONGEST_PHRASE = 3
_SEPARATORS = " \t:;,.·|*_`-\u2013\u2014"
# What may follow a word for "done" and leave it meaning that: a remark, a date or a version.
_REMARK = re.compile(r"[*_`]*(?:\s*(?:$|[^\w\s?~-])|\s+(?:-|#|v?\d|(?:in|by|at|as of)\b|on \d))")
_HEDGE = re.compile(r"\b(?:partial|partly|in part\b|mostly|except|pending|but not)", re.IGNORECASE)


@dataclass(frozen=True)
class Claim(Generic[Meaning]):
    meaning: Meaning | None
    """None for a word that is in no table, and for a `done` that is hedged."""
    rest: str = ""
    """What follows the word, which is often a reason."""
    hedged: bool = False


class Vocabulary(Generic[Meaning]):
    """The phrases for each meaning, parted by commas. `instead` is a meaning that wins where it
    follows a word for done, as in `closed as duplicate`."""

    def __init__(
        self,
        phrases: dict[Meaning, str],
        *,
        blank: Meaning,
        done: Meaning,
        instead: Meaning | None = None,
    ) -> None:
        self._meanings = {
            phrase: meaning for meaning, listed in phrases.items() for phrase in listed.split(", ")
        }
        self._blank, self._done, self._instead = blank, done, instead

    def read(self, status: str) -> Claim[Meaning]:
        if not status.strip():
            return Claim(self._blank)
        meaning, rest = self._opening(status)
        if meaning == self._done:
            second, _ = self._opening(_unwrapped(rest).removeprefix("as "))
            if second and second == self._instead:
                return Claim(second)
            if _HEDGE.search(rest) or not _REMARK.match(rest):
                return Claim(None, hedged=True)
        return Claim(meaning, _unwrapped(rest))

    def _opening(self, status: str) -> tuple[Meaning | None, str]:
        """The meaning of the longest phrase that it begins with, and all that follows."""
        found = list(islice(_WORD.finditer(status), _LONGEST_PHRASE))
        words = [re.sub("['\u2019]", "", word[0].lower()) for word in found]
        for length in range(len(words), 0, -1):
            if meaning := self._meanings.get(" ".join(words[:length])):
                return meaning, status[found[length - 1].end() :]
        return None, ""


def _unwrapped(rest: str) -> str:
    rest = rest.lstrip(_SEPARATORS).rstrip()
    return rest[1:-1].strip() if rest.startswith("(") and rest.endswith(")") else rest
