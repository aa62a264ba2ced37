"""The commands. Each is imported only when it runs, so that `--help` is quick."""

from collections.abc import Callable

import click

COMMANDS: dict[str, Callable[[], click.Command]] = {}
"""By name. A loader's docstring is the command's line in `--help`."""


def _listed(load: Callable[[], click.Command]) -> Callable[[], click.Command]:
    COMMANDS[load.__name__] = load
    return load


@_listed
def build() -> click.Command:
    """Collect the three reports and build the site."""
    from tallymark.cli.commands.build import command

    return command


@_listed
def serve() -> click.Command:
    """Collect the three reports and serve the site."""
    from tallymark.cli.commands.serve import command

    return command


@_listed
def reflect() -> click.Command:
    """Count how the project is being worked."""
    from tallymark.cli.commands.reflect import command

    return command


@_listed
def prospect() -> click.Command:
    """Make a pre-mortem of a plan."""
    from tallymark.cli.commands.prospect import command

    return command


@_listed
def reckon() -> click.Command:
    """Say what is left, given what was proved."""
    from tallymark.cli.commands.reckon import command

    return command


@_listed
def ties() -> click.Command:
    """Suggest tests for untied promises, and record ties."""
    from tallymark.cli.commands.ties import command

    return command


@_listed
def review() -> click.Command:
    """Say whether a change earned its green."""
    from tallymark.cli.commands.review import command

    return command


@_listed
def check() -> click.Command:
    """Run the reckoning's gate on a ledger."""
    from tallymark.cli.commands.check import command

    return command


@_listed
def diff() -> click.Command:
    """Show what changed between two runs."""
    from tallymark.cli.commands.diff import command

    return command


@_listed
def backfill() -> click.Command:
    """Add a reflection for each past month."""
    from tallymark.cli.commands.backfill import command

    return command


@_listed
def forget() -> click.Command:
    """Remove a report from the archive for good."""
    from tallymark.cli.commands.forget import command

    return command


@_listed
def init() -> click.Command:
    """Write mkdocs.yml and content/ for a site of your own."""
    from tallymark.cli.commands.init import command

    return command


@_listed
def publish() -> click.Command:
    """Push the archive, and the site, to the remote."""
    from tallymark.cli.commands.publish import command

    return command


@_listed
def portfolio() -> click.Command:
    """Put many projects in one site."""
    from tallymark.cli.commands.portfolio import command

    return command


@_listed
def link() -> click.Command:
    """Print a report's permanent link for a ticket."""
    from tallymark.cli.commands.link import command

    return command
