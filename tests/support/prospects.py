"""A small project, and plans to prospect in it."""

import json
from textwrap import dedent

import yaml

from tallymark.reports.prospect.model.record import Prospect

PROJECT = {
    "src/shop/cart.py": "TAX = 2\n\n\ndef total_price(items):\n    return sum(items)\n",
    "src/shop/report.py": "def monthly_report():\n    return []\n",
    "tests/test_cart.py": "from shop.cart import total_price\n\nassert total_price([1]) == 1\n",
    "README.md": "# Shop\n",
}

SOUND = "Update `total_price` in `src/shop/cart.py` to round."
UNTESTED = "Update `monthly_report` in `src/shop/report.py` to sort."
ADRIFT = "Warm the price table, because the slowness comes from cold reads."
WISH = "Make everything nicer."
STALE = "Update `src/shop/checkout.py` to round."
CLAIM = "Update `total_price` in `src/shop/cart.py`, because the slowness comes from summing twice."


def plan_of(*steps, checked=True, goal="Round prices and sort the report."):
    """A plan with a task heading for each step. `checked` gives the whole a check."""
    tasks = [
        f"### Task {number}: {title}\n\n{dedent(body).strip()}\n"
        for number, step in enumerate(steps, 1)
        for title, _, body in [step.partition("\n")]
    ]
    check = ["## Verification\n\nRun `pytest`; all tests pass.\n"] if checked else []
    return "\n".join([f"# Prices\n\n**Goal:** {goal}\n", *tasks, *check])


def prospect_of(repo, *steps, flags=(), answers=None, **options):
    """The record of a plan with those steps. Nothing is stored."""
    repo.write({"plan.md": plan_of(*steps, **options)})
    if answers is not None:
        repo.write({"answers.yml": yaml.safe_dump(answers)})
        flags = [*flags, "--answers", "answers.yml"]
    return record_of(repo.run("prospect", "plan.md", "--json", "--no-save", *flags))


def record_of(outcome):
    assert outcome.code == 0, outcome.err
    return Prospect.model_validate_json(outcome.out)


def set_up(repo, **settings):
    repo.write({"mkdocs.yml": f"site_name: Shop\nplugins:\n- tallymark: {json.dumps(settings)}\n"})
