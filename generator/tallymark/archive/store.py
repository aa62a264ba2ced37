"""The archive: a folder of records that only ever grows."""

import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from tallymark import layout
from tallymark.archive import files
from tallymark.archive.cache import Cache, file_mark
from tallymark.archive.entry import Entry
from tallymark.archive.formats import from_json, to_json
from tallymark.errors import InputError, UsageError
from tallymark.privacy import Scrubber
from tallymark.record import Kind, Record

R = TypeVar("R", bound=Record)

REPORT_ID = re.compile(r"\d{4}-\d\d-\d\d-[a-z0-9-]+")


@dataclass(frozen=True)
class Report(Generic[R]):
    """A record with its id, and where its page is."""

    record: R
    page: Path | None
    """None when nothing was saved."""
    is_new: bool
    """False when the archive already held these findings, or nothing was saved."""


class Archive:
    """Reading writes nothing, not even a cache, except inside `locked()`."""

    def __init__(self, folder: Path, *, track: bool = False) -> None:
        self.folder = folder
        self.track = track
        self.cache = Cache(folder / layout.CACHE, writable=False)
        self._known: dict[str, tuple[str, Entry | InputError]] = {}
        self._newest_loaded: dict[Kind, Record] = {}
        self.stored_now: set[str] = set()

    def ids(self, kind: Kind) -> list[str]:
        """The id of every stored record of a kind, sound or not, sorted by name."""
        folder = self.folder / layout.FOLDERS[kind]
        names = (path.name for path in folder.iterdir() if path.is_dir()) if folder.is_dir() else ()
        return sorted(filter(REPORT_ID.fullmatch, names))

    def entries(self, kind: Kind) -> list[Entry]:
        """The sound records of a kind, oldest first."""
        found = (self._entry(kind, report_id) for report_id in self.ids(kind))
        return sorted((e for e in found if isinstance(e, Entry)), key=lambda entry: entry.order)

    def faults(self, kind: Kind) -> list[InputError]:
        """Why each of the others is skipped: it is damaged, or of a newer format."""
        found = (self._entry(kind, report_id) for report_id in self.ids(kind))
        return [fault for fault in found if isinstance(fault, InputError)]

    def skip(self, entry: Entry, fault: InputError) -> None:
        """Counts a record as damaged from here on, when that showed only in its use."""
        self._known[f"entries/{entry.kind}-{entry.id}"] = file_mark(self.folder / entry.file), fault

    def load(self, entry: Entry, model: type[R]) -> R:
        record = self._read(entry.kind, entry.id)
        if not isinstance(record, model):
            raise TypeError(f"{entry.file} is no {model.__name__}")
        return record

    def find(self, kind: Kind, name: str) -> Entry:
        """The run that a user means by an id, a page's path, a date, a hash or `latest`."""
        words = [word.removesuffix(".md") for word in Path(name).parts]
        wanted = next(filter(REPORT_ID.fullmatch, reversed(words)), name)
        if wanted in self.ids(kind) and isinstance(fault := self._entry(kind, wanted), InputError):
            raise fault
        for entry in reversed(self.entries(kind)):
            if wanted in ("latest", entry.id, str(entry.date), entry.id.rpartition("-")[2]):
                return entry
        raise UsageError(
            f"the archive has no {kind} `{name}`",
            remedy=f"Its ids are the names in {self.folder / layout.FOLDERS[kind]}.",
        )

    def preview(self, record: R) -> Report[R]:
        """The record with the id that it would be stored under."""
        record = type(record).model_validate_json(Scrubber().json(to_json(record)))
        return Report(self._addressed(record), None, is_new=False)

    def store(self, record: R, *, in_a_build: bool = False) -> Report[R]:
        """Adds the record, unless the latest on its subject that day has the same findings."""
        with self.locked():
            subject = (record.date, record.series())
            same_day = [e for e in self.entries(record.kind) if (e.date, e.series) == subject]
            if same_day:
                latest = self.load(same_day[-1], type(record))
                if latest.digest(in_a_build=in_a_build) == record.digest(in_a_build=in_a_build):
                    return Report(latest, self.folder / same_day[-1].page, is_new=False)
            record = self._addressed(record)
            text = to_json(record)
            # Readers scrub what they read. This catches what they missed, which changes the id.
            if (clean := Scrubber().json(text)) != text:
                return self.store(type(record).model_validate_json(clean), in_a_build=in_a_build)
            self.add(record.kind, record.id, text.encode())
            self._newest_loaded[record.kind] = record
            self.stored_now.add(record.id)
            return Report(record, self.folder / layout.page_path(record.kind, record.id), True)

    def add(self, kind: Kind, report_id: str, data: bytes) -> bool:
        """Takes in a record as it was stored elsewhere. False where that id is here already."""
        if not REPORT_ID.fullmatch(report_id):
            raise InputError(f"`{report_id}` is no report id")
        with self.locked():
            path = self.folder / layout.record_path(kind, report_id)
            if path.exists():
                return False
            files.write_new_folder(path.parent, path.name, data)
            return True

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Makes the archive if need be, and keeps other runs out. It may be nested."""
        if self.cache.writable:
            yield
            return
        with files.writing(self.folder):
            self._prepare()
        with files.lock(self.cache.folder / "lock"):
            self.cache.writable = True
            try:
                self._sweep()
                yield
            finally:
                self.cache.writable = False

    def _prepare(self) -> None:
        if self.folder.parent.name == layout.OWN_FOLDER:
            files.ignore_folder(self.folder.parent)
        files.ignore_folder(self.cache.folder)
        for name in layout.FOLDERS.values():
            folder = self.folder / name
            ignore = folder / ".gitignore"
            # Only a folder's start: someone who deleted the file later meant it.
            if not self.track and not (folder.is_dir() and any(folder.glob("[!.]*"))):
                files.ignore_folder(folder)
            elif self.track and ignore.is_file() and ignore.read_bytes() == files.IGNORE_ALL:
                ignore.unlink(missing_ok=True)
            folder.mkdir(exist_ok=True)

    def _sweep(self) -> None:
        """Clears away the half-written records of runs that were killed."""
        for name in layout.FOLDERS.values():
            for draft in (self.folder / name).glob(f"{files.UNFINISHED}*"):
                shutil.rmtree(draft, ignore_errors=True)

    def _addressed(self, record: R) -> R:
        entries = self.entries(record.kind)
        before = next((e.id for e in reversed(entries) if e.date <= record.date), "")
        sequence = max((entry.sequence for entry in entries), default=0) + 1
        taken = set(self.ids(record.kind))
        digest = record.digest()
        while True:
            mark = hashlib.sha256(f"{digest}{before}".encode()).hexdigest()[:6]
            report_id = "-".join(filter(None, [str(record.date), record.label(), mark]))
            if report_id not in taken:
                return record.model_copy(update={"id": report_id, "sequence": sequence})
            before += report_id  # A damaged record keeps its address.

    def _read(self, kind: Kind, report_id: str) -> Record:
        if (record := self._newest_loaded.get(kind)) and record.id == report_id:
            return record
        name = layout.record_path(kind, report_id)
        try:
            record = from_json((self.folder / name).read_bytes(), kind, name)
        except OSError as error:
            raise InputError(f"the record cannot be read: {error.strerror}", path=name) from None
        if record.id != report_id:
            raise InputError("the record is damaged: its id is not its folder's name", path=name)
        self._newest_loaded[kind] = record
        return record

    def _entry(self, kind: Kind, report_id: str) -> Entry | InputError:
        name = f"entries/{kind}-{report_id}"
        mark = file_mark(self.folder / layout.record_path(kind, report_id))
        if (known := self._known.get(name)) and known[0] == mark:
            return known[1]
        entry: Entry | InputError
        if cached := self.cache.get(name, mark):
            entry = Entry.model_validate_json(cached)
        else:
            try:
                entry = _entry_of(self._read(kind, report_id))
                self.cache.put(name, mark, entry.model_dump_json().encode())
            except InputError as fault:
                entry = fault
        self._known[name] = mark, entry
        return entry


def _entry_of(record: Record) -> Entry:
    try:
        return Entry.of(record)
    except (LookupError, TypeError, ValueError, ArithmeticError) as error:
        raise incoherent(record.kind, record.id, error) from None


def incoherent(kind: Kind, report_id: str, error: Exception) -> InputError:
    """Words the failure of a record that has the right shape, and parts that do not fit."""
    return InputError(
        f"the record is damaged: its parts do not fit ({type(error).__name__}: {error})",
        path=layout.record_path(kind, report_id),
    )
