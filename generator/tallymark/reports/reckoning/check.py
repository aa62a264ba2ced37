"""Runs the gate on a ledger from anywhere, however it was damaged."""

import gzip
import zlib
from pathlib import Path
from typing import Any, cast

from tallymark.archive.formats import NewerFormatError, from_json
from tallymark.core.errors import InputError
from tallymark.core.structured import parse_json
from tallymark.core.text import check_size, decode, unreadable
from tallymark.project.settings.limits import Limits
from tallymark.reports.reckoning import gate
from tallymark.reports.reckoning.compare import ratchet
from tallymark.reports.reckoning.model.record import Reckoning

_GZIP_MARK = b"\x1f\x8b"


def check(ledger: Path, against: Path | None, limits: Limits) -> list[gate.Fault]:
    """Every fault, lowest code first. With no earlier ledger, the ratchet is as the ledger says."""
    text = _read(ledger, limits)
    earlier = _as_record(_read(against, limits), against) if against else None
    faults = gate.inspect(_as_fields(text, ledger, limits))
    try:
        record = _as_record(text, ledger)
    except InputError as damage:
        if isinstance(damage, NewerFormatError) or not faults:
            raise
        return faults
    return faults + ratchet.faults(record, earlier)


def _read(path: Path, limits: Limits) -> str:
    name, limit = str(path), limits.result_bytes
    try:
        check_size(path.stat().st_size, name, limit, "result_bytes")
        with path.open("rb") as file:
            zipped = file.peek(2).startswith(_GZIP_MARK)
            source = gzip.GzipFile(fileobj=file) if zipped else file
            data = bytearray()
            while piece := source.read(1 << 20):
                data += piece
                check_size(len(data), name, limit, "result_bytes")
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError("this gzip file is damaged or cut off", path=name) from None
    except OSError as error:
        raise unreadable(error, name) from None
    return decode(bytes(data), name)


def _as_fields(text: str, path: Path, limits: Limits) -> dict[str, Any]:
    fields = parse_json(text, str(path), limits.depth)
    if not isinstance(fields, dict) or fields.get("kind") != "reckoning":
        raise InputError(
            "this is no ledger", path=path, remedy="Give the `ledger.json` of a reckoning."
        )
    return fields


def _as_record(text: str, path: Path) -> Reckoning:
    return cast(Reckoning, from_json(text.encode(), Reckoning, str(path)))
