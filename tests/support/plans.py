"""Plans written inline in a test."""

from textwrap import dedent

from tallymark.project.settings import Settings
from tallymark.readers.plans.read import read_plan


def plan_of(text, name="plan.md", **settings):
    return read_plan(dedent(text).lstrip("\n"), name, Settings(**settings))


def titles(plan):
    return [step.title for step in plan.steps]


def step_of(text):
    """The first step of a plan whose first task has this body."""
    return plan_of(f"## Task 1: Do it\n\n{dedent(text)}\n\n## Task 2: More\n").steps[0]


def steps_plan(*steps, goal="Let people export their orders", more=""):
    listed = "".join(f"{number}. {step}\n" for number, step in enumerate(steps, 1))
    return plan_of(f"# Plan\n\nGoal: {goal}.\n\n## Steps\n\n{listed}\n{more}")
