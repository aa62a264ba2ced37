"""`tallymark serve`."""

import logging

import click

from tallymark.cli.collecting import collect_aloud, relay_mkdocs
from tallymark.cli.options import in_workspace
from tallymark.project.workspace import Workspace


@click.command("serve", epilog="Example: tallymark serve --dev-addr 127.0.0.1:8001")
@click.option(
    "-a", "--dev-addr", metavar="HOST:PORT", help="Where to listen.  [default: 127.0.0.1:8000]"
)
@in_workspace
def command(workspace: Workspace, dev_addr: str | None) -> None:
    """Collect as `build` does, and serve the site until Ctrl-C.

    A test run or an edit of a plan or spec shows as a preview. A commit stores the reports.
    """
    from tallymark.site.builder import serve_site

    relay_mkdocs(logging.INFO)
    serve_site(workspace, dev_addr, lambda: collect_aloud(workspace))
