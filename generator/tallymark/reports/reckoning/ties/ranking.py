"""Ranks tests by the words that they share with a promise (BM25 over names and bodies)."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from tallymark.core.wording import listed
from tallymark.evidence.source import SourceTest
from tallymark.evidence.specs import Requirement
from tallymark.reports.reckoning.rules.similarity import stem

_BARE_ID = re.compile(r"\b[A-Z]{2,8}-\d++|\d++\.\d++")
_LOWER = "a-z\xdf-\xff\u0100-\u04ff\uac00-\ud7a3"
_WORD = re.compile(
    rf"{_BARE_ID.pattern}|[A-Z]{{2,}}(?![a-z])|[A-Z]?[{_LOWER}]{{2,}}|[\u3040-\u9fff]|\d{{2,}}"
)
_COMMON = frozenset(
    """
    an and are as at be by for from given has have if in is it its may must of on or requirement
    scenario shall should system test that the their then this to when with
    """.split()  # noqa: SIM905
)
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
# A title says what a text is about, so its words count this many times.
_TITLE_WEIGHT = 3
_SHOWN = 5
_MOST_STEPS, _SHORT_LIST = 3000, 40


@dataclass(frozen=True, slots=True)
class Candidate:
    test: SourceTest
    shared: tuple[str, ...]
    """The words that count most for it."""

    @property
    def because(self) -> str:
        return f"It shares the word{'s' if self.shared[1:] else ''} {listed(self.shared)}."


class Ranking:
    def __init__(self, bodies: Mapping[SourceTest, str]) -> None:
        self._tests = list(bodies)
        counts = [_counts(test.name, _context(test), body) for test, body in bodies.items()]
        mean = sum(each.total() for each in counts) / max(len(counts), 1) or 1
        holders = Counter(word for each in counts for word in each)
        self._weights: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for at, each in enumerate(counts):
            damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * each.total() / mean)
            for word, times in each.items():
                rarity = math.log(1 + (len(counts) - holders[word] + 0.5) / (holders[word] + 0.5))
                self._weights[word][at] = rarity * times / (times + damping)

    def likeliest(self, promise: Requirement, most: int) -> list[Candidate]:
        # A test that gives a bare `FR-003` may mean this one.
        title = f"{promise.title} {promise.name if _BARE_ID.fullmatch(promise.name) else ''}"
        words = _counts(title, promise.context, promise.text)
        wanted = {word: 1 + math.log(n) for word, n in words.items() if word in self._weights}
        shares = {at: self._shares(wanted, at) for at in self._short_list(wanted)}
        best = heapq.nlargest(most, shares, key=lambda at: sum(shares[at].values()))
        written = _WORD.findall(f"{promise.context} {promise.text} {title}")
        spelt = {_stem(word): word if word[-1].isdigit() else word.lower() for word in written}
        shown = {at: heapq.nlargest(_SHOWN, shares[at], key=shares[at].__getitem__) for at in best}
        return [Candidate(self._tests[at], tuple(spelt[w] for w in shown[at])) for at in best]

    def _short_list(self, wanted: Mapping[str, float]) -> list[int]:
        """The best by the rarest words alone, so that the time does not grow with the suite."""
        scores: defaultdict[int, float] = defaultdict(float)
        steps = _MOST_STEPS
        for word in sorted(wanted, key=lambda word: len(self._weights[word])):
            for at, weight in self._weights[word].items():
                scores[at] += wanted[word] * weight
            if (steps := steps - len(self._weights[word])) < 0:
                break
        return heapq.nlargest(_SHORT_LIST, scores, key=scores.__getitem__)

    def _shares(self, wanted: Mapping[str, float], at: int) -> dict[str, float]:
        return {w: n * self._weights[w][at] for w, n in wanted.items() if at in self._weights[w]}


def _context(test: SourceTest) -> str:
    """Its file's name, its groups, and the comments that stand above it and them."""
    on_groups = (each for group in test.groups for each in group.annotations)
    above = (each.text for each in (*on_groups, *test.annotations) if each.kind == "comment")
    return " ".join([test.path.rpartition("/")[2], *test.names[:-1], *above])


def _counts(title: str, *texts: str) -> Counter[str]:
    words = _WORD.findall(" ".join([*[title] * _TITLE_WEIGHT, *texts]))
    return Counter(filter(None, map(_stem, words)))


@cache
def _stem(word: str) -> str:
    return "" if word.lower() in _COMMON else stem(word.lower())
