"""What this machine last saw of the remote, so that a report can be marked without asking it."""

from collections.abc import Iterable
from contextlib import suppress

from pydantic import Field, ValidationError

from tallymark.archive.files import write_if_changed
from tallymark.archive.store import Archive
from tallymark.core import layout
from tallymark.core.parts import Part
from tallymark.git.run import Git

BRANCH = "tallymark-archive"

_NOTE = f"{layout.CACHE}/published.json"


class Published(Part):
    remote: str | None = None
    """Its name in this clone."""
    records: list[str] = Field(default_factory=list)
    """The paths of the records on the archive branch."""
    subdir: str | None = None
    """The folder of the Pages branch that the site was last pushed to. Empty for its root."""


def read_published(archive: Archive) -> Published:
    for folder in (archive.files.store, archive.folder):
        with suppress(OSError, ValidationError):
            return Published.model_validate_json((folder / _NOTE).read_bytes())
    return Published()


def note_published(archive: Archive, **news: object) -> None:
    with archive.locked():
        note = read_published(archive).model_copy(update=news)
        write_if_changed(archive.files.written_to / _NOTE, note.model_dump_json(indent=1).encode())


def published_ids(archive: Archive, git: Git, section: str, remote: str = "*") -> set[str]:
    """What `publish` noted, and what `git fetch` or `mkdocs gh-deploy` left in this clone.
    `section` is the archive's folder in the site."""
    note = read_published(archive)
    found = ids_in(note.records if remote in ("*", note.remote) else ())
    if git.is_repository:
        refs = (f"refs/remotes/{remote}/{branch}" for branch in (BRANCH, "gh-pages"))
        for ref in git.text("for-each-ref", "--format=%(refname)", *refs).split():
            found |= ids_at(git, ref, "." if ref.endswith(BRANCH) else section)
    return found


def ids_at(git: Git, commit: str, folder: str) -> set[str]:
    """The reports in a commit that holds an archive, or a site, in that folder."""
    places = (f"{folder}/{name}/" for name in layout.FOLDERS.values())
    return ids_in(git.paths("ls-tree", "-z", "--name-only", commit, "--", *places))


def ids_in(paths: Iterable[str]) -> set[str]:
    names = (part.partition(".")[0] for path in paths for part in path.split("/"))
    return set(filter(layout.REPORT_ID.fullmatch, names))
