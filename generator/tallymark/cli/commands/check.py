"""`tallymark check`"""

from typing import TYPE_CHECKING

import click

from tallymark.cli import options

if TYPE_CHECKING:
    from tallymark.project.workspace import Workspace


@click.command(epilog="Example: tallymark check new/ledger.json --against old/ledger.json")
@click.argument("ledger")
@click.option("--against", metavar="EARLIER_LEDGER", help="Hold it to this one's ratchet.")
@options.in_workspace
def command(workspace: "Workspace", ledger: str, against: str | None) -> int:
    """Run the reckoning's gate on a ledger, which may be gzipped.

    Exit 1 is a row or job that is lost, doubled or misplaced; 2 a figure that the rows do not
    support; 3 the ratchet, against the earlier ledger or else as this one recorded it.
    """
    from tallymark.cli.faults import show_faults
    from tallymark.cli.output import say
    from tallymark.reports.reckoning.check import check

    earlier = workspace.locate(against) if against else None
    faults = check(workspace.locate(ledger), earlier, workspace.settings.limits)
    if not faults:
        say(f"The ledger is sound{', and the ratchet holds' if against else ''}.")
    return show_faults(faults)
