"""Where the files of records lie: in the store, and as copies in the archive folder."""

import errno
import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from tallymark.archive import files
from tallymark.archive.cache import Cache
from tallymark.core import layout
from tallymark.core.layout import REPORT_ID
from tallymark.core.record import Kind

_READ_ONLY = (errno.EACCES, errno.EPERM, errno.EROFS)


class RecordFiles:
    """The store and the folder are laid out alike, and may be one folder.

    Both are read. While the store is read-only, as in some sandboxes, new records go to the folder
    alone, and a later run takes them in.
    """

    def __init__(self, folder: Path, store: Path, *, track: bool) -> None:
        self.folder = folder
        self.store = store
        self.written_to = store
        self._track = track

    def ids(self, kind: Kind) -> list[str]:
        """The id of every record of a kind, sound or not, sorted by name."""
        found = {name for place in self._places for name in _ids_in(place / layout.FOLDERS[kind])}
        return sorted(found - self.forgotten())

    def path(self, kind: Kind, report_id: str) -> Path:
        name = layout.record_path(kind, report_id)
        return kept if (kept := self.store / name).exists() else self.folder / name

    def forgotten(self) -> set[str]:
        """Noted so that neither another worktree's copy nor the remote's brings them back."""
        note = self.store / layout.FORGOTTEN
        return set(note.read_text("ascii", "replace").split()) if note.is_file() else set()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Makes both places if need be, keeps other runs out, and clears what killed runs left."""
        self.written_to = self.store if self._takes_writes(self.store) else self.folder
        with ExitStack() as held:
            if self.written_to != self.folder:
                held.enter_context(files.lock(self.store / "lock"))
            with files.writing(self.folder):
                self._prepare_folder()
            held.enter_context(files.lock(self.folder / layout.CACHE / "lock"))
            for place in self._places:
                for name in layout.FOLDERS.values():
                    for draft in (place / name).glob(f"{files.UNFINISHED}*"):
                        shutil.rmtree(draft, ignore_errors=True)
            self._remove_forgotten()
            yield

    def add(self, kind: Kind, report_id: str, data: bytes) -> None:
        name = layout.record_path(kind, report_id)
        files.write_durably(self.written_to / name, data)
        if self.written_to != self.folder:
            _copy(self.store / name, self.folder / name)

    def out_of_step(self, kind: Kind) -> list[str]:
        """The ids whose file is not the same in both places."""

        def same(name: str) -> bool:
            try:
                return filecmp.cmp(self.store / name, self.folder / name)
            except OSError:
                return False

        ids = self.ids(kind) if self.store != self.folder else []
        return [each for each in ids if not same(layout.record_path(kind, each))]

    def take_in(self, kind: Kind, report_id: str) -> None:
        """Copies a record from the folder to the store."""
        name = layout.record_path(kind, report_id)
        if self.written_to == self.store:
            with files.writing(self.store / name):
                files.write_durably(self.store / name, (self.folder / name).read_bytes())
                _copy_times(self.folder / name, self.store / name)

    def restore(self, kind: Kind, report_id: str) -> None:
        """Copies a record from the store to the folder."""
        name = layout.record_path(kind, report_id)
        ignore = self.folder / layout.FOLDERS[kind] / ".gitignore"
        if self._track and not (self.folder / name).exists():
            # It may be committed on another branch, and git merges over no file but an ignored one.
            with files.writing(ignore), ignore.open("ab") as lines:
                lines.write(b"" if lines.tell() else b"/.gitignore\n")
                lines.write(f"/{report_id}*\n".encode())
        _copy(self.store / name, self.folder / name)

    def forget(self, report_id: str) -> None:
        lines = "".join(f"{each}\n" for each in sorted({*self.forgotten(), report_id}))
        files.write_if_changed(self.store / layout.FORGOTTEN, lines.encode())
        self._remove_forgotten()

    @cached_property
    def _places(self) -> set[Path]:
        files.refuse_links_out(self.folder, layout.RESERVED)
        return {self.folder, self.store}

    def _takes_writes(self, store: Path) -> bool:
        if len(self._places) == 1:
            return True
        with files.writing(store):
            try:
                for name in layout.FOLDERS.values():
                    (store / name).mkdir(parents=True, exist_ok=True)
                (store / "lock").open("ab").close()
            except OSError as error:
                if error.errno not in _READ_ONLY:
                    raise
                return False
        return os.access(store, os.W_OK)

    def _prepare_folder(self) -> None:
        if self.folder.parent.name == layout.OWN_FOLDER:
            files.ignore_folder(self.folder.parent)
        files.ignore_folder(self.folder / layout.CACHE)
        for name in layout.FOLDERS.values():
            folder = self.folder / name
            ignore = folder / ".gitignore"
            # Only a folder's start: someone who deleted the file later meant it.
            if not self._track and not any(folder.glob("[!.]*")):
                files.ignore_folder(folder)
            elif self._track and ignore.is_file() and ignore.read_bytes() == files.IGNORE_ALL:
                ignore.unlink(missing_ok=True)
            folder.mkdir(exist_ok=True)

    def _remove_forgotten(self) -> None:
        folders = [
            place / name / report_id
            for report_id in self.forgotten()
            for place in {self.folder, self.written_to}
            for name in layout.FOLDERS.values()
        ]
        for folder in filter(Path.is_dir, folders):
            with files.writing(folder):
                # The record goes last, so that the next run finishes one that is killed here.
                Cache(self.folder / layout.CACHE).clear()
                folder.with_name(f"{folder.name}.md").unlink(missing_ok=True)
                shutil.rmtree(folder)


def _ids_in(folder: Path) -> list[str]:
    if not folder.is_dir():
        return []
    with os.scandir(folder) as found:
        return [each.name for each in found if REPORT_ID.fullmatch(each.name) and each.is_dir()]


def _copy(source: Path, target: Path) -> None:
    with files.writing(target):
        files.write_if_changed(target, source.read_bytes())
        _copy_times(source, target)


def _copy_times(source: Path, target: Path) -> None:
    """Files of one size and time are then known to be equal without reading them."""
    status = source.stat()
    os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))
