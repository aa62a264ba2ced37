"""Reads text as people really save it: any common encoding, any line ending."""

import codecs
import stat
from pathlib import Path

from tallymark.errors import InputError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# An error handler that reads what is not UTF-8 as Windows-1252, so one pass serves both.
STRAY_BYTES = "tallymark-windows-1252"
codecs.register_error(STRAY_BYTES, _as_windows_1252)


def encoding_of(start: bytes) -> tuple[str, str]:
    """The codec and error handler for a file that begins so. A declaration is never believed."""
    codec = next((name for mark, name in _MARKS if start.startswith(mark)), None)
    sample = start[:400]
    if codec is None and 0 in sample:
        even, odd = sample[::2].count(0), sample[1::2].count(0)
        if max(even, odd) > len(sample) / 4 and min(even, odd) <= len(sample) / 40:
            codec = "utf-16-be" if even > odd else "utf-16-le"
    codec = codec or "utf-8"
    return codec, STRAY_BYTES if codec.startswith("utf-8") else "replace"


def decode(data: bytes, name: str) -> str:
    """The text with `\\n` for every line ending. Binary data is refused."""
    text = data.decode(*encoding_of(data)).lstrip("\ufeff")
    if "\0" in text:
        raise InputError("this is a binary file, not text", path=name)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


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
