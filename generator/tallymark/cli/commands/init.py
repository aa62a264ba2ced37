"""`tallymark init`."""

import click

from tallymark.cli.options import in_workspace
from tallymark.cli.output import say
from tallymark.project.workspace import Workspace
from tallymark.site.init import init
from tallymark.startup import open_session


@click.command("init", epilog="Example: tallymark init --github-pages")
@click.option("--github-pages", is_flag=True, help="Also write a workflow that publishes the site.")
@in_workspace
def command(workspace: Workspace, github_pages: bool) -> None:
    """Write a short mkdocs.yml and content/, so that plain MkDocs collects too.

    No file is overwritten. Reports made so far are copied into the site.
    """
    done = init(open_session(workspace), github_pages=github_pages)
    for name in done.written:
        say(f"Wrote {name}")
    for name in done.kept:
        say(f"Kept {name}, which was there already")
    for note in done.notes:
        say(note)
