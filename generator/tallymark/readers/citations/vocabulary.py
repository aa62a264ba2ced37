"""Finds ids in text: those that something has, and those that are plainly meant as ids."""

import re
from collections.abc import Collection, Iterable

from tallymark.core.tickets import TicketFinder

_TOKEN = re.compile(r"[^\W_]++(?:[-.][^\W_]++)*+")
# What follows the prefix of an id: `-012`, `-AUTH-7`, `-A7`, `-1.2`, `-3b`.
AFTER_PREFIX = r"(?:-[A-Z][A-Z0-9]*+){0,4}-[A-Z]{0,2}\d++(?:\.\d++)*+[a-z]?(?![^\W_])"
_SHAPED = re.compile(rf"([A-Z]{{2,}}+){AFTER_PREFIX}")
_NUMBERED = re.compile(r"(?<![\w&/#])#([1-9]\d{0,5})(?![\w]|\.\d)")
# What stands before a number that counts something, or gives a colour, and is no issue.
_COUNTED = re.compile(
    r"\b(?:data ?set|case|step|example|test|repetition|item|row|option|rule|attempt|iteration|run"
    r"|no\.|number|priority|colou?r|background|fill):? ?\Z",
    re.I,
)


class Vocabulary:
    def __init__(
        self, known: Iterable[str], requirement_prefixes: Collection[str], tickets: TicketFinder
    ) -> None:
        self._known = {name.lower(): name for name in sorted(known, reverse=True)}
        self._tickets = tickets
        self.configured = {*requirement_prefixes, *tickets.prefixes}
        shaped = filter(None, map(_SHAPED.fullmatch, self._known.values()))
        self._prefixes = {*requirement_prefixes, *(found[1] for found in shaped)}

    def spelling(self, name: str) -> str | None:
        """The id as the thing that has it spells it, whatever the letter case."""
        return self._known.get(name.lower())

    def find(self, text: str) -> list[str]:
        return [name for _, _, name in self.spans(text)]

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        """The start, end and id of each, in the order of the text."""
        found = [
            (number.start(), number.end(), f"GH-{number[1]}")
            for number in _NUMBERED.finditer(text)
            if not _COUNTED.search(text, max(0, number.start() - 14), number.start())
        ]
        for token in _TOKEN.finditer(text):
            word = token[0]
            if not word.isalpha() and (name := self._at_start_of(word[:200])):
                found.append((token.start(), token.start() + len(name), name))
        return sorted(found)

    def _at_start_of(self, word: str) -> str | None:
        """`REQ-012-login` and `ENG-12.md` begin with an id. `REQ-1.2` is not `REQ-1`."""
        if name := self.spelling(word):
            return None if name.replace(".", "").isdigit() else name
        if (stem := word.removesuffix(".md")) != word and (name := self.spelling(stem)):
            return None if name.isdigit() else name
        if word.startswith("BRIEF-"):
            return stem
        shaped = _SHAPED.match(word)
        if shaped is None:
            return None
        is_ticket = self._tickets.find(shaped[0]) == [shaped[0]] and shaped[0].count("-") == 1
        wanted = is_ticket or shaped[1] in self._prefixes
        return self.spelling(shaped[0]) or (shaped[0] if wanted else None)
