"""The permanent addresses of reports and ticket pages, and whether they are published yet."""

from dataclasses import dataclass
from functools import cached_property

from tallymark.archive.entry import Entry
from tallymark.archive.published import published_ids
from tallymark.core import layout
from tallymark.core.record import KINDS
from tallymark.core.tickets import is_ticket_shaped
from tallymark.pages.feed import SiteAddress
from tallymark.project.session import Session
from tallymark.publish.addresses import site_url
from tallymark.trackers.comment import Link


@dataclass(frozen=True)
class Permalink:
    link: Link
    is_published: bool


class Permalinks:
    """Asks no remote: what is published is known from the last fetch, publish or pull."""

    def __init__(self, session: Session) -> None:
        self._session = session
        site = session.workspace.site
        self.address = SiteAddress(
            site_url(session),
            str(session.workspace.section),
            site.use_directory_urls if site else True,
        )

    def naming(self, ticket: str) -> list[Entry]:
        """The reports that name a ticket, oldest first."""
        entries = (entry for kind in KINDS for entry in self._session.archive.entries(kind))
        return sorted((e for e in entries if ticket in e.mentions), key=lambda entry: entry.order)

    def is_published(self, entry: Entry) -> bool:
        return bool(self.address.url) and entry.id in self._published

    def of_report(self, entry: Entry, ticket: str) -> Permalink:
        url = self.address.page(entry.page)
        parts = entry.mentions.get(ticket, [])
        if entry.kind == "reckoning" and parts and parts[0].anchor:
            url += f"#{parts[0].anchor}"
        return Permalink(Link(f"The {entry.kind} of {entry.date}", url), self.is_published(entry))

    def of_ticket(self, ticket: str) -> Permalink | None:
        """None where the ticket has no page."""
        if not (is_ticket_shaped(ticket) and (entries := self.naming(ticket))):
            return None
        link = Link("All reports on this ticket", self.address.page(layout.ticket_path(ticket)))
        return Permalink(link, any(map(self.is_published, entries)))

    @cached_property
    def _published(self) -> set[str]:
        session = self._session
        return published_ids(session.archive, session.git, str(session.workspace.section))
