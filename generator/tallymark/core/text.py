"""Reads text as people really save it: any common encoding, any line ending."""

import stat
from contextlib import suppress
from pathlib import Path

from tallymark.core.errors import InputError


def encoding_of(data: bytes) -> str | None:
    """The codec of text in an encoding that the manual names. A declaration is not believed."""
    # Almost any bytes pass for UTF-16 with no mark, so that must begin with a Latin character.
    codecs = ["utf_16_le", "utf_16_be"] if 0 in data[:2] else ["utf_16", "utf_32", "cp1252"]
    # Valid UTF-8 is not put to a guess, which takes about one such file in fifty for cp1252.
    with suppress(UnicodeDecodeError):
        if "\0" not in data.decode()[:2]:
            return "utf-8"
    from charset_normalizer import from_bytes  # Slow to import, and seldom needed.

    found = from_bytes(data, cp_isolation=codecs, threshold=0.5).best()
    return found.encoding if found else None


def decode(data: bytes, name: str) -> str:
    """The text with `\\n` for every line ending. Binary data is refused."""
    codec = encoding_of(data)
    if codec is None or "\0" in (text := data.decode(codec)):
        raise InputError(
            "this is a binary file, or text that is not UTF-8, UTF-16 or Windows-1252",
            path=name,
            remedy="Save it as UTF-8.",
        )
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def check_size(size: int, name: str, limit: int, setting: str = "document_bytes") -> None:
    if size > limit:
        raise InputError(
            f"{size:,} bytes is over the limit of {limit:,}",
            path=name,
            remedy=f"Raise the setting `limits.{setting}` to read it.",
        )


def read_text(path: Path, name: str, limit: int, setting: str = "document_bytes") -> str:
    """A whole text file. `name` is how errors call it, and `setting` the key of its limit."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError("this is a folder, not a file", path=name)
        check_size(status.st_size, name, limit, setting)
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            data = file.read() if stat.S_ISREG(status.st_mode) else file.read(limit + 1)
    except OSError as error:
        raise unreadable(error, name) from None
    check_size(len(data), name, limit, setting)
    return decode(data, name)


def unreadable(error: OSError, name: str) -> InputError:
    return InputError(f"cannot be read: {(error.strerror or str(error)).lower()}", path=name)
