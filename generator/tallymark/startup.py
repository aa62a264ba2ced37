"""Starts a session that knows every kind of report, and that keeps the pages up to date."""

from collections.abc import Callable
from importlib import import_module

from tallymark.kinds import model_of
from tallymark.project.session import Session
from tallymark.project.workspace import Workspace


def open_session(
    workspace: Workspace,
    *,
    save: bool = True,
    in_a_build: bool = False,
    progress: Callable[[str], None] = lambda _: None,
) -> Session:
    return Session(
        workspace, model_of, _write_pages, save=save, in_a_build=in_a_build, progress=progress
    )


def prepare_to_save() -> None:
    """Makes the slow imports that saving needs. A run calls it while it waits for git."""
    import_module("filelock")
    import_module("tallymark.pages.writer")


def _write_pages(session: Session) -> None:
    # Imported late, since a run that saves nothing needs no templates.
    from tallymark.pages.writer import write_session_pages

    write_session_pages(session)
