"""The archive: a project's records, which are added and never changed."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from tallymark.archive.cache import Cache, file_mark
from tallymark.archive.entry import Entry
from tallymark.archive.formats import read_record, to_json
from tallymark.archive.order import in_order_of_storing
from tallymark.archive.record_files import RecordFiles
from tallymark.archive.synchronise import synchronise
from tallymark.core import layout
from tallymark.core.errors import InputError, UsageError
from tallymark.core.layout import REPORT_ID
from tallymark.core.record import Kind, Record
from tallymark.core.redaction.scrubber import Scrubber

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Report(Generic[R]):
    """A record with its id, and where its page is."""

    record: R
    page: Path | None
    """None when nothing was saved."""
    is_new: bool
    """False when the archive already held these findings, or nothing was saved."""


@dataclass(frozen=True)
class _Listing:
    entries: list[Entry]
    faults: dict[str, InputError]
    taken: set[str]
    """The ids that a new record cannot have. A damaged or forgotten one keeps its address."""


class Archive:
    """Reading writes nothing, not even a cache, except inside `locked()`.

    With a `store`, the records are kept there, and `folder` holds copies beside their pages.
    `is_ours` tells by a project's name whether records found only in the folder belong there.
    `line_of` picks from runs those that lead up to the checkout, and orders them.
    """

    def __init__(
        self,
        model_of: Callable[[Kind], type[Record]],
        folder: Path,
        store: Path | None = None,
        *,
        track: bool = False,
        is_ours: Callable[[str], bool] = lambda _: True,
        line_of: Callable[[list[Entry]], list[Entry]] = list,
    ) -> None:
        self.folder = folder
        self.files = RecordFiles(folder, store or folder, track=track)
        self.cache = Cache(folder / layout.CACHE, writable=False)
        self.stored_now: set[str] = set()
        self.hidden: set[str] = set()
        """The ids of records that are left out of every listing, and stay stored."""
        self._model_of = model_of
        self._line_of = line_of
        self._is_ours = is_ours
        self._known: dict[tuple[Kind, str], tuple[str, Entry | InputError]] = {}
        self._uncached: list[tuple[str, Entry]] = []
        """Entries that were read before the lock was held, each with its file's mark."""
        self._last_stored: dict[Kind, Record] = {}
        self._last_loaded: dict[Kind, Record] = {}
        # Kept only while the lock is held, since no other run can add a record then.
        self._listed: dict[Kind, _Listing] = {}

    def ids(self, kind: Kind) -> list[str]:
        """The id of every stored record of a kind, sound or not, sorted by name."""
        return [each for each in self.files.ids(kind) if each not in self.hidden]

    def entries(self, kind: Kind) -> list[Entry]:
        """The sound records of a kind, of every branch, in the order of storing."""
        return [entry for entry in self._listing(kind).entries if entry.id not in self.hidden]

    def line(self, kind: Kind, series: str | None = None) -> list[Entry]:
        """The runs on the checkout's commit and its ancestors, the latest last."""
        return self._line_of([e for e in self.entries(kind) if series in (None, e.series)])

    def faults(self, kind: Kind) -> list[InputError]:
        """Why each of the others is skipped: it is damaged, or of a newer format."""
        return [f for each, f in self._listing(kind).faults.items() if each not in self.hidden]

    def skip(self, entry: Entry, fault: InputError) -> None:
        """Counts a record as damaged from here on, when that showed only in its use."""
        self._known[entry.kind, entry.id] = file_mark(self.path_of(entry)), fault
        self._listed.pop(entry.kind, None)

    def file(self, name: str) -> Path:
        """A file of the archive, to read."""
        return self.folder / name

    def path_of(self, entry: Entry) -> Path:
        """A record's file. Inside `locked()`, `folder / entry.file` is there too."""
        return self.files.path(entry.kind, entry.id)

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
        for entry in reversed([*self.entries(kind), *self.line(kind)]):
            if wanted in ("latest", entry.id, str(entry.date), entry.id.rpartition("-")[2]):
                return entry
        raise UsageError(
            f"the archive has no {kind} `{name}`",
            remedy=f"Its ids are the names in {self.folder / layout.FOLDERS[kind]}.",
        )

    def preview(self, record: R) -> Report[R]:
        """The record with the id that it would be stored under."""
        record = type(record).model_validate_json(Scrubber().json(to_json(record)))
        return Report(self._addressed(record, record.digest()), None, is_new=False)

    def store(self, record: R, *, in_a_build: bool = False) -> Report[R]:
        """Adds the record, unless it only repeats the latest on its subject."""
        digest = cache(record.digest)  # It writes the whole record out.
        with self.locked():
            if repeated := self._repeated_by(record, digest, in_a_build):
                page = self.folder / layout.page_path(repeated.kind, repeated.id)
                return Report(repeated, page, is_new=False)
            record = self._addressed(record, digest(in_a_build=False))
            text = to_json(record)
            # Readers scrub what they read. This catches what they missed, which changes the id.
            if (clean := Scrubber().json(text)) != text:
                return self.store(type(record).model_validate_json(clean), in_a_build=in_a_build)
            self._last_stored[record.kind] = record
            listing = self._listing(record.kind)
            self.add(record.kind, record.id, text.encode())
            # It is the last stored, so a build of many plans need not list the archive for each.
            if (
                isinstance(entry := self._entry(record.kind, record.id), Entry)
                and not entry.is_late
            ):
                listing.entries.append(entry)
                listing.taken.add(entry.id)
                self._listed[record.kind] = listing
            self.stored_now.add(record.id)
            return Report(record, self.folder / layout.page_path(record.kind, record.id), True)

    def add(self, kind: Kind, report_id: str, data: bytes) -> bool:
        """Takes in a record as it was stored elsewhere. False where it is here, or forgotten."""
        if not REPORT_ID.fullmatch(report_id):
            raise InputError(f"`{report_id}` is no report id")
        with self.locked():
            if self.files.path(kind, report_id).exists() or report_id in self.files.forgotten():
                return False
            self.files.add(kind, report_id, data)
            self._listed.pop(kind, None)
            return True

    def forget(self, report_id: str) -> None:
        """Removes a record for good. Other worktrees drop their copies when they next run."""
        with self.locked():
            self.files.forget(report_id)
            self._listed.clear()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other runs out, and brings the folder and the store in step. It may be nested."""
        if self.cache.writable:
            yield
            return
        with self.files.locked():
            self.cache.writable = True
            try:
                synchronise(self.files, self._model_of, self._is_ours)
                self._cache_entries()
                yield
            finally:
                self.cache.writable = False
                self._listed.clear()

    def _repeated_by(self, record: R, digest: Callable[..., str], in_a_build: bool) -> R | None:
        """The latest run on the subject, if it is of that day and branch and has those findings."""
        runs = self.line(record.kind, record.series())
        if record.date != record.created.date():
            runs = [run for run in runs if run.date == record.date]
        # Worktrees at one commit take turns, so equal runs of other branches may lie in between.
        for run in reversed(runs):
            if run.date != record.date:
                break
            earlier = self.load(run, type(record))
            if earlier.digest(in_a_build=in_a_build) != digest(in_a_build=in_a_build):
                break
            if run.branch == record.branch:
                return earlier
        return None

    def _listing(self, kind: Kind) -> _Listing:
        if kind in self._listed:
            return self._listed[kind]
        found = {report_id: self._entry(kind, report_id) for report_id in self.files.ids(kind)}
        listing = _Listing(
            in_order_of_storing(e for e in found.values() if isinstance(e, Entry)),
            {each: fault for each, fault in found.items() if isinstance(fault, InputError)},
            {*found, *self.files.forgotten()},
        )
        if self.cache.writable:
            self._listed[kind] = listing
        return listing

    def _addressed(self, record: R, digest: str) -> R:
        entries = self.entries(record.kind)
        before = next((e.id for e in reversed(entries) if e.date <= record.date), "")
        listing = self._listing(record.kind)
        sequence = max((entry.sequence for entry in listing.entries), default=0) + 1
        while True:
            mark = hashlib.sha256(f"{digest}{before}".encode()).hexdigest()[:6]
            report_id = "-".join(filter(None, [str(record.date), record.label(), mark]))
            if report_id not in listing.taken:
                return record.model_copy(update={"id": report_id, "sequence": sequence})
            before += report_id

    def _read(self, kind: Kind, report_id: str) -> Record:
        for record in self._last_stored.get(kind), self._last_loaded.get(kind):
            if record and record.id == report_id:
                return record
        name = layout.record_path(kind, report_id)
        found = read_record(self.files.path(kind, report_id), self._model_of(kind), name)
        if isinstance(found, InputError):
            raise found
        self._last_loaded[kind] = found
        return found

    def _entry(self, kind: Kind, report_id: str) -> Entry | InputError:
        mark = file_mark(self.files.path(kind, report_id))
        if (known := self._known.get((kind, report_id))) and known[0] == mark:
            return known[1]
        entry: Entry | InputError
        if cached := self.cache.get(_cached_as(kind, report_id), mark):
            entry = Entry.model_validate_json(cached)
        else:
            try:
                entry = _entry_of(self._read(kind, report_id))
                self._uncached.append((mark, entry))
                self._cache_entries()
            except InputError as fault:
                entry = fault
        self._known[kind, report_id] = mark, entry
        return entry

    def _cache_entries(self) -> None:
        while self.cache.writable and self._uncached:
            mark, entry = self._uncached.pop()
            self.cache.put(_cached_as(entry.kind, entry.id), mark, entry.model_dump_json().encode())


def _cached_as(kind: Kind, report_id: str) -> str:
    return f"entries/{kind}-{report_id}"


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
