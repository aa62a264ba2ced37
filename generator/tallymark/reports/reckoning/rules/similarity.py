"""Finds the sets of words that are most like a given one, without looking at them all."""

from collections import Counter, defaultdict

Words = frozenset[str]

# A word that many sets share says little, so a search may stop once it has been through the rarest.
_MOST_STEPS = 128
_MOST_CANDIDATES = 16


def jaccard(one: Words, other: Words) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared) if shared else 0.0


def stem(word: str) -> str:
    """Enough that `exports`, `exported` and `exporting` meet."""
    for ending in ("ing", "ed", "s"):
        if (
            word.endswith(ending)
            and len(word) > len(ending) + 3
            and not word.endswith(("ss", "is", "us"))
        ):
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

    def candidates(self, words: Words) -> list[int]:
        """The few sets that share most of its words. Of equals, those that share a rarer one."""
        shared: Counter[int] = Counter()
        steps = _MOST_STEPS
        for holders, word in sorted(
            (len(self._holders[w]), w) for w in words if w in self._holders
        ):
            if holders > steps and len(shared) >= _MOST_CANDIDATES:
                break
            shared.update(self._holders[word][: max(steps, _MOST_CANDIDATES)])
            steps -= holders
        return sorted(shared, key=shared.__getitem__, reverse=True)[:_MOST_CANDIDATES]
