"""`tallymark forget`."""

import click

from tallymark.archive.published import BRANCH
from tallymark.cli import options
from tallymark.cli.output import say, warn
from tallymark.project.workspace import Workspace
from tallymark.publish.forget import forget
from tallymark.startup import open_session


@click.command("forget", epilog="Example: tallymark forget 2026-12-25-c41d08")
@click.argument("report", metavar="ID")
@options.in_workspace
def command(workspace: Workspace, report: str) -> None:
    """Remove the report with this ID for good, and say whether it was published.

    Neither another worktree's copy nor the archive branch brings it back. What is on a remote
    stays there.
    """
    gone = forget(open_session(workspace), report)
    say(f"Forgot the {gone.kind} {gone.id}. A site that is built shows it until the next build.")
    if gone.published_to:
        warn(f"it was published, and stays on {BRANCH} at `{gone.published_to}` and in its history")
    else:
        say("It was not published, as far as this clone has seen.")
    if gone.is_tracked:
        warn("git tracks its files: commit their removal. Earlier commits still hold them")
