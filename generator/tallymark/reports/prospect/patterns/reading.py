"""The part of a plan that detectors look at, and their ways of looking."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from tallymark.evidence.knowledge import Pattern
from tallymark.evidence.plan import Plan, Step

_DENIAL = re.compile(
    r"\b(?:no|not|never|without|avoid\w*|instead of|rather than|prevent\w*|reject\w*|refus\w+"
    r"|forbid\w*|stop\w*|cannot|nor)\b|n['\u2019]t\b",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[.;!?]\s|\n")
_ENGLISH = re.compile(
    r"\b(?:the|and|to|with|of|for|that|this|from|add|create|update|write|improve)\b", re.IGNORECASE
)
_AROUND = 90
_LONGEST_OPENING = 4000


@dataclass(frozen=True, slots=True)
class Sign:
    """What a detector saw, and in which step. With no step, it is true of the whole plan."""

    evidence: str
    steps: tuple[int, ...] = ()


@dataclass(frozen=True)
class PlanText:
    plan: Plan
    goal: str
    steps: list[Step]
    """Those that are judged. A ticked step is past advice."""

    @cached_property
    def shows_absence(self) -> bool:
        """Whether it means anything that English words are missing from the text."""
        text = self.plan.text
        in_english = 60 * len(_ENGLISH.findall(text)) >= len(text.split())
        is_latin = 10 * len(text.encode("ascii", "ignore")) > 9 * len(text)
        return in_english and is_latin and not self.plan.is_written

    @property
    def purpose(self) -> str:
        return f"{self.plan.title}\n{self.goal}"

    @cached_property
    def opening(self) -> str:
        """The prose that leads up to the steps, as far as a reader keeps it in mind."""
        first = self.plan.steps[0].line if self.plan.steps else 0
        sections = (section.text for section in self.plan.sections if section.line < first)
        return "\n".join(sections)[:_LONGEST_OPENING]

    def never_says(self, words: re.Pattern[str]) -> bool:
        return self.shows_absence and not words.search(f"{self.goal}\n{self.plan.text}")


@dataclass(frozen=True)
class BuiltIn:
    pattern: Pattern
    detect: Callable[[PlanText], Iterable[Sign]]


def built_in(
    name: str, summary: str, counter: str
) -> Callable[[Callable[[PlanText], Iterable[Sign]]], BuiltIn]:
    """Makes a built-in pattern of its detector."""
    return lambda detect: BuiltIn(Pattern(name, summary, counter, tier="built-in"), detect)


def phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


def said(words: re.Pattern[str], text: str) -> str | None:
    """The first clause that has the words and neither denies nor quotes them."""
    for found in words.finditer(text):
        start = max(0, found.start() - _AROUND)
        *earlier, before = _CLAUSE_END.split(text[start : found.start()])
        if _DENIAL.search(before) or before.endswith(('"', "“")):
            continue
        after, *later = _CLAUSE_END.split(text[found.end() : found.end() + _AROUND])
        if start and not earlier:
            before = "…" + before.partition(" ")[2]
        if not later and found.end() + _AROUND < len(text):
            after = after.rpartition(" ")[0] + "…"
        return " ".join(f"{before}{found[0]}{after}".split()).removesuffix(".")
    return None
