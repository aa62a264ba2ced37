"""Writes files so that a reader sees the old bytes or the new, and never a part."""

import os
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tallymark.errors import ArchiveError

# MkDocs passes over names that begin with a dot.
UNFINISHED = ".unfinished-"
IGNORE_ALL = b"*\n"


@contextmanager
def writing(place: Path) -> Iterator[None]:
    """Words any failure of the file system as the archive's."""
    try:
        yield
    except OSError as error:
        raise ArchiveError(
            f"cannot be written: {(error.strerror or str(error)).lower()}",
            path=place,
            remedy="No stored report was changed. Mend that, or choose another with --archive.",
        ) from None


@contextmanager
def lock(path: Path) -> Iterator[None]:
    """Waits for other processes. The system frees the lock of one that is killed."""
    from filelock import FileLock  # Slow to import, and a run that saves nothing needs none.

    with ExitStack() as held:
        # What is read-only needs no guard: it can be built from, and a write fails by itself.
        if os.access(path if path.exists() else path.parent, os.W_OK):
            with writing(path):
                held.enter_context(FileLock(path, is_singleton=True))
        yield


def unfinished(folder: Path) -> Path:
    return folder / f"{UNFINISHED}{uuid.uuid4().hex}"


def write_if_changed(path: Path, data: bytes) -> None:
    """Leaves an equal file alone, since even equal bytes make `mkdocs serve` rebuild."""
    with suppress(OSError):
        if path.stat().st_size == len(data) and path.read_bytes() == data:
            return
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = unfinished(path.parent)
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def write_new_folder(folder: Path, name: str, data: bytes) -> None:
    """Makes a folder that holds one file, all at once and on the disk before it is named."""
    with writing(folder):
        draft = unfinished(folder.parent)
        draft.mkdir()
        try:
            with (draft / name).open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if folder.is_dir():
                (draft / name).rename(folder / name)
            else:
                draft.rename(folder)
        finally:
            if draft.exists():
                (draft / name).unlink(missing_ok=True)
                draft.rmdir()


def ignore_folder(folder: Path) -> None:
    """Makes a folder hide itself from git."""
    write_if_changed(folder / ".gitignore", IGNORE_ALL)
