"""What both kinds of source offer."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from tallymark.archive.entry import Entry
from tallymark.core import layout
from tallymark.git.run import Git


class Listing(Protocol):
    state: str
    """Differs whenever the records do, or which of them may be shown."""
    default_branch: str | None

    def marks(self) -> dict[str, str]:
        """By each record's path, a mark that changes with its content."""

    def read(self, marks: dict[str, str]) -> Iterator[bytes]:
        """Those records, in that order."""

    def held_back(self, entries: Sequence[Entry]) -> set[str]:
        """The ids of those that the project's own `publish` would not send."""


def records_at(git: Git, commit: str) -> dict[str, str]:
    """The object of each record on an archive branch, by its path."""
    listed = (line.partition("\t") for line in git.paths("ls-tree", "-r", "-z", commit))
    return {
        path: about.split()[2]
        for about, _, path in listed
        if layout.kind_and_id(path) and about.split()[1] == "blob"
    }
