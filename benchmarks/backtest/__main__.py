"""`python -m benchmarks.backtest REPOSITORY…` prospects each plan at the commit that added it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.backtest.faults import plant_faults
from benchmarks.backtest.plans import PastPlan, past_plans
from tallymark.archive.formats import to_json
from tallymark.core.errors import InputError
from tallymark.core.wording import slug
from tallymark.reports.prospect.model.record import Prospect


@click.command()
@click.argument(
    "repositories", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
@click.option("--most", type=int, help="The most plans to take from each repository.")
@click.option(
    "--plant", is_flag=True, help="Also plant faults in the plans, and count the catches."
)
@click.option("--records", type=Path, help="A folder to keep each record in, for reading.")
def main(repositories: Sequence[Path], most: int | None, plant: bool, records: Path | None) -> None:
    """Prints each falsified step, to be read, and then the figures. Changes no repository."""
    judged: list[tuple[PastPlan, Prospect]] = []
    for plan in (plan for folder in repositories for plan in past_plans(folder.resolve(), most)):
        try:
            record = plan.prospect()
        except InputError as error:
            click.echo(f"not read: {plan}: {error.cause}")
            continue
        judged.append((plan, record))
        for step in record.steps:
            if step.risk == "falsified":
                click.echo(f"falsified: {plan}:{step.line} step {step.number}: {step.reason}")
        if records:
            records.mkdir(parents=True, exist_ok=True)
            (records / f"{slug(str(plan), 150)}.json").write_text(to_json(record), encoding="utf-8")
    click.echo(f"\n{len(judged)} plans, {sum(len(r.steps) for _, r in judged)} steps")
    _shares("Verdicts", Counter(record.verdict for _, record in judged))
    _shares("Actions", Counter(str(s.action) for _, record in judged for s in record.steps))
    _shares("Risks", Counter(str(s.risk) for _, record in judged for s in record.steps))
    if plant:
        _catches(judged)


def _shares(title: str, counts: Counter[str]) -> None:
    click.echo(f"\n{title}")
    for name, count in counts.most_common():
        click.echo(f"  {name:<22}{count:>6}{count / counts.total():>8.1%}")


def _catches(judged: Sequence[tuple[PastPlan, Prospect]]) -> None:
    planted: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    for plan, record in judged:
        for fault, is_caught, step in plant_faults(plan, record):
            planted[fault] += 1
            caught[fault] += is_caught
            if not is_caught:
                click.echo(f"missed: {plan}:{step.line} step {step.number}: {fault}")
    click.echo("\nPlanted faults")
    for fault, count in planted.items():
        click.echo(f"  {fault:<40}{caught[fault]:>5} of {count:<5}{caught[fault] / count:>7.1%}")


if __name__ == "__main__":
    main()
