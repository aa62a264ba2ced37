"""Patterns of doing more than the goal needs, or of not yet knowing what to do."""

from collections.abc import Iterator

from tallymark.prospect.patterns.reading import Reading, Sign, built_in, phrase, said

_ASIDE = phrase(
    r"while (?:we|i|you)(?:['\u2019](?:re|m)| are| am) (?:at it|here|there|in there)"
    r"|while (?:at it|here|in there)|might as well|drive-by (?:fix|clean-?up|refactor)"
    r"|(?:also|and) (?:fix|clean up|refactor|tidy)(?: \w+){0,2} unrelated|as a bonus"
)
_EXTRA_TITLE = phrase(r"^bonus|nice[- ]to[- ]have:|stretch goal|\(stretch\)")
_ABSTRACTION = phrase(
    r"(?:create|add|introduce|build|define|design|implement|extract)\b[^.\n]{0,60}\b"
    r"(?:abstract\w*|base class|interface|framework|plugin (?:system|architecture)|factory"
    r"|generic \w+|pluggable \w+|extension points?)"
)
MACHINERY = phrase(
    r"(?:build|create|add|introduce|implement|design|define) (?:an? |the )?(?:\w+ ){0,2}"
    r"(?:plugin (?:system|architecture|framework)|abstraction layer|abstract (?:base|`?\w+`?) class"
    r"|(?:generic|pluggable|extensible) (?:[\w-]+ ){0,2}(?:framework|system"
    r"|engine|layer|interface))"
)
FOR_LATER = phrase(
    r"future-proof\w*|for (?:future|later) (?:use|extensi\w+|providers|backends|\w+ types)"
    r"|for (?:extensibility|flexibility)"
    r"|in case we (?:ever |later )?(?:need|want)|(?:may|might) (?:need|want)(?: \w+){0,4} (?:later"
    r"|someday|one day|in the future)|so (?:that )?we can (?:later|someday|eventually)"
)
_UNDECIDED = phrase(
    r"(?<!`)(?-i:TBD)(?! (?:placeholder|marker))|to be (?:decided|determined)"
    r"|(?:decide|figure (?:it |this )?out) later"
    r"|(?:need|have|still) to (?:decide|figure out)"
    r"|(?<!you are )not sure (?:yet|if|whether|how|which)"
    r"|needs clarification:"
)


@built_in(
    "scope-creep",
    "Work that the goal does not need rides along with it.",
    "Move it to a change of its own, so that each can be reviewed and reverted alone.",
)
def scope_creep(reading: Reading) -> Iterator[Sign]:
    for step in reading.steps:
        if quote := said(_ASIDE, step.text) or said(_EXTRA_TITLE, step.title):
            yield Sign(f"Step {step.number} says “{quote}”.", (step.number,))


@built_in(
    "abstraction-first",
    "A general mechanism is built for uses that do not exist yet.",
    "Write the one concrete case. Draw out the abstraction when the second arrives.",
)
def abstraction_first(reading: Reading) -> Iterator[Sign]:
    for step in reading.steps:
        if said(_ABSTRACTION, step.text) and (quote := said(FOR_LATER, step.text)):
            yield Sign(f"Step {step.number} builds an abstraction: “{quote}”.", (step.number,))
        elif step.number == 1 and (quote := said(MACHINERY, step.title)):
            yield Sign(f"Before any concrete case, step 1 says “{quote}”.", (1,))


@built_in(
    "decision-left-open",
    "A step leaves a decision to whoever carries it out.",
    "Decide it now, or make finding out a step of its own that comes first.",
)
def decision_left_open(reading: Reading) -> Iterator[Sign]:
    return reading.steps_saying(_UNDECIDED)


PATTERNS = (scope_creep, abstraction_first, decision_left_open)
