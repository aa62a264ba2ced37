"""`tallymark portfolio`."""

import json
import logging
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tallymark.cli.collecting import relay_mkdocs
from tallymark.cli.options import in_workspace
from tallymark.cli.output import print_json, progress, say, shown
from tallymark.core.errors import UsageError
from tallymark.core.wording import counted
from tallymark.project.settings import Settings
from tallymark.project.workspace import Workspace

if TYPE_CHECKING:
    from tallymark.portfolio.projects import Project
    from tallymark.portfolio.run import Portfolio


@click.command("portfolio", epilog="Example: tallymark portfolio . ../billing --site-dir public")
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@click.option(
    "--site-dir",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the site goes, in place of .tallymark/portfolio/site or mkdocs.yml's site_dir.",
)
@click.option("--site-url", metavar="URL", help="Where it will be served, for the feed's links.")
@click.option("--json", "as_json", is_flag=True, help="Print the projects as JSON.")
@in_workspace
def command(
    workspace: Workspace,
    sources: tuple[str, ...],
    site_dir: Path | None,
    site_url: str | None,
    as_json: bool,
) -> None:
    """Put many projects in one site, from their records alone.

    A SOURCE is a checkout, or a git address whose archive branch is fetched. With none, the
    setting `portfolio` lists them.
    """
    if not workspace.settings.portfolio:
        if not sources:
            raise UsageError(
                "no project is named", remedy="Give checkouts or git addresses, or set `portfolio`."
            )
        # A site that is here is one project's, and is left alone.
        workspace = replace(workspace, settings=Settings(), site=None)
    located = [str(path) if (path := workspace.locate(s)).exists() else s for s in sources]
    build(workspace.with_flags(portfolio=located, site_url=site_url), site_dir, as_json=as_json)


def build(workspace: Workspace, site_dir: Path | None, *, as_json: bool = False) -> None:
    from tallymark.portfolio.run import open_portfolio
    from tallymark.site.builder import build_site

    made: list[Portfolio] = []
    relay_mkdocs(logging.WARNING)
    with progress() as tell:
        session = open_portfolio(workspace, tell)
        own = None if workspace.site else session.archive.folder.with_name("site")
        folder = build_site(session, site_dir or own, made.append)
    [portfolio] = made
    if as_json:
        projects = [project.as_json() for project in portfolio.projects]
        document = {"projects": projects, "records_parsed": portfolio.parsed}
        print_json(json.dumps(document, indent=1, ensure_ascii=False) + "\n")
        return
    for project in sorted(portfolio.projects, key=lambda project: project.order):
        say(_line(project), fg="yellow" if project.why else None)
    say(f"Read {counted(portfolio.parsed, 'new record')}. The site is in {shown(folder)}.")


def _line(project: "Project") -> str:
    parts = [f"{project.status}: {project.why}"] if project.why else []
    if (now := project.history.standing) and now.broken is not None:
        tests = counted(now.tests, "test")
        parts.append(f"{now.broken:,} broken and {now.unmeasured:,} unmeasured of {tests}")
    if project.ratchet == "tripped":
        parts.append("the ratchet is tripped")
    if on_hold := len(project.history.on_hold):
        parts.append(f"{counted(on_hold, 'plan')} on hold")
    if private := project.history.held_back:
        parts.append(f"{counted(private, 'private report')} left out")
    return f"{project.name}{' is' if project.why else ':'} {'; '.join(parts)}."
