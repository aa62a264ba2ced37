"""Finds the links that belong on a ticket, and posts them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from tallymark.archive.entry import Entry
from tallymark.core.errors import UsageError
from tallymark.core.record import KINDS, Record
from tallymark.project.session import Session
from tallymark.publish.permalinks import Permalink, Permalinks
from tallymark.publish.post import Posting, post_report
from tallymark.trackers.connect import ticket_id

PUBLISH_FIRST = "Run `tallymark publish`, or `tallymark publish --pull` if CI has published it."


@dataclass(frozen=True)
class TicketLinks:
    ticket: str
    entry: Entry
    report: Permalink
    page: Permalink | None
    """The ticket's own page, where a report names it."""


def find_links(session: Session, ticket: str, report: str | None = None) -> TicketLinks:
    ticket, permalinks = ticket_id(ticket), Permalinks(session)
    naming = permalinks.naming(ticket)
    if report:
        entry = _named(session, report, naming)
    elif naming:
        entry = _usual(permalinks, naming)
    else:
        raise UsageError(
            f"no report in the archive names {ticket}",
            remedy="Give the report as well, or get the team's with `tallymark publish --pull`.",
        )
    if not permalinks.address.url:
        raise UsageError(
            "the address of the published site is not known",
            remedy="Give it with --site-url, or as `site_url` in mkdocs.yml.",
        )
    return TicketLinks(
        ticket, entry, permalinks.of_report(entry, ticket), permalinks.of_ticket(ticket)
    )


def post_links(
    session: Session, links: TicketLinks, *, tracker: str | None = None, dry_run: bool = False
) -> Iterator[Posting]:
    if not links.report.is_published:
        raise UsageError(
            f"the {links.entry.kind} {links.entry.id} is not published yet, so nothing was posted",
            remedy=PUBLISH_FIRST,
        )
    record = session.archive.load(links.entry, Record)
    return post_report(session, record, tickets=[links.ticket], tracker=tracker, dry_run=dry_run)


def _usual(permalinks: Permalinks, naming: list[Entry]) -> Entry:
    """The newest that is published. An outdated prospect would replace a later verdict."""
    outdated = {entry.id for entry in [e for e in naming if e.kind == "prospect"][:-1]}
    current = (entry for entry in reversed(naming) if entry.id not in outdated)
    return next(filter(permalinks.is_published, current), naming[-1])


def _named(session: Session, name: str, naming: list[Entry]) -> Entry:
    """A kind, a date or `latest` can mean several reports. One that names the ticket goes first."""
    kind = name.lower().removesuffix("s")
    for entry in reversed(naming):
        if kind == entry.kind or name in ("latest", str(entry.date)):
            return entry
    found = []
    for each in KINDS:
        with suppress(UsageError):
            found.append(session.archive.find(each, "latest" if each == kind else name))
    if not found:
        raise UsageError(
            f"the archive has no report `{name}`",
            remedy="Give its id, its date or its page, or a kind for the latest of that kind.",
        )
    return max(found, key=lambda entry: entry.order)
