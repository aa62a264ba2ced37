"""The permanent addresses of reports and ticket pages, and whether they are published yet."""

from dataclasses import dataclass
from functools import cached_property

from tallymark import layout
from tallymark.archive.branch.published import read_published
from tallymark.archive.branch.records import BRANCH
from tallymark.archive.entry import Entry
from tallymark.pages.feed import SiteAddress
from tallymark.record import KINDS
from tallymark.runs.addresses import site_url
from tallymark.runs.session import Session
from tallymark.tickets import is_ticket_shaped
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
        page = entry.page.removesuffix(".md")
        signs = (entry.file, f"{page}.html", f"{page}/index.html")
        return bool(self.address.url) and not self._published.isdisjoint(signs)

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
        """What `publish` noted, and what `git fetch` or `mkdocs gh-deploy` left in this clone."""
        git, paths = self._session.git, set(read_published(self._session.archive).records)
        if not git.is_repository:
            return paths
        folders = {BRANCH: ".", "gh-pages": str(self._session.workspace.section)}
        for branch, folder in folders.items():
            refs = git.text("for-each-ref", "--format=%(objectname)", f"refs/remotes/*/{branch}")
            for commit in refs.split():
                tree = f"{commit}:{'' if folder == '.' else folder}"
                paths.update((git.ask("ls-tree", "-r", "--name-only", tree) or "").splitlines())
        return paths
