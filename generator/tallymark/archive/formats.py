"""Turns records into bytes, and the bytes of any released format into records."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tallymark import __version__
from tallymark.core.errors import InputError, first_fault
from tallymark.core.record import FORMAT, Record
from tallymark.core.redaction.scrubber import redacted_record

# Each lifts a record from the format of its key to the next, in memory: stored files never change.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}


class NewerFormatError(InputError):
    """The record was written by a later release."""


def to_json(record: Record) -> str:
    """A value a line, so that git stores a day's record as a small change to the last."""
    return record.model_dump_json(indent=1) + "\n"


def from_json(data: bytes, model: type[Record], name: str) -> Record:
    """Secrets that an older release let through are redacted here, and stay in the file."""
    try:
        fields = json.loads(data)
        if not _is_of_this_release(fields):
            fields = json.loads(redacted_record(data))
    except (ValueError, RecursionError) as error:
        raise InputError(f"the record is damaged: {error}", path=name) from None
    written = fields.get("format") if isinstance(fields, dict) else None
    if isinstance(written, int) and written > FORMAT:
        raise NewerFormatError(
            f"the record has format {written}, and this Tallymark reads up to format {FORMAT}",
            path=name,
            remedy="Upgrade Tallymark to read it.",
        )
    if not isinstance(written, int) or written < 1:
        raise InputError("the record is damaged: it names no format", path=name)
    for step in range(written, FORMAT):
        fields = MIGRATIONS[step](fields)
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise InputError(f"the record is damaged: {first_fault(error)}", path=name) from None


def _is_of_this_release(fields: object) -> bool:
    """Then it was redacted by the same rules when it was stored."""
    if not isinstance(fields, dict):
        return False
    return bool(fields.get("provenance")) and fields.get("tool_version") == __version__


def read_record(path: Path, model: type[Record], name: str) -> Record | InputError:
    """The record in a file of the archive, or why there is none."""
    try:
        record = from_json(path.read_bytes(), model, name)
    except OSError as error:
        return InputError(f"the record cannot be read: {error.strerror}", path=name)
    except InputError as fault:
        return fault
    if record.id != path.parent.name:
        return InputError("the record is damaged: its id is not its folder's name", path=name)
    return record
