"""An archive with previews laid over it. It reads the stored one, and writes only to scratch."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from tallymark.archive.cache import Cache
from tallymark.archive.files import write_if_changed
from tallymark.archive.formats import to_json
from tallymark.archive.record_files import RecordFiles
from tallymark.archive.store import Archive
from tallymark.core import layout
from tallymark.core.record import Kind, Record

Preview = tuple[Kind, str]
"""The kind and id of a report that is shown and not stored."""


def write_preview(scratch: Path, record: Record) -> Preview:
    write_if_changed(scratch / layout.record_path(record.kind, record.id), to_json(record).encode())
    return record.kind, record.id


class Overlay(Archive):
    """Only the pages that differ from the stored archive's are rendered again."""

    def __init__(self, stored: Archive, scratch: Path, previews: Collection[Preview]) -> None:
        super().__init__(stored._model_of, scratch, line_of=stored._line_of)
        self.files = _Files(stored.files, scratch, previews)
        self.cache = _Cache(stored.cache, scratch / layout.CACHE)
        self._stored = stored

    def file(self, name: str) -> Path:
        return own if (own := self.folder / name).exists() else self._stored.file(name)


class _Files(RecordFiles):
    def __init__(self, stored: RecordFiles, scratch: Path, previews: Collection[Preview]) -> None:
        super().__init__(scratch, stored.store, track=False)
        self._stored, self._previews = stored, previews

    def ids(self, kind: Kind) -> list[str]:
        return sorted({*self._stored.ids(kind), *(name for k, name in self._previews if k == kind)})

    def path(self, kind: Kind, report_id: str) -> Path:
        if (kind, report_id) in self._previews:
            return self.folder / layout.record_path(kind, report_id)
        return self._stored.path(kind, report_id)

    def out_of_step(self, kind: Kind) -> list[str]:
        return []

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The scratch folder is one server's own."""
        yield


class _Cache(Cache):
    def __init__(self, stored: Cache, folder: Path) -> None:
        super().__init__(folder, writable=False)
        self._stored = stored

    def get(self, name: str, basis: str) -> bytes | None:
        own = super().get(name, basis)
        return self._stored.get(name, basis) if own is None else own
