"""`python -m benchmarks.specs ticks|ties REPOSITORY…`. Neither changes a repository."""

from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.specs.hidden_tags import ranks_with_tags_hidden
from benchmarks.specs.planted_ticks import plant_ticks

_repositories = click.argument(
    "repositories", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)


@click.group()
def main() -> None:
    """Prints each miss, to be read, and then the figure."""


@main.command()
@_repositories
@click.option("--most", default=8, help="The most task lists to take from each repository.")
def ticks(repositories: Sequence[Path], most: int) -> None:
    """Ticks tasks before their work was done, and counts the contradictions."""
    planted = [each for folder in repositories for each in plant_ticks(folder.resolve(), most)]
    for task in (task for task, caught in planted if not caught):
        click.echo(f"missed: {task.id}: {task.title}")
    click.echo(f"{sum(caught for _, caught in planted)} of {len(planted)} caught")


@main.command()
@_repositories
def ties(repositories: Sequence[Path]) -> None:
    """Hides the tags of tests, and counts the scenarios for which a tagged test is suggested."""
    ranks = [each for folder in repositories for each in ranks_with_tags_hidden(folder.resolve())]
    for promise in (promise for promise, rank in ranks if rank is None):
        click.echo(f"missed: {promise}")
    first, found = sum(rank == 0 for _, rank in ranks), sum(rank is not None for _, rank in ranks)
    click.echo(f"Of {len(ranks)}: {found} among the first three, {first} first")


if __name__ == "__main__":
    main()
