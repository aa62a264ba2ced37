"""Opens the notes in the knowledge folder, and nothing else."""

import os
from pathlib import Path

from tallymark.core.errors import InputError
from tallymark.core.redaction.scrubber import scrub
from tallymark.core.text import read_text
from tallymark.project.settings import Settings
from tallymark.readers.plans.markup.pasted import as_typed

_NOTES = (".md", ".markdown", ".txt", ".rst", ".adoc")


def place_of(folder: Path, name: str) -> Path:
    """Where a note is or would be. An index or a link may point anywhere, so both are checked."""
    if "\0" in name:
        raise InputError("this is no file's name", path=name.replace("\0", ""))
    path = Path(os.path.realpath(folder / name))
    if not path.is_relative_to(os.path.realpath(folder)):
        raise InputError("it leads out of the knowledge folder", path=name)
    if path.suffix.lower() not in _NOTES or path.name.startswith("."):
        raise InputError("only Markdown and plain-text notes are read", path=name)
    return path


def read_note(folder: Path, name: str, settings: Settings) -> str:
    return scrub(as_typed(read_text(place_of(folder, name), name, settings.limits.document_bytes)))
