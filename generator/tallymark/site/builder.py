"""Drives MkDocs for the commands, from the stored records. Collecting is the caller's job."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml
from mkdocs.commands.build import build
from mkdocs.commands.serve import serve
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from tallymark import layout
from tallymark.archive.files import ignore_folder, writing
from tallymark.errors import InputError, ServiceError, TallymarkError, UsageError
from tallymark.runs.session import Session
from tallymark.site.plugin import COMMAND_SESSION
from tallymark.workspace import Workspace

# Stands in the folder while it is built, so that a build that was killed can be done again.
_UNFINISHED = ".tallymark-unfinished"


def build_site(
    workspace: Workspace, site_dir: Path | None = None, *, site_url: str | None = None
) -> Path:
    """Builds the site and gives its folder."""
    session = Session(workspace.with_flags(site_url=site_url), in_a_build=True)
    folder = (site_dir or workspace.site_dir).resolve()
    with session.archive.locked(), _driving(session) as config_file, writing(folder):
        if folder != workspace.site_dir:
            _refuse_other_files(folder)
        config = load_config(config_file, site_dir=str(folder), site_url=session.settings.site_url)
        if folder.parent.name == layout.OWN_FOLDER:
            ignore_folder(folder.parent)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _UNFINISHED).touch()
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        finally:
            config.plugins.on_shutdown()
        (folder / _UNFINISHED).unlink()
    return folder


def serve_site(workspace: Workspace, address: str | None = None) -> None:
    """Serves the site until it is interrupted."""
    with _driving(Session(workspace, in_a_build=True)) as config_file:
        try:
            serve(config_file, dev_addr=address)
        except OSError as error:
            raise ServiceError(
                f"cannot serve the site: {error.strerror}", remedy="Try another --dev-addr."
            ) from None


def _refuse_other_files(folder: Path) -> None:
    """MkDocs empties the folder that it builds into."""
    was_built = (folder / "sitemap.xml.gz").exists() or (folder / _UNFINISHED).exists()
    if folder.is_file() or (any(folder.glob("[!.]*")) and not was_built):
        raise UsageError(
            "it holds files that are no built site, and a build would delete them",
            path=folder,
            remedy="Give --site-dir a new or empty folder.",
        )


@contextmanager
def _driving(session: Session) -> Iterator[str]:
    """The configuration file to build with. MkDocs' failures come out as Tallymark's."""
    site = session.workspace.site
    token = COMMAND_SESSION.set(session)
    errors = _Errors(logging.ERROR)
    logging.getLogger("mkdocs").addHandler(errors)
    try:
        session.write_pages()
        with tempfile.TemporaryDirectory(prefix="tallymark-") as scratch:
            yield str(site.file if site else _stand_in(session.workspace, Path(scratch)))
    except MkDocsException as error:
        cause = " ".join((errors.first or error.message).split())
        if site:
            raise InputError(cause, path=site.file.name) from None
        raise TallymarkError(f"MkDocs could not build the site: {cause}") from None
    finally:
        logging.getLogger("mkdocs").removeHandler(errors)
        COMMAND_SESSION.reset(token)


def _stand_in(workspace: Workspace, folder: Path) -> Path:
    """The configuration of a project that has none."""
    config = {
        "site_name": workspace.root.name or "Project health",
        "docs_dir": str(workspace.archive_dir),
        "theme": {"name": "tallymark"},
        "plugins": ["search", "tallymark"],
        "markdown_extensions": [{"toc": {"permalink": True, "toc_depth": 3}}],
    }
    file = folder / "mkdocs.yml"
    file.write_text(yaml.safe_dump(config), encoding="utf-8")
    return file


class _Errors(logging.Handler):
    """MkDocs logs the cause of a failure, and raises only that it gave up."""

    first = ""

    def emit(self, record: logging.LogRecord) -> None:
        self.first = self.first or record.getMessage()
