"""The Atom feed of the newest reports."""

import posixpath
import uuid
from dataclasses import dataclass

from tallymark.core import layout
from tallymark.pages.contents import Contents
from tallymark.project.workspace import Workspace
from tallymark.render.templates import render

_MOST_ENTRIES = 50


@dataclass(frozen=True)
class SiteAddress:
    """How MkDocs addresses an archive's files. With no `url`, they are relative to the archive."""

    url: str | None = None
    section: str = "."
    directory_urls: bool = True

    @classmethod
    def of(cls, workspace: Workspace) -> "SiteAddress":
        directory_urls = workspace.site.use_directory_urls if workspace.site else True
        return cls(workspace.site_url, str(workspace.section), directory_urls)

    def file(self, path: str) -> str:
        if not self.url:
            return path
        return f"{self.url.rstrip('/')}/{posixpath.normpath(f'{self.section}/{path}')}"

    def page(self, path: str) -> str:
        stem = self.file(path).removesuffix(".md")
        if not self.directory_urls:
            return f"{stem}.html"
        return f"{stem.removesuffix('index').rstrip('/') or '.'}/"


def render_feed(contents: Contents, address: SiteAddress, home: str) -> str:
    entries = contents.newest_first[:_MOST_ENTRIES]
    project = entries[0].project if entries else ""
    return render(
        "archive/feed.xml.j2",
        entries=entries,
        project=project,
        address=address,
        home=home,
        own=layout.FEED,
        # Ids do not follow from the site's address, so that a move repeats nothing to readers.
        urn=lambda name: uuid.uuid5(uuid.NAMESPACE_URL, f"tallymark:{project}:{name}").urn,
    )
