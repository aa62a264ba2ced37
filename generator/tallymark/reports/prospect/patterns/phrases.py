"""Applies the `**Match:**` phrases of a team's pattern."""

import re
from functools import lru_cache

from tallymark.evidence.knowledge import Pattern
from tallymark.reports.prospect.patterns.reading import said

_WORD_EDGE = "[A-Za-z0-9_]"


def matched(pattern: Pattern, text: str) -> str | None:
    """The clause that has one of the phrases as whole words, unless it says not to."""
    return said(_any_of(pattern.phrases), text) if pattern.phrases else None


@lru_cache(maxsize=1024)
def _any_of(phrases: tuple[str, ...]) -> re.Pattern[str]:
    # Backticks and line breaks may fall between the words. Chinese has no edges between its words.
    choices = "|".join(r"[\s`]{1,9}".join(map(re.escape, phrase.split())) for phrase in phrases)
    return re.compile(rf"(?<!{_WORD_EDGE})(?:{choices})(?!{_WORD_EDGE})", re.IGNORECASE)
