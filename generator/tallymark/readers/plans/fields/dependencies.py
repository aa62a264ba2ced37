"""Finds which earlier steps a step says that it needs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tallymark.evidence.plan import Step
from tallymark.readers.plans.words.labels import label_of

_NEEDS = re.compile(
    r"(?<!not )(?<!no )\b(?:depends?(?: on|:)|depending on|dependenc(?:y|ies):|blocked by|requires"
    r"|prerequisites?:|needs|after|once|builds on|(?:created|added|defined|built) in|from)\b:?"
    r"|\b(?:depends|dependenc(?:y|ies)|prerequisites?|deps):|依赖[:\uff1a]?|依存[:\uff1a]?",
    re.IGNORECASE,
)
_ID = r"[A-Z]{0,4}-?\d{1,4}(?:\.\d{1,3}){0,2}[a-z]?"
_REFERENCE = re.compile(
    rf"(?:[\s,&+]|and\b){{0,8}}(?P<word>(?i:step|task|unit|item|phase)s? ?#?|#)?(?P<first>{_ID})"
    rf"(?: ?(?:[\u2013-]|through|to) ?(?P<last>{_ID}))?\b(?: \([^()]{{0,80}}\))?"
)
_PREVIOUS = re.compile(r" the (?:previous|preceding) (?:step|task)", re.IGNORECASE)
_LONGEST_RANGE = 50


def with_dependencies(steps: Sequence[Step]) -> tuple[Step, ...]:
    numbers = _numbers_by_name(steps)
    return tuple(
        replace(
            step, depends_on=tuple(sorted({n for n in _needed(step, numbers) if n < step.number}))
        )
        for step in steps
    )


def _numbers_by_name(steps: Sequence[Step]) -> dict[str, int]:
    """What `T004`, `Unit 4` or `step 4` means. A name that two steps share means neither."""
    names = []
    for step in steps:
        label = label_of(f"{step.label}. ")
        own = {step.label, label.count} if step.label else {str(step.number)}
        if label.kind == "phase":
            own = {f"phase {label.count}"}
        names += [(name, step.number) for name in own]
    counts = Counter(name for name, _ in names)
    return {name: number for name, number in names if counts[name] == 1}


def _needed(step: Step, numbers: dict[str, int]) -> Iterator[int]:
    # In a task made of `Step 1`, `Step 2`, those words mean its own parts.
    has_own_steps = bool(step.parts) and not step.label.lower().startswith("step")
    for feature in _NEEDS.finditer(step.text):
        if step.number > 1 and _PREVIOUS.match(step.text, feature.end()):
            yield step.number - 1
        place = feature.end()
        word = "#" if "depend" in feature[0].lower() else ""
        while found := _REFERENCE.match(step.text, place):
            place = found.end()
            word = (found["word"] or word).lower()
            is_bare_number = not word and found["first"][0].isdigit()
            if is_bare_number or (has_own_steps and word.startswith("step")):
                break
            prefix = "phase " if word.startswith("phase") else ""
            if first := numbers.get(prefix + found["first"]):
                last = numbers.get(prefix + (found["last"] or ""), first)
                yield from range(first, min(max(first, last), first + _LONGEST_RANGE) + 1)
