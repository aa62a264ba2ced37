"""`python -m benchmarks.backtest REPOSITORY…` prospects each plan at the commit that added it."""

import math
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import click

from benchmarks.backtest import outcomes
from benchmarks.backtest.plans import PastPlan, past_plans
from benchmarks.backtest.planting import plant_claims
from tallymark.core.errors import InputError
from tallymark.core.wording import slug
from tallymark.reports.prospect.model.record import Prospect
from tallymark.reports.prospect.pages import render_alone

# A plan is parsed again for each wording.
_LONGEST_TO_PLANT_IN = 10_000
Judged = Sequence[tuple[PastPlan, Prospect]]


@click.command()
@click.argument(
    "repositories", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
@click.option("--most", type=int, help="The most plans to take from each repository.")
@click.option("--plant", is_flag=True, help="Plant false claims, and only count the catches.")
@click.option("--pages", type=Path, help="A folder to keep each page in, for reading.")
def main(repositories: Sequence[Path], most: int | None, plant: bool, pages: Path | None) -> None:
    """Prints each first screen, to be read, and then the figures. Changes no repository."""
    longest = _LONGEST_TO_PLANT_IN if plant else math.inf
    plans = [p for folder in repositories for p in past_plans(folder.resolve(), most, longest)]
    with tempfile.TemporaryDirectory() as scratch:
        if plant:
            _catches(plans, Path(scratch))
        else:
            _figures(_judged(plans, Path(scratch), pages))


def _judged(plans: Sequence[PastPlan], scratch: Path, pages: Path | None) -> Judged:
    judged = []
    for plan in plans:
        try:
            record = plan.prospect(scratch)
        except InputError as error:
            click.echo(f"not read: {plan}: {error.cause}")
            continue
        judged.append((plan, record))
        if record.changes or record.verdict != "PROCEED":
            click.echo(f"{plan}: {record.verdict}: {record.verdict_because}")
            click.echo("".join(f"  {change}\n" for change in record.leading_changes), nl=False)
        if pages:
            pages.mkdir(parents=True, exist_ok=True)
            (pages / f"{slug(str(plan), 150)}.md").write_text(render_alone(record), "utf-8")
    return judged


def _figures(judged: Judged) -> None:
    records = [record for _, record in judged]
    click.echo(f"\n{len(records)} plans, {sum(len(record.steps) for record in records)} steps")
    click.echo(f"Median page: {median(len(render_alone(r).split()) for r in records):.0f} words")
    _counts("Verdicts", Counter(record.verdict for record in records))
    _counts("Risks", Counter(str(step.risk) for record in records for step in record.steps))
    _counts("Claims", Counter(f"{c.kind} {c.result}" for record in records for c in record.claims))
    _counts("Patterns", Counter(hit.name for record in records for hit in record.patterns))
    shares: dict[str, list[bool]] = defaultdict(list)
    for plan, record in judged:
        changed = outcomes.changed_next(plan)
        if (is_built := outcomes.was_built(record, changed)) is not None:
            shares[f"built after {record.verdict}"].append(is_built)
        shares["callers' files changed"] += outcomes.callers_changed(plan, record)
        shares["companion files changed"] += outcomes.companions_changed(record, changed)
    _shares("In the next 30 days", shares)


def _catches(plans: Sequence[PastPlan], scratch: Path) -> None:
    shares: dict[str, list[bool]] = defaultdict(list)
    for plan in plans:
        for planted in plant_claims(plan, scratch):
            shares[f"{planted.kind}, {planted.language}"].append(planted.is_caught)
            if not planted.is_caught:
                click.echo(f"missed: {plan}: {planted.text!r}")
    _shares("Planted claims that were caught", shares)


def _counts(title: str, counts: Counter[str]) -> None:
    click.echo(f"\n{title}")
    for name, count in sorted(counts.items()):
        click.echo(f"  {name:<34}{count:>6}{count / counts.total():>8.1%}")


def _shares(title: str, shares: dict[str, list[bool]]) -> None:
    click.echo(f"\n{title}")
    for name, tries in sorted(shares.items()):
        if tries:
            click.echo(
                f"  {name:<34}{sum(tries):>6} of {len(tries):<5}{sum(tries) / len(tries):>5.0%}"
            )


if __name__ == "__main__":
    main()
