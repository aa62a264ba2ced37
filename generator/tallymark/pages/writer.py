"""Brings the pages of an archive up to date with its records."""

from tallymark import layout
from tallymark.archive.files import write_if_changed
from tallymark.archive.store import Archive
from tallymark.pages.report import Neighbours, render_report
from tallymark.record import KINDS, Record


def write_pages(archive: Archive) -> None:
    with archive.locked():
        for kind in KINDS:
            for entry in archive.entries(kind):
                for name, text in render_report(archive.load(entry, Record), Neighbours()).items():
                    write_if_changed(archive.folder / layout.FOLDERS[kind] / name, text.encode())
