"""Keeps what is slow to work out. An entry that is stale or damaged is simply absent."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import tallymark
import tallymark_theme
from tallymark.archive.files import ignore_folder, write_if_changed
from tallymark.core.errors import ArchiveError


@cache
def code_mark() -> str:
    """Changes whenever Tallymark's code, data or templates do, also between releases."""
    marks = (_marks_under(package.__path__[0]) for package in (tallymark, tallymark_theme))
    return hashlib.sha256(repr([sorted(each) for each in marks]).encode()).hexdigest()


def _marks_under(folder: str) -> Iterator[str]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir():
                yield file_mark(entry)
            elif entry.name != "__pycache__":
                yield from _marks_under(entry.path)


def file_mark(path: Path | os.DirEntry[str]) -> str:
    """Changes whenever the file does: its change time cannot be set back."""
    try:
        status = path.stat()
    except OSError:
        return "absent"
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_ino}"


class Cache:
    """Values by name, each good only for the `basis` that it was worked out from."""

    def __init__(self, folder: Path, *, writable: bool = True) -> None:
        self.folder = folder
        self.writable = writable

    def get(self, name: str, basis: str) -> bytes | None:
        try:
            (self.folder / ".gitignore").stat()
            seal, _, value = (self.folder / name).read_bytes().partition(b"\n")
        except OSError:
            return None
        return value if seal == self._seal(basis, value) else None

    def put(self, name: str, basis: str, value: bytes) -> None:
        if self.writable:
            with suppress(ArchiveError):
                ignore_folder(self.folder)
                write_if_changed(self.folder / name, self._seal(basis, value) + b"\n" + value)

    def clear(self) -> None:
        """Removes every value, and no other file of the folder."""
        for path in filter(Path.is_file, self.folder.rglob("*")):
            with path.open("rb") as file:
                sealed = re.fullmatch(rb"[0-9a-f]{64}\n", file.read(65))
            if sealed:
                path.unlink()

    def _seal(self, basis: str, value: bytes) -> bytes:
        # No checkout can foresee a file's mark, so a cache that was committed is never believed.
        origin = file_mark(self.folder / ".gitignore")
        head = f"{code_mark()}\n{origin}\n{basis}\n".encode("utf-8", "replace")
        return hashlib.sha256(head + value).hexdigest().encode()
