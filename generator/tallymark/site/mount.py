"""Puts an archive's files into a site, wherever the archive is kept."""

import gzip
import os
import posixpath
from copy import copy

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from tallymark.archive.cache import file_mark
from tallymark.core import layout
from tallymark.core.redaction.scrubber import redacted_record
from tallymark.pages.writer import Written
from tallymark.project.session import Session

# Lowering this would move addresses that people have shared.
_LARGE_LEDGER_BYTES = 500_000
_RECORD_NAMES = {layout.record_name(kind) for kind in layout.FOLDERS}


class Mount:
    def __init__(self, session: Session, written: Written) -> None:
        self.written = written
        self.cache = copy(session.archive.cache)
        self.cache.writable = True
        self._archive = session.archive
        self._section = str(session.workspace.section)
        self.menu = {title: self.uri(name) for title, name in written.menu.items()}
        self.gzipped = set(filter(self._is_large_ledger, written.files))
        self._names = {self.uri(f"{n}.gz" if n in self.gzipped else n): n for n in written.files}
        """Each file's name in the archive, by its place in the site."""
        self.pages = {uri: name for uri, name in self._names.items() if name.endswith(".md")}

    @property
    def is_whole_site(self) -> bool:
        return self._section == "."

    def uri(self, name: str) -> str:
        """Where a file of the archive stands in the site."""
        return posixpath.normpath(f"{self._section}/{name}")

    def add_files(self, files: Files, config: MkDocsConfig) -> None:
        """As if all lay in `docs_dir`, since plugins for translations take no other pages."""
        # A record that this site must not show is still on the disk, with its pages.
        for file in [f for f in files if f.src_uri in self._names or self._is_of_a_report(f)]:
            files.remove(file)
        has_front = "index.md" in self._names or any(f.dest_uri == "index.html" for f in files)
        if self.is_whole_site and not has_front:
            # The archive's folder has someone's own index.md, which this site does not take.
            self._names["index.md"] = self.pages["index.md"] = self.written.menu["Overview"]
        # A flat navigation of every report would make the site's size quadratic.
        listed = set(self.menu.values()) if config.nav is None else set()
        for uri in self._names:
            inclusion = InclusionLevel.INCLUDED if uri in listed else InclusionLevel.NOT_IN_NAV
            path = os.path.join(config.docs_dir, uri)  # noqa: PTH118
            files.append(File.generated(config, uri, abs_src_path=path, inclusion=inclusion))

    def settle_files(self, files: Files) -> None:
        """Gives each file its content, once other plugins have replaced it with theirs."""
        for file in files:
            if name := self._names.get(file.src_uri):
                file.generated_by = "tallymark"  # So that nobody asks git for its dates.
                file.abs_src_path = str(self._archive.file(name))
                if posixpath.basename(name) in _RECORD_NAMES and (offered := self._offered(name)):
                    file.content_bytes = offered

    def _is_of_a_report(self, file: File) -> bool:
        folders = (f"{self.uri(name)}/" for name in layout.FOLDERS.values())
        names = (file.src_uri.removeprefix(f) for f in folders if file.src_uri.startswith(f))
        return any(
            layout.REPORT_ID.fullmatch(n.partition("/")[0].removesuffix(".md")) for n in names
        )

    def _is_large_ledger(self, name: str) -> bool:
        is_ledger = posixpath.basename(name) == layout.record_name("reckoning")
        return is_ledger and self._archive.file(name).stat().st_size >= _LARGE_LEDGER_BYTES

    def _offered(self, name: str) -> bytes:
        """A record as the site offers it. Empty where that is the stored file as it is."""
        path = self._archive.file(name)
        key, basis = f"offered/{path.parent.name}", file_mark(path)
        offered = self.cache.get(key, basis)
        if offered is None:
            stored = path.read_bytes()
            offered = redacted_record(stored)
            if name in self.gzipped:
                offered = gzip.compress(offered, compresslevel=6, mtime=0)
            elif offered == stored:
                offered = b""
            self.cache.put(key, basis, offered)
        return offered
