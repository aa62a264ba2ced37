"""Finds the sets of words that are most like a given one, without looking at them all."""

from collections import defaultdict
from collections.abc import Iterator

Words = frozenset[str]

# A word that many share says little, so a bounded search from the rarest loses next to nothing.
_MOST_CANDIDATES = 64


def jaccard(one: Words, other: Words) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared) if shared else 0.0


def stem(word: str) -> str:
    """Enough that `exports`, `exported` and `exporting` meet."""
    for ending in ("ing", "ed", "s"):
        if word.endswith(ending) and len(word) > len(ending) + 3 and not word.endswith("ss"):
            word = word.removesuffix(ending)
            break
    return word.removesuffix("e") if len(word) > 4 else word


class WordIndex:
    """Sets of words, known by the order in which they were added."""

    def __init__(self) -> None:
        self.sets: list[Words] = []
        self._holders: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, words: Words) -> None:
        for word in words:
            self._holders[word].append(len(self.sets))
        self.sets.append(words)

    def candidates(self, words: Words) -> Iterator[int]:
        """The sets that share its rarest words."""
        known = sorted((len(self._holders[w]), w) for w in words if w in self._holders)
        found: set[int] = set()
        for _, word in known:
            found.update(self._holders[word][:_MOST_CANDIDATES])
            if len(found) >= _MOST_CANDIDATES:
                break
        return iter(sorted(found))
