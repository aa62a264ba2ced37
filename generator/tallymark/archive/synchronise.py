"""Brings the store and the archive folder's copies in step."""

from collections.abc import Callable

from tallymark.archive.formats import NewerFormatError, read_record
from tallymark.archive.record_files import RecordFiles
from tallymark.core import layout
from tallymark.core.errors import InputError
from tallymark.core.record import KINDS, Kind, Record


def synchronise(
    files: RecordFiles, model_of: Callable[[Kind], type[Record]], is_ours: Callable[[str], bool]
) -> None:
    """The store's file wins, unless it is absent or damaged and the folder's is sound."""
    newcomers: list[tuple[Kind, str, str]] = []
    for kind in KINDS:
        for report_id in files.out_of_step(kind):
            name = layout.record_path(kind, report_id)
            copy = read_record(files.folder / name, model_of(kind), name)
            if not (files.store / name).exists():
                newcomers += [(kind, report_id, copy.project)] if isinstance(copy, Record) else []
            elif isinstance(copy, InputError):
                files.restore(kind, report_id)
            else:
                kept = read_record(files.store / name, model_of(kind), name)
                if isinstance(kept, InputError) and not isinstance(kept, NewerFormatError):
                    files.take_in(kind, report_id)
                # A copy with the same findings may be a tracked file with other line ends.
                elif isinstance(kept, InputError) or kept.digest() != copy.digest():
                    files.restore(kind, report_id)
    if any(map(is_ours, {project for _, _, project in newcomers})):
        for kind, report_id, _ in newcomers:
            files.take_in(kind, report_id)
