"""The MkDocs plugin. It only starts the collection and speeds the build up: the pages are files."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from tallymark.core.errors import TallymarkError
from tallymark.project.mkdocs_file import SiteConfig
from tallymark.project.session import Session
from tallymark.project.workspace import Workspace
from tallymark.site.fitting import Fitting, add_assets
from tallymark.site.folder import note_built
from tallymark.site.links import linked_from_outside
from tallymark.site.mount import Mount
from tallymark.site.navigation import add_menu, names_any
from tallymark.site.supply import COMMAND, Supply, log, one_line
from tallymark.site.tickets import BulkPages
from tallymark.startup import open_session

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

# Other plugins keep within 100 of the default.
_FIRST, _LAST = event_priority(110), event_priority(-110)


class TallymarkPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    _options: dict[str, Any]
    _session: Session
    _mount: Mount
    _fitting: Fitting
    _files: Files
    _bulk: BulkPages
    _owners_nav: Any
    _first_nav: Navigation
    _content_kept_from_search: str | None = None
    _built: Path | None = None
    _cleans = False

    def __init__(self) -> None:
        self._supply = Supply()

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        """Leaves the checking to the one model of settings."""
        self._options = dict(options)
        return super().load_config({}, config_file_path)

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        """Having this method makes MkDocs keep the plugin across the rebuilds of `serve`."""
        self._supply = Supply(command, dirty=dirty)
        self._cleans, self._built = not (dirty or command == "serve" or COMMAND.get()), None

    @_FIRST
    def on_config(self, config: MkDocsConfig) -> None:
        """Before a plugin for monorepos swaps `docs_dir` for a temporary folder."""
        with _as_plugin_errors():
            self._session = command.session if (command := COMMAND.get()) else self._open(config)
        self._owners_nav = config.nav
        add_assets(config, self._session.workspace.section)

    @event_priority(50)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        with _as_plugin_errors():
            session = _with_final_addresses(self._session, config)
            self._session, written = self._supply.prepare(session, config.remote_name)
        self._mount = Mount(self._session, written)
        live = self._supply.live
        self._fitting = Fitting(self._mount, config, live.refresher.previews.ids if live else ())
        for fault in written.faults:
            log.info(one_line(fault))

    @_FIRST
    def _add_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._mount.add_files(files, config)

    @_LAST
    def _settle_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._files = files
        self._mount.settle_files(files)
        for file in linked_from_outside(files, Path(config.docs_dir).resolve(), self._session):
            log.warning(one_line(f"{file.src_uri} is left out: it is a link to elsewhere"))
            files.remove(file)
        self._bulk = BulkPages(files, set(map(self._mount.uri, self._mount.written.bulk)))

    on_files = CombinedEvent(_add_files, _settle_files)

    @_FIRST
    def _note_nav(self, nav: Navigation, /, **_: Any) -> None:
        self._first_nav = nav

    @_LAST
    def _add_menu(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        mount = self._mount
        if not names_any(self._owners_nav, mount.menu.values()):
            found = {title: files.get_file_from_path(uri) for title, uri in mount.menu.items()}
            menu = {title: file.page for title, file in found.items() if file and file.page}
            is_arranged = nav is not self._first_nav or config.nav is not None
            add_menu(nav, menu, mount.pages, mount.uri("."), is_arranged=is_arranged)

    on_nav = CombinedEvent(_note_nav, _add_menu)

    def on_pre_page(self, page: Page, /, **_: Any) -> Page:
        return self._fitting.reusing(page)

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        return self._fitting.markdown(markdown, page)

    @_LAST
    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> str:
        return self._bulk.cut(html, page)

    # MkDocs' own search has no way to leave a page out, so it is shown an empty one.
    @event_priority(50)
    def _hide_from_search(self, context: Any, /, *, page: Page, **_: Any) -> None:
        if self._fitting.is_unsearched(page):
            self._content_kept_from_search, page.content = page.content, ""

    @event_priority(-10)
    def _restore_after_search(self, context: Any, /, *, page: Page, **_: Any) -> None:
        if self._fitting.is_unsearched(page):
            page.content = self._content_kept_from_search

    on_page_context = CombinedEvent(_hide_from_search, _restore_after_search)

    @_FIRST
    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        live = self._supply.live
        script = live.following.script_for(page.file.src_uri) if live else ""
        return self._fitting.html(output, page, script)

    @_FIRST
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._bulk.write()
        self._built = Path(config.site_dir) if self._cleans else None
        if live := self._supply.live:
            live.following.fill_gaps(self._files, Path(config.site_dir))

    def on_serve(self, server: "LiveReloadServer", /, **_: Any) -> None:
        if live := self._supply.live:
            live.attach(server, lambda failure: log.warning(one_line(failure)))

    def on_shutdown(self) -> None:
        """By now every plugin has written its files."""
        self._supply.close()
        if self._built:
            note_built(self._built)

    def _open(self, config: MkDocsConfig) -> Session:
        file = Path(config.config_file_path or "mkdocs.yml").resolve()
        site = SiteConfig(
            file=file,
            docs_dir=Path(config.docs_dir).resolve(),
            site_dir=Path(config.site_dir).resolve(),
            site_url=config.site_url or None,
            use_directory_urls=config.use_directory_urls,
            options=self._options,
        )
        return open_session(Workspace.open(file.parent, site=site), in_a_build=True)


def _with_final_addresses(session: Session, config: MkDocsConfig) -> Session:
    """Plugins change them: for a site that is read offline, or for one version of many."""
    workspace, final = session.workspace, copy(session)
    if site := workspace.site:
        site = replace(
            site, site_url=config.site_url or None, use_directory_urls=config.use_directory_urls
        )
        final.workspace = replace(workspace, site=site)
    return final


@contextmanager
def _as_plugin_errors() -> Iterator[None]:
    try:
        yield
    except TallymarkError as error:
        if COMMAND.get():
            raise  # The command has an exit code for it.
        raise PluginError(one_line(error)) from None
