"""The MkDocs plugin. It only starts the collection and speeds the build up: the pages are files."""

from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from tallymark.collect import collect
from tallymark.core import escaping
from tallymark.core.errors import TallymarkError
from tallymark.core.record import KINDS
from tallymark.pages.writer import Written, write_session_pages
from tallymark.project.mkdocs_file import SiteConfig
from tallymark.project.session import Session
from tallymark.project.workspace import Workspace
from tallymark.site.folder import note_built
from tallymark.site.links import linked_from_outside
from tallymark.site.mount import Mount
from tallymark.site.navigation import navigation_with
from tallymark.startup import open_session

log = get_plugin_logger("tallymark")


@dataclass(frozen=True)
class Command:
    """A `tallymark` command that drives MkDocs. It has the flags, and has collected."""

    session: Session
    public: bool = False


COMMAND: ContextVar[Command | None] = ContextVar("command", default=None)


class TallymarkPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    _options: dict[str, Any]
    _session: Session
    _mount: Mount
    _collected = False
    _is_public = False
    _cleans = False
    _built: Path | None = None
    _pages: tuple[object, Written] | None = None
    _content_kept_from_search: str | None = None

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        """Leaves the checking to the one model of settings."""
        self._options = dict(options)
        return super().load_config({}, config_file_path)

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        """Having this method makes MkDocs keep the plugin across the rebuilds of `serve`."""
        self._collected, self._pages = False, None
        self._is_public = command == "gh-deploy"
        self._cleans, self._built = not (dirty or command == "serve" or COMMAND.get()), None

    def on_config(self, config: MkDocsConfig) -> None:
        try:
            command = COMMAND.get() or Command(self._open(config), self._is_public)
        except TallymarkError as error:
            raise PluginError(_one_line(error)) from None
        self._session, self._is_public = command.session, command.public
        self._mount = Mount(self._session)
        self._mount.add_assets(config)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        # Once for each start: a write into docs_dir at every rebuild would set off the next one.
        due = self._session.settings.collect and not (self._collected or COMMAND.get())
        self._collected = True
        try:
            for failure in collect(self._session).failures if due else ():
                log.warning(_one_line(failure))
            self._mount.written = self._current_pages()
        except TallymarkError as error:
            raise PluginError(_one_line(error)) from None
        for fault in self._mount.written.faults:
            log.info(_one_line(fault))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._mount.add_files(files, config)
        wary = self._is_public or not self._session.workspace.trusted
        for file in linked_from_outside(
            files, Path(config.docs_dir).resolve(), self._session, wary=wary
        ):
            log.warning(escaping.terminal(f"{file.src_uri} is left out: it is a link to elsewhere"))
            files.remove(file)
        config.nav = navigation_with(self._mount, files, config.nav)

    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> Page:
        return self._mount.reusing(page, config)

    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        return self._mount.fitted(markdown, page, config)

    # MkDocs' own search has no way to leave a page out, so it is shown an empty one.
    @event_priority(50)
    def _hide_from_search(self, context: Any, /, *, page: Page, **_: Any) -> None:
        if self._mount.is_unsearched(page):
            self._content_kept_from_search, page.content = page.content, ""

    @event_priority(-10)
    def _restore_after_search(self, context: Any, /, *, page: Page, **_: Any) -> None:
        if self._mount.is_unsearched(page):
            page.content = self._content_kept_from_search

    on_page_context = CombinedEvent(_hide_from_search, _restore_after_search)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._built = Path(config.site_dir) if self._cleans else None

    def on_shutdown(self) -> None:
        """By now every plugin has written its files."""
        if self._built:
            note_built(self._built)

    def _current_pages(self) -> Written:
        """Leaves the archive alone while it is as it was: even its lock may set off a rebuild."""
        archive = self._session.archive
        state = self._session.workspace, [archive.ids(kind) for kind in KINDS]
        if self._pages and self._pages[0] == state:
            written = self._pages[1]
            if all((archive.folder / name).exists() for name in written.files):
                return written
        self._pages = state, write_session_pages(self._session)
        return self._pages[1]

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


def _one_line(error: TallymarkError) -> str:
    return escaping.terminal(str(error))
