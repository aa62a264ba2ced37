"""Drives MkDocs for the commands. Collecting is the caller's job."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml
from mkdocs.commands.build import build
from mkdocs.commands.serve import serve
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from tallymark.archive.temporary import temporary_folder
from tallymark.core.errors import InputError, ServiceError, TallymarkError, UsageError
from tallymark.core.wording import listed
from tallymark.project.session import Session
from tallymark.project.workspace import Workspace
from tallymark.site.folder import staged
from tallymark.site.supply import COMMAND, Command
from tallymark.site.vetting import vetted
from tallymark.startup import open_session

if TYPE_CHECKING:
    from tallymark.portfolio.run import Portfolio

log = logging.getLogger("mkdocs")


def build_site(
    session: Session,
    site_dir: Path | None = None,
    tell: Callable[["Portfolio"], object] = lambda _: None,
) -> Path:
    """Builds the site of a session's archive, and gives its folder."""
    with (
        session.archive.locked(),
        _driving(Command(session, tell=tell)) as (workspace, config_file),
    ):
        named = site_dir or workspace.site_dir
        if named == replace(workspace, site=None).site_dir and named.is_symlink():
            raise UsageError("it is a link, which is not followed", path=named, remedy="Delete it.")
        folder = named.resolve()
        config = load_config(config_file, site_dir=str(folder), site_url=session.settings.site_url)
        with staged(folder) as stage:
            config.site_dir = str(stage)
            config.plugins.on_startup(command="build", dirty=False)
            try:
                build(config)
            finally:
                config.plugins.on_shutdown()
    return folder


def serve_site(workspace: Workspace, address: str | None, collect: Callable[[], object]) -> None:
    """Serves the site until it is interrupted. `collect` is called once inputs are watched."""
    with _driving(Command(open_session(workspace, in_a_build=True), collect)) as (_, config_file):
        try:
            serve(config_file, dev_addr=address)
        except OSError as error:
            raise ServiceError(
                f"cannot serve the site: {error.strerror}", remedy="Try another --dev-addr."
            ) from None


@contextmanager
def _driving(command: Command) -> Iterator[tuple[Workspace, str]]:
    """The workspace and the file to build with. MkDocs' failures come out as Tallymark's."""
    session, data = _as_trusted(command.session)
    workspace, site = session.workspace, session.workspace.site
    token = COMMAND.set(replace(command, session=session))
    errors = _Errors(logging.ERROR)
    log.addHandler(errors)
    try:
        session.write_pages()
        with temporary_folder() as scratch:
            file = site.file if site and not data else scratch / "mkdocs.yml"
            if data or not site:
                text = yaml.safe_dump(data or _stand_in(workspace), sort_keys=False)
                file.write_text(text, encoding="utf-8")
                (scratch / "docs").mkdir()
            yield workspace, str(file)
    except MkDocsException as error:
        cause = " ".join((errors.first or error.message).split())
        if site:
            raise InputError(cause, path=site.file.name) from None
        raise TallymarkError(f"MkDocs could not build the site: {cause}") from None
    finally:
        log.removeHandler(errors)
        COMMAND.reset(token)


def _as_trusted(session: Session) -> tuple[Session, dict[str, Any] | None]:
    """MkDocs never reads a stranger's file: it is given the vetted data, or no site at all."""
    workspace = session.workspace
    if workspace.trusted or not workspace.site:
        return session, None
    data, objections = vetted(workspace)
    if not objections:
        return session, data
    log.warning(
        f"{workspace.site.file.name} has {listed(objections)}, so that site is left alone and only"
        " the reports are built. If you trust the checkout, pass --trust."
    )
    alone = copy(session)
    alone.workspace = replace(workspace, site=None)
    return alone, None


def _stand_in(workspace: Workspace) -> dict[str, Any]:
    """A site of the reports alone. Its `docs_dir` is empty, and the plugin adds their files."""
    name = "Portfolio" if workspace.settings.portfolio else workspace.root.name
    return {
        "site_name": name or "Project health",
        "theme": {"name": "tallymark"},
        "plugins": ["search", "tallymark"],
        "markdown_extensions": [{"toc": {"permalink": True, "toc_depth": 3}}],
        "watch": [str(workspace.archive_dir)],
    }


class _Errors(logging.Handler):
    """MkDocs logs the cause of a failure, and raises only that it gave up."""

    first = ""

    def emit(self, record: logging.LogRecord) -> None:
        self.first = self.first or record.getMessage()
