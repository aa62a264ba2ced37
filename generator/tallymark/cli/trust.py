"""Treats a checkout that `--repo` names from outside as a stranger's, until `--trust` is given."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from tallymark.cli.output import warn
from tallymark.core.errors import UsageError
from tallymark.core.inside import is_inside
from tallymark.core.layout import OWN_FOLDER
from tallymark.core.paths import expanded
from tallymark.core.wording import listed
from tallymark.git.programs import filters_off, transport_programs
from tallymark.project.workspace import Workspace

_REMEDY = "If you trust that checkout, pass --trust or run the command from inside it."


def is_here(workspace: Workspace) -> bool:
    here = Path.cwd().resolve()
    around = (f for f in (here, *here.parents) if f == workspace.root or (f / ".git").exists())
    return next(around, None) == workspace.root


@contextmanager
def distrusting(workspace: Workspace, *, archive_given: bool) -> Iterator[Workspace]:
    """The workspace with nothing left in it that runs a program or writes outside the checkout."""
    root, settings = workspace.root, workspace.settings
    written = [root / OWN_FOLDER, *([] if archive_given else [workspace.archive_dir])]
    for folder in written:
        if not is_inside(folder, root):
            raise UsageError(
                "the checkout asks to have this written, outside its own files",
                path=folder.resolve(),
                remedy=_REMEDY,
            )
    if settings.knowledge and not is_inside(root / expanded(settings.knowledge), root):
        warn(f"the setting `knowledge` leads out of the checkout, and is ignored. {_REMEDY}")
        settings = settings.model_copy(update={"knowledge": None})
    with filters_off(root):
        yield replace(workspace, settings=settings, trusted=False)


def refuse_strangers_transport(workspace: Workspace) -> None:
    if not workspace.trusted and (keys := transport_programs(workspace.root)):
        raise UsageError(
            f"the checkout's git settings could run a program of its own: {listed(keys)}",
            remedy=_REMEDY,
        )
