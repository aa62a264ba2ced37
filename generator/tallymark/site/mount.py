"""Puts an archive's files into a site, wherever the archive is kept."""

import gzip
import posixpath

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from tallymark.archive.cache import Cache, file_mark
from tallymark.core import layout
from tallymark.core.layout import REPORT_ID
from tallymark.core.redaction.scrubber import redacted_record
from tallymark.pages.writer import Written
from tallymark.project.session import Session
from tallymark.site.reuse import ReusedPage, rendering_mark

# Lowering this would move addresses that people have shared.
_LARGE_LEDGER_BYTES = 500_000
_RECORD_NAMES = {layout.record_name(kind) for kind in layout.FOLDERS}


class Mount:
    written: Written

    def __init__(self, session: Session) -> None:
        self._folder = session.archive.folder
        self._section = str(session.workspace.section)
        self._cache = Cache(session.archive.cache.folder)
        self._pages: dict[str, str] = {}
        self._gzipped: set[str] = set()
        self._rendering: str | None = None

    @property
    def is_whole_site(self) -> bool:
        return self._section == "."

    def uri(self, name: str) -> str:
        """Where a file of the archive stands in the site."""
        return posixpath.normpath(f"{self._section}/{name}")

    def add_assets(self, config: MkDocsConfig) -> None:
        style, script = (self.uri(f"{layout.ASSETS}/tallymark.{end}") for end in ("css", "js"))
        if style not in config.extra_css:
            config.extra_css.insert(0, style)
        if script not in map(str, config.extra_javascript):
            config.extra_javascript.append(script)
        config.extra["tallymark_feed"] = self.uri(layout.FEED)

    def add_files(self, files: Files, config: MkDocsConfig) -> None:
        self._rendering = rendering_mark(config)
        # A record that this site must not show is still on the disk, with its pages.
        for file in list(filter(self._is_of_a_report, files)):
            files.remove(file)
        for name in self.written.files:
            if found := files.get_file_from_path(self.uri(name)):
                files.remove(found)
            file = self._file(name, config)
            if file.is_documentation_page():
                # A flat navigation of every report would make the site's size quadratic.
                file.inclusion = InclusionLevel.NOT_IN_NAV
                self._pages[file.src_uri] = name
            files.append(file)
        if self.is_whole_site and not any(file.dest_uri == "index.html" for file in files):
            # The archive's folder has someone's own index.md, which this site does not take.
            home = self._folder / self.written.menu["Overview"]
            front = File.generated(config, "index.md", abs_src_path=str(home))
            front.inclusion, self._pages["index.md"] = InclusionLevel.NOT_IN_NAV, home.name
            files.append(front)

    def reusing(self, page: Page, config: MkDocsConfig) -> Page:
        """The page, made to skip Markdown's work where an earlier build has done it."""
        if page.file.src_uri in self._pages and self._rendering:
            ReusedPage.adopt(page, self._cache, self._rendering)
        return page

    def fitted(self, markdown: str, page: Page, config: MkDocsConfig) -> str:
        """An archive's page with what only a site needs: its sidebars, search and gzipped links."""
        name = self._pages.get(page.file.src_uri)
        if name is None:
            return markdown
        hidden = ["navigation"] if config.theme.name == "tallymark" and self.is_whole_site else []
        page.meta["hide"] = hidden if name not in self.written.wide else [*hidden, "toc"]
        if self.is_unsearched(page):
            page.meta["search"] = {"exclude": True}
        ledger = f"{name.removesuffix('.md')}/{layout.record_name('reckoning')}"
        if ledger in self._gzipped:
            link = ledger.partition("/")[2]
            return markdown.replace(f"]({link})", f"]({link}.gz)")
        return markdown

    def is_unsearched(self, page: Page) -> bool:
        return self._pages.get(page.file.src_uri) in self.written.unsearched

    def _is_of_a_report(self, file: File) -> bool:
        folders = (f"{self.uri(name)}/" for name in layout.FOLDERS.values())
        names = (file.src_uri.removeprefix(f) for f in folders if file.src_uri.startswith(f))
        return any(REPORT_ID.fullmatch(n.partition("/")[0].removesuffix(".md")) for n in names)

    def _file(self, name: str, config: MkDocsConfig) -> File:
        path = self._folder / name
        if path.name in _RECORD_NAMES:
            is_large = path.stat().st_size >= _LARGE_LEDGER_BYTES
            if is_large and path.name == layout.record_name("reckoning"):
                self._gzipped.add(name)
                return File.generated(config, self.uri(f"{name}.gz"), content=self._offered(name))
            if redacted := self._offered(name):
                return File.generated(config, self.uri(name), content=redacted)
        return File.generated(config, self.uri(name), abs_src_path=str(path))

    def _offered(self, name: str) -> bytes:
        """A record as the site offers it. Empty where that is the stored file as it is."""
        path = self._folder / name
        key, basis = f"offered/{path.parent.name}", file_mark(path)
        offered = self._cache.get(key, basis)
        if offered is None:
            stored = path.read_bytes()
            offered = redacted_record(stored)
            if name in self._gzipped:
                offered = gzip.compress(offered, compresslevel=6, mtime=0)
            elif offered == stored:
                offered = b""
            self._cache.put(key, basis, offered)
        return offered
