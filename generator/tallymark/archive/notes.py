"""What the last build has to tell that is in no record: its failures, and where it looked."""

from pydantic import Field, ValidationError

from tallymark.archive.files import write_if_changed
from tallymark.archive.store import Archive
from tallymark.core import layout
from tallymark.core.parts import Part
from tallymark.core.record import Kind
from tallymark.core.redaction.scrubber import Scrubber


class Failure(Part):
    kind: Kind
    message: str
    newest_then: str | None
    """The newest report of that kind when it failed. A later one shows that it is mended."""


class BuildNotes(Part):
    failures: list[Failure] = Field(default_factory=list)
    plans_looked_in: list[str] = Field(default_factory=list)
    plans_carried_out: dict[str, str] = Field(default_factory=dict)
    """Why each plan was taken to be carried out, by its path."""
    plans_passed_over: dict[str, str] = Field(default_factory=dict)
    """By folder or document: why it was not prospected, though it looks like a plan."""
    plans_renamed: dict[str, str] = Field(default_factory=dict)
    """By series: the path that the plan has now."""
    plans_gone: list[str] = Field(default_factory=list)
    """The series whose plans have been deleted."""


def write_notes(archive: Archive, notes: BuildNotes) -> None:
    text = Scrubber().json(notes.model_dump_json(indent=1))
    write_if_changed(archive.folder / layout.BUILD_NOTES, text.encode())


def read_notes(archive: Archive) -> BuildNotes:
    try:
        return BuildNotes.model_validate_json(archive.file(layout.BUILD_NOTES).read_bytes())
    except (OSError, ValidationError):
        return BuildNotes()
