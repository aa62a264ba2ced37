"""`tallymark reflect`"""

import datetime as dt
from typing import TYPE_CHECKING

import click

from tallymark.cli import options

if TYPE_CHECKING:
    from tallymark.project.workspace import Workspace


@click.command("reflect", epilog="Example: tallymark reflect docs/plans --as-of 2026-06-30")
@click.argument("plan_dirs", metavar="[PLAN_DIR]...", nargs=-1)
@click.option(
    "--as-of",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="DATE",
    help="Read the project as it was at the end of that day, in UTC. Nothing is checked out.",
)
@options.as_json
@options.no_save
@options.in_workspace
def command(
    workspace: "Workspace",
    plan_dirs: tuple[str, ...],
    as_of: dt.datetime | None,
    as_json: bool,
    no_save: bool,
) -> int:
    """Count how the project is being worked: checkouts, commits, rework, instruction files,
    plans, boards and follow-through.

    Plans are looked for in each PLAN_DIR, named from the repository's root. With none, they are
    discovered.
    """
    from tallymark.cli import output
    from tallymark.reports.reflection.run import reflect
    from tallymark.startup import open_session, prepare_to_save

    from_root = [
        name if (workspace.root / name).exists() else str(workspace.locate(name))
        for name in plan_dirs
    ]
    with output.progress() as progress:
        session = open_session(
            workspace.with_flags(plans=from_root), save=not no_save, progress=progress
        )
        day = as_of.date() if as_of else None
        report = reflect(session, as_of=day, meanwhile=None if no_save else prepare_to_save)
    output.announce(report, as_json=as_json)
    return 0
