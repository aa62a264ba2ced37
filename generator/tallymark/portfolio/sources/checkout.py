"""The records of a checkout: its own, and those that it has fetched. Nothing is written there."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tallymark.archive.cache import file_mark
from tallymark.archive.entry import Entry
from tallymark.archive.published import BRANCH, read_published
from tallymark.core import layout
from tallymark.core.record import KINDS
from tallymark.git.default_branch import find_default_branch
from tallymark.git.objects import read_objects
from tallymark.portfolio.sources.listing import records_at
from tallymark.project.mkdocs_file import CONFIG_NAMES
from tallymark.project.workspace import Workspace
from tallymark.startup import open_session


def is_checkout(folder: Path) -> bool:
    """Any other folder would be taken for the repository around it."""
    return any((folder / name).exists() for name in (".git", layout.OWN_FOLDER, *CONFIG_NAMES))


class Checkout:
    def __init__(self, folder: Path) -> None:
        self._session = session = open_session(Workspace.open(folder), save=False)
        archive, git = session.archive, session.git
        self._files = {
            layout.record_path(kind, name): archive.files.path(kind, name)
            for kind in KINDS
            for name in archive.ids(kind)
        }
        self._marks = {name: file_mark(path) for name, path in self._files.items()}
        listing = ("for-each-ref", "--format=%(refname) %(objectname)", "refs/remotes")
        refs = git.text(*listing).splitlines() if git.is_repository else []
        self._fetched = [line.split()[1] for line in refs if f"/{BRANCH} " in line]
        self._forgotten = archive.files.forgotten()
        found = session.head and find_default_branch(git, session.settings.default_branch)
        self.default_branch = found.name if found else None
        known = refs, session.head, list(session.remotes), read_published(archive)
        self.state = repr((self._marks, sorted(self._forgotten), known))

    def marks(self) -> dict[str, str]:
        fetched = {
            path: name
            for commit in self._fetched
            for path, name in records_at(self._session.git, commit).items()
            if path.split("/")[1] not in self._forgotten
        }
        return fetched | self._marks

    def read(self, marks: dict[str, str]) -> Iterator[bytes]:
        objects = [name for path, name in marks.items() if path not in self._files]
        fetched = read_objects(self._session.git, objects)
        for path in marks:
            try:
                yield self._files[path].read_bytes() if path in self._files else next(fetched)
            except OSError:
                yield b""  # It then counts as damaged.

    def held_back(self, entries: Sequence[Entry]) -> set[str]:
        return set(self._session.local_only(entries))
