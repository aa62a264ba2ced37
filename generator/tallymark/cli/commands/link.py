"""`tallymark link`."""

import click

from tallymark.cli import options
from tallymark.cli.output import say, warn
from tallymark.cli.posting import show_postings
from tallymark.project.settings.publishing import TRACKERS
from tallymark.project.workspace import Workspace
from tallymark.publish.link import PUBLISH_FIRST, find_links, post_links
from tallymark.startup import open_session
from tallymark.trackers.comment import markdown_link


@click.command("link", epilog="Example: tallymark link ENG-123 prospect --post")
@click.argument("ticket")
@click.argument("report", required=False)
@click.option("--post", is_flag=True, help="Put the link on the ticket.")
@click.option("--dry-run", is_flag=True, help="Print what --post would send, and send nothing.")
@click.option(
    "--tracker",
    type=click.Choice(TRACKERS, case_sensitive=False),
    help="The ticket's tracker, where its id and the tokens do not tell.",
)
@click.option("--site-url", metavar="URL", help="The address of the published site.")
@options.in_workspace
def command(
    workspace: Workspace,
    ticket: str,
    report: str | None,
    post: bool,
    dry_run: bool,
    tracker: str | None,
    site_url: str | None,
) -> None:
    """Print the permanent links of a TICKET's page and of a REPORT, as URLs and as Markdown.

    A report is named by its id, its date, its page or its kind. By default it is the newest
    published one that names the ticket.
    """
    session = open_session(workspace.with_flags(site_url=site_url), save=False)
    links = find_links(session, ticket, report)
    # What was asked for comes first, for `| head -1`.
    order = (links.report, links.page) if report else (links.page, links.report)
    for permalink in filter(None, order):
        mark = "" if permalink.is_published else " (not published yet)"
        say(permalink.link.address + mark)
        say(markdown_link(permalink.link) + mark)
    if post or dry_run:
        show_postings(post_links(session, links, tracker=tracker, dry_run=dry_run), err=False)
    elif not links.report.is_published:
        warn(f"the report is not published yet. {PUBLISH_FIRST}")
