"""Tells when a build would only repeat the last one, in a repository with no set-up.

Only there is all that a build reads known: settings can name trackers and outside files, and a
site can run anything.
"""

import hashlib
import os
import sys
from pathlib import Path

from tallymark.archive.cache import Cache, file_mark
from tallymark.core import layout
from tallymark.core.errors import TallymarkError
from tallymark.git.tree import walk
from tallymark.project.session import Session

_ASKED_OF_GIT = (
    ("status", "--porcelain=v2", "--branch", "-z"),
    ("for-each-ref", "--format=%(refname) %(objectname) %(symref)"),
    ("config", "--list"),
    ("count-objects", "-v"),  # A shallow or partial clone may have been filled in.
)
_SET_BY_THE_SHELL = ("_", "OLDPWD")


class LastBuild:
    """Make it before collecting, so that what changes meanwhile counts for the next build."""

    def __init__(self, session: Session, site_dir: Path | None) -> None:
        workspace = session.workspace
        self.folder = (site_dir or workspace.site_dir).resolve()
        self._outputs = [workspace.archive_dir, session.archive.files.store, self.folder]
        self._cache = Cache(session.archive.cache.folder)
        try:
            self._inputs = None if workspace.site else _inputs(session, self.folder)
        except TallymarkError:
            self._inputs = None  # The collectors say what is wrong.

    @property
    def still_holds(self) -> bool:
        return bool(self._inputs and self._cache.get("last-build", self._basis()))

    def note(self) -> None:
        if self._inputs:
            self._cache.put("last-build", self._basis(), b"built")

    def _basis(self) -> str:
        skipped = (f"{layout.CACHE}/",)
        marks = [
            (folder / name, file_mark(folder / name))
            for folder in self._outputs
            for name in sorted(walk(folder, skipped))
            if name != "lock"
        ]
        return _digest((self._inputs, self._outputs, marks))


def _inputs(session: Session, site: Path) -> str | None:
    """None where a reflection would read other checkouts too."""
    workspace, git = session.workspace, session.git
    if not session.head or git.text("worktree", "list", "--porcelain").count("\nHEAD ") > 1:
        return None
    own = tuple(f"{name}/" for name in (*workspace.own_output(), workspace.name_of(site)))
    files = {*walk(workspace.root, own), *git.paths("ls-files", "-z", "-co", "--exclude-standard")}
    names = sorted(name for name in files if not name.startswith(own))
    return _digest(
        (
            session.now.date(),
            workspace.settings.project,
            [(name, file_mark(workspace.root / name)) for name in names],
            [git.run(*question) for question in _ASKED_OF_GIT],
            sorted(pair for pair in os.environ.items() if pair[0] not in _SET_BY_THE_SHELL),
            # Installing a package changes its folder.
            [file_mark(Path(folder)) for folder in sys.path[1:]],
        )
    )


def _digest(state: object) -> str:
    return hashlib.sha256(ascii(state).encode()).hexdigest()
