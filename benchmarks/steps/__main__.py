"""`python -m benchmarks.steps score|fit CLONE…`, where the clones hold the labelled plans."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.steps.labels import HERE, public_plans, short_plans
from tallymark.project.settings import Settings
from tallymark.readers.plans.detect.step_lists import POINTS
from tallymark.readers.plans.read import read_plan

_CLONES = click.argument(
    "clones", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)


@click.group()
def main() -> None:
    """Changes no clone."""


@main.command()
@click.option(
    "--labels", type=click.Path(exists=True, path_type=Path), default=HERE / "held_out.csv"
)
@_CLONES
def score(labels: Path, clones: Sequence[Path]) -> None:
    """Prints each miss, and then the counts."""
    plans = list(public_plans(labels, clones))
    accepted = preferred = doubted = doubted_misses = 0
    for place, labelled in enumerate(plans, 1):
        plan = read_plan(labelled.text, "plan.md", Settings())
        is_accepted = len(plan.steps) in (labelled.steps, *labelled.also)
        accepted += is_accepted
        preferred += len(plan.steps) == labelled.steps
        doubted += bool(plan.doubt)
        doubted_misses += bool(plan.doubt) and not is_accepted
        if not is_accepted:
            click.echo(f"{place}. {labelled.name}: {len(plan.steps)}, and not {labelled.steps}")
    click.echo(f"\n{accepted} of {len(plans)} accepted, {preferred} preferred")
    click.echo(f"{doubted} called close, {doubted_misses} of them missed")


@main.command()
@_CLONES
def fit(clones: Sequence[Path]) -> None:
    """Rewrites the points from `fitting.csv` and the tests' short plans. Needs NumPy."""
    from benchmarks.steps.fit import fit as fitted

    plans = [*public_plans(HERE / "fitting.csv", clones), *short_plans()]
    Path(str(POINTS)).write_text(json.dumps(fitted(plans), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
