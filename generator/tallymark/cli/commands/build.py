"""`tallymark build`."""

import logging
from pathlib import Path

import click

from tallymark.cli.collecting import collect_aloud, relay_mkdocs
from tallymark.cli.options import in_workspace
from tallymark.cli.output import progress, say, shown
from tallymark.project.workspace import Workspace
from tallymark.site.unchanged import LastBuild
from tallymark.startup import open_session


@click.command("build", epilog="Example: tallymark build --repo ../shop --site-dir public")
@click.option(
    "--site-dir",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the site goes, in place of .tallymark/site or the site_dir of mkdocs.yml.",
)
@in_workspace
def command(workspace: Workspace, site_dir: Path | None) -> int:
    """Reckon, prospect each open plan that is new or changed, reflect, and build the site."""
    if workspace.settings.portfolio:
        from tallymark.cli.commands import portfolio

        portfolio.build(workspace, site_dir)
        return 0
    session = open_session(workspace)
    last = LastBuild(session, site_dir)
    if last.still_holds:
        code = 0
        for reckoning in session.archive.line("reckoning")[-1:]:
            say(" ".join(reckoning.summary[:2]))
        say("Nothing has changed since the last build.")
    elif not (code := _build(workspace, site_dir)):
        last.note()
    elsewhere = "" if workspace.root == Path.cwd() else f" --repo {shown(workspace.root)}"
    say(f"The site is in {shown(last.folder)}. To browse it: tallymark serve{elsewhere}")
    return code


def _build(workspace: Workspace, site_dir: Path | None) -> int:
    from tallymark.site.builder import build_site

    code = collect_aloud(workspace)
    relay_mkdocs(logging.WARNING)
    with progress() as tell:
        tell("Building the site")
        build_site(open_session(workspace, in_a_build=True), site_dir)
    return code
