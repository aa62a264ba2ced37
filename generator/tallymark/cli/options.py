"""The flags that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

Command = Callable[..., int | None]


def in_workspace(command: Command) -> Command:
    """Adds the flags that choose a workspace, and passes the `workspace` that they name."""

    @click.option("--repo", default=".", metavar="DIR", help="The repository.  [default: here]")
    @click.option("--trust", is_flag=True, help="Let that repository run code and write elsewhere.")
    @click.option("--archive", metavar="DIR", help="The archive, in place of the usual one.")
    @click.option("--project", metavar="NAME", help="The project that the archive belongs to.")
    @wraps(command)
    def with_workspace(
        repo: str, trust: bool, archive: str | None, project: str | None, **rest: Any
    ) -> int | None:
        # Not needed for --help.
        from tallymark.cli.trust import distrusting, is_here
        from tallymark.project.workspace import Workspace

        workspace = Workspace.open(repo, archive, project=project, here=Path.cwd())
        if trust or is_here(workspace):
            return command(workspace=workspace, **rest)
        with distrusting(workspace, archive_given=archive is not None) as strangers:
            return command(workspace=strangers, **rest)

    return with_workspace


as_json = click.option("--json", "as_json", is_flag=True, help="Print the record and nothing else.")
no_save = click.option("--no-save", is_flag=True, help="Write nothing.")
