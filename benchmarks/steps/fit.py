"""Finds the points under which the labelled lists are likeliest to win (a softmax regression)."""

from collections.abc import Sequence

import numpy as np

from benchmarks.steps.labels import Labelled
from tallymark.project.settings import Settings
from tallymark.readers.plans.detect.candidates import candidates
from tallymark.readers.plans.detect.places import StepList
from tallymark.readers.plans.detect.step_lists import body_of
from tallymark.readers.plans.markup.markdown import markdown_outline
from tallymark.readers.plans.markup.pasted import as_typed

# Draws each feature's points towards zero, so that a rare feature cannot explain one plan away.
_RIDGE = 0.3
_ROUNDS = 3000
# The least worth of any list, so that one wrong label cannot pull without end.
_FLOOR = 0.002


def fit(plans: Sequence[Labelled]) -> dict[str, float]:
    choices = [_choices(plan) for plan in plans]
    choices = [lists for lists in choices if any(worth for _, worth in lists)]
    flat = [choice for lists in choices for choice in lists]
    names = sorted({feature for found, _ in flat for feature in found.features})
    features = np.array(
        [[found.features.get(name, 0) for name in names] for found, _ in flat], float
    )
    worths = np.array([worth for _, worth in flat]) + _FLOOR
    plan_of = np.repeat(np.arange(len(choices)), list(map(len, choices)))
    points, speed = np.zeros(len(names)), np.zeros(len(names))
    for _ in range(_ROUNDS):
        odds = np.exp(features @ points)
        chance = odds / np.bincount(plan_of, odds)[plan_of]
        wanted = odds * worths / np.bincount(plan_of, odds * worths)[plan_of]
        slope = (wanted - chance) @ features - 2 * _RIDGE * points
        speed = 0.95 * speed + slope / len(choices)
        points += speed
    return {name: round(float(value), 1) + 0.0 for name, value in zip(names, points, strict=True)}


def _choices(plan: Labelled) -> list[tuple[StepList, float]]:
    root, _ = markdown_outline(as_typed(plan.text), plan.name, Settings().limits.depth)
    return [(found, _worth(found, plan)) for found in candidates(body_of(root))]


def _worth(found: StepList, plan: Labelled) -> float:
    """The right count from the wrong place is most likely luck."""
    if len(found.nodes) != plan.steps:
        return 0.15 if len(found.nodes) in plan.also else 0
    return 1 if plan.steps < 2 or abs(found.nodes[0].line - plan.line) <= 3 else 0.1
