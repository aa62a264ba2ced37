"""Checks a plan against the built-in patterns and a team's own."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from tallymark.evidence.knowledge import Library, Pattern
from tallymark.evidence.plan import Plan
from tallymark.reports.prospect.patterns import of_evidence, of_safety, of_scope
from tallymark.reports.prospect.patterns.phrases import matched
from tallymark.reports.prospect.patterns.reading import PlanText, Sign

_BUILT_IN = (*of_evidence.PATTERNS, *of_scope.PATTERNS, *of_safety.PATTERNS)
BUILT_IN_LIBRARY = Library("built-in", tuple(entry.pattern for entry in _BUILT_IN))

_SIGNS_SHOWN = 3
_WORD = re.compile(r"[^\W\d_]{4,}")
_COMMON = re.compile(
    r"about|after|also|because|been|before|does|each|every|file|from|have|into|more|must|only"
    r"|other|plan|same|should|some|step|than|that|their|them|then|there|they|this|what|when|where"
    r"|which|while|will|with|without|would"
)


@dataclass(frozen=True, slots=True)
class Hit:
    pattern: Pattern
    library: str
    steps: tuple[int, ...]
    """Empty where it is true of the whole plan."""
    evidence: str
    documented: bool = False
    """A team's own phrase matched in those steps. A built-in hit is only advice."""


@dataclass(frozen=True, slots=True)
class Unread:
    """A pattern with prose cues alone. It needs a reader, and has not been checked."""

    pattern: Pattern
    library: str
    shared_words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PatternCheck:
    libraries: tuple[Library, ...]
    hits: tuple[Hit, ...]
    unread: tuple[Unread, ...]
    """Closest to the plan first."""


def check_patterns(
    plan: Plan, goal: str, libraries: Sequence[Library], judged: Collection[int]
) -> PatternCheck:
    """`judged` holds the numbers of the steps to look at."""
    numbers = set(judged)
    reading = PlanText(plan, goal, [step for step in plan.steps if step.number in numbers])
    hits = [
        _hit(pattern, library.name, signs, documented=bool(signs[0].steps))
        for library in libraries
        for pattern in library.patterns
        if (signs := list(_phrase_signs(pattern, reading)))
    ]
    hits += [
        _hit(entry.pattern, BUILT_IN_LIBRARY.name, signs, documented=False)
        for entry in _BUILT_IN
        if (signs := list(entry.detect(reading)))
    ]
    return PatternCheck((BUILT_IN_LIBRARY, *libraries), tuple(hits), _unread(reading, libraries))


def _hit(pattern: Pattern, library: str, signs: list[Sign], *, documented: bool) -> Hit:
    steps = sorted({number for sign in signs for number in sign.steps})
    evidence = [sign.evidence for sign in signs[:_SIGNS_SHOWN]]
    if len(signs) > _SIGNS_SHOWN:
        evidence.append(f"And {len(signs) - _SIGNS_SHOWN:,} more.")
    return Hit(pattern, library, tuple(steps), " ".join(evidence), documented)


def _phrase_signs(pattern: Pattern, reading: PlanText) -> Iterator[Sign]:
    quotes = {step.number: matched(pattern, step.text) for step in reading.steps}
    for number, quote in quotes.items():
        if quote:
            yield Sign(f"Step {number} says “{quote}”.", (number,))
    if not any(quotes.values()) and (quote := matched(pattern, reading.goal)):
        yield Sign(f"The goal says “{quote}”.")


def _unread(reading: PlanText, libraries: Sequence[Library]) -> tuple[Unread, ...]:
    """Closeness is the share of a pattern's own words that the goal and the steps use."""
    stems = _words("\n".join([reading.purpose, *(step.text for step in reading.steps)]))
    ranked = []
    for library in libraries:
        for pattern in library.patterns:
            if not pattern.phrases:
                own = _words(f"{pattern.name} {pattern.summary} {pattern.cues}")
                shared = tuple(word for stem, word in own.items() if stem in stems)
                closeness = len(shared) / (len(own) + 5)
                ranked.append((closeness, Unread(pattern, library.name, shared)))
    return tuple(unread for _, unread in sorted(ranked, key=lambda pair: -pair[0]))


def _words(text: str) -> dict[str, str]:
    """The telling words by their stems, so that `caches` meets `caching`."""
    words = (word for word in _WORD.findall(text.lower()) if not _COMMON.fullmatch(word))
    return {re.sub(r"(?:ing|ed|es|e|s)$", "", word): word for word in words}
