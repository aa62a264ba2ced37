"""What this machine last saw of the remote, so that a link can be marked without asking it."""

from pydantic import Field, ValidationError

from tallymark.archive.files import write_if_changed
from tallymark.archive.store import Archive
from tallymark.record import Part

_NAME = "published.json"


class Published(Part):
    remote: str | None = None
    """Its name in this clone."""
    records: list[str] = Field(default_factory=list)
    """The paths of the records on the archive branch."""
    subdir: str | None = None
    """The folder of the Pages branch that the site was last pushed to. Empty for its root."""


def read_published(archive: Archive) -> Published:
    try:
        return Published.model_validate_json((archive.cache.folder / _NAME).read_bytes())
    except (OSError, ValidationError):
        return Published()


def note_published(archive: Archive, **news: object) -> None:
    with archive.locked():
        note = read_published(archive).model_copy(update=news)
        write_if_changed(archive.cache.folder / _NAME, note.model_dump_json(indent=1).encode())
