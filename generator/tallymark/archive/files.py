"""Writes files so that a reader sees the old bytes or the new, and never a part."""

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tallymark.core.errors import ArchiveError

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
        if path.lstat().st_size == len(data) and path.read_bytes() == data:
            return
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = unfinished(path.parent)
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def write_durably(path: Path, data: bytes) -> None:
    """Makes a file and its folder all at once, and on the disk before they are named."""
    folder, name = path.parent, path.name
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
    """Makes a folder hide itself from git, unless someone gave it a `.gitignore` of their own."""
    path = folder / ".gitignore"
    # A crash of the machine can leave a new file empty.
    if not os.path.lexists(path) or not path.lstat().st_size:
        write_if_changed(path, IGNORE_ALL)


def refuse_links_out(folder: Path, names: Iterable[str]) -> None:
    """Raises if a symbolic link at, above or below one of these names leads out of the folder.

    Git checks links out, so a commit could otherwise have any file read or written over.
    """
    top = os.path.realpath(folder)
    starts = {folder / part for name in names for part in (Path(name), *Path(name).parents[:-1])}
    links = [str(path) for path in starts if path.is_symlink()]
    unread = [str(folder / name) for name in names]
    while True:
        for link in links:
            if not Path(os.path.realpath(link)).is_relative_to(top):
                raise ArchiveError(
                    "this symbolic link leads out of the archive, and is not followed",
                    path=link,
                    remedy="Remove the link, or name another folder with --archive.",
                )
        if not unread:
            return
        links = []
        with suppress(OSError), os.scandir(unread.pop()) as found:
            for each in found:
                if each.is_symlink():
                    links.append(each.path)
                elif each.is_dir():
                    unread.append(each.path)
