"""`tallymark init`."""

import click

from tallymark.cli.options import in_workspace
from tallymark.cli.output import say
from tallymark.project.workspace import Workspace
from tallymark.site.init import Initialised, write_site, write_skill
from tallymark.startup import open_session


@click.command("init", epilog="Example: tallymark init --github-pages")
@click.option(
    "--github-pages",
    is_flag=True,
    help="Also write workflows that publish the site and review pull requests.",
)
@click.option("--agents", is_flag=True, help="Write a skill for coding agents, in place of a site.")
@in_workspace
def command(workspace: Workspace, github_pages: bool, agents: bool) -> None:
    """Write a short mkdocs.yml and content/, so that plain MkDocs collects too.

    No file is overwritten. Reports made so far are copied into the site.
    """
    done = Initialised()
    if github_pages or not agents:
        write_site(open_session(workspace), done, github_pages=github_pages)
    if agents:
        write_skill(workspace.root, done)
    for name in done.written:
        say(f"Wrote {name}")
    for name in done.kept:
        say(f"Kept {name}, which was there already")
    for note in done.notes:
        say(note)
