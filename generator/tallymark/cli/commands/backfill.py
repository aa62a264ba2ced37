"""`tallymark backfill`"""

from typing import TYPE_CHECKING

import click

from tallymark.cli import options
from tallymark.core.wording import counted

if TYPE_CHECKING:
    from tallymark.project.workspace import Workspace


@click.command("backfill", epilog="Example: tallymark backfill --months 24")
@click.option(
    "--months",
    type=click.IntRange(min=1),
    default=12,
    show_default=True,
    metavar="N",
    help="How many complete months to go back.",
)
@options.in_workspace
def command(workspace: "Workspace", months: int) -> int:
    """Add a reflection for the end of each past month that has none, so that the trends have a
    past from the first day."""
    from tallymark.cli import output
    from tallymark.reports.reflection.backfill import backfill
    from tallymark.startup import open_session

    with output.progress() as progress:
        done = backfill(open_session(workspace, progress=progress), months)
    output.say(f"Stored {counted(len(done.reports), 'reflection')}.", bold=True)
    for report in done.reports:
        commits = counted(report.record.counts["commits"] or 0, "commit")
        output.say(f"  {commits}: {output.shown(report.page) if report.page else ''}")
    if done.had_one:
        output.say(f"  {counted(done.had_one, 'month')} had one already.", dim=True)
    if done.before_history:
        output.say(
            f"  {counted(done.before_history, 'month')} ended before the first commit.", dim=True
        )
    return 0
