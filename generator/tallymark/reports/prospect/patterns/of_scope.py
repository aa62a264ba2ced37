"""Patterns of doing more than the goal needs."""

from collections.abc import Iterator

from tallymark.reports.prospect.patterns.reading import PlanText, Sign, built_in, phrase, said

_ASIDE = phrase(
    r"while (?:we|i|you)(?:['\u2019](?:re|m)| are| am) (?:at it|here|there|in there|touching)"
    r"|(?:since|as) (?:we|i)(?:['\u2019](?:re|m)| are| am) (?:already )?(?:touching|in there|here)"
    r"|take (?:the|this) (?:opportunity|chance) to|good time to also|unrelated, but|drive-by:"
    r"|while (?:at it|here|in there)|might as well|drive-by (?:fix|clean-?up|refactor)"
    r"|(?:also|and) (?:fix|clean up|refactor|tidy)(?: \w+){0,2} unrelated|as a bonus"
)
_EXTRA_TITLE = phrase(r"^bonus|nice[- ]to[- ]have")
_ABSTRACTION = phrase(
    r"(?:create|add|introduce|build|define|design|implement|extract|write|wrap|make)\b[^.\n]{0,60}"
    r"(?:abstract\w*|base class|interface|protocol|framework|plugin (?:system|architecture)"
    r"|factory|registry|strategy pattern|generic \w+|pluggable|extensible|extension points?)"
)
MACHINERY = phrase(
    r"(?:build|create|add|introduce|implement|design|define|set up) (?:an? |the )?(?:\w+ ){0,2}"
    r"(?:plugin (?:system|architecture|framework)|abstraction layer"
    r"|abstract (?:`?\w+`? )?(?:base )?class"
    r"|(?:generic|general-purpose|pluggable|extensible) (?:[\w-]+ ){0,2}(?:framework|system"
    r"|engine|layer|interface|architecture))"
)
FOR_LATER = phrase(
    r"future-proof\w*|for (?:future|later) (?:use|extensi\w+|providers|backends|\w+ types)"
    r"|for (?:extensibility|flexibility)"
    r"|in case we (?:ever |later )?(?:need|want)|(?:may|might) (?:need|want)(?: \w+){0,4} (?:later"
    r"|someday|one day|in the future)|so (?:that )?we can (?:later|someday|eventually)"
    r"|(?:swap|add|support|plug in)(?: \w+){1,4} (?:later|in the future|down the (?:road|line))"
    r"|(?:may|might|could) (?:be useful|come in handy)"
    r"|(?:more|others) (?:may|might) (?:come|follow)|can be (?:added|swapped(?: in)?) later"
)


@built_in(
    "scope-creep",
    "Work that the goal does not need rides along with it.",
    "Move it to a change of its own, so that each can be reviewed and reverted alone.",
)
def scope_creep(reading: PlanText) -> Iterator[Sign]:
    for step in reading.steps:
        if quote := said(_ASIDE, step.text) or said(_EXTRA_TITLE, step.title):
            yield Sign(f"Step {step.number} says “{quote}”.", (step.number,))


@built_in(
    "abstraction-first",
    "A general mechanism is built for uses that do not exist yet.",
    "Write the one concrete case. Draw out the abstraction when the second arrives.",
)
def abstraction_first(reading: PlanText) -> Iterator[Sign]:
    for step in reading.steps:
        # In a long step, the two may be about different things.
        lines = (line for line in step.text.split("\n") if said(_ABSTRACTION, line))
        if quote := said(FOR_LATER, "\n".join(lines)):
            yield Sign(f"Step {step.number} builds an abstraction: “{quote}”.", (step.number,))
        elif step.number == 1 and (quote := said(MACHINERY, step.title)):
            yield Sign(f"Before any concrete case, step 1 says “{quote}”.", (1,))


PATTERNS = (scope_creep, abstraction_first)
