"""Brings the pages of an archive up to date with its records, and touches no other file."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from jinja2 import TemplateError

from tallymark.archive.cache import file_mark
from tallymark.archive.entry import Entry
from tallymark.archive.files import write_if_changed
from tallymark.archive.order import neighbours
from tallymark.archive.store import Archive, incoherent
from tallymark.core import layout
from tallymark.core.errors import InputError
from tallymark.core.record import KINDS, Kind, Record
from tallymark.pages.assets import PLOTLY, data_script, own_assets, plotly_script
from tallymark.pages.badges import render_badges
from tallymark.pages.contents import Contents
from tallymark.pages.feed import SiteAddress, render_feed
from tallymark.pages.home.page import render_home
from tallymark.pages.indexes import render_indexes
from tallymark.pages.local_only import marked_local
from tallymark.pages.ownership import hide_from_git, home_name, marked, remove_orphans, tests_name
from tallymark.pages.report import render_report
from tallymark.pages.search import render_names
from tallymark.pages.tickets import FEW_TICKETS, read_tickets, render_tickets
from tallymark.pages.trends import render_trends
from tallymark.project.session import Session
from tallymark.render.neighbours import Neighbours
from tallymark.render.templates import render

_TRENDS = "trends/index.md"
_TICKETS = "tickets/index.md"
# The whole text of these is searched. Every plan is found by its name.
_MOST_PLANS_SEARCHED = 20

Held = Mapping[str, list[str]]
"""Why each report is local only, by its id."""

Texts = Mapping[str, str | Path]
"""What files hold, by their paths in the archive. A path stands for a file to copy."""


@dataclass(frozen=True)
class Written:
    """The archive as a site takes it. All paths are from the archive's folder."""

    files: list[str]
    menu: dict[str, str]
    """The pages that belong in a navigation, by title."""
    wide: set[str]
    """The pages that need no table of contents."""
    unsearched: set[str]
    bulk: set[str]
    """The tickets' pages, where they are too many to build one by one."""
    faults: list[InputError]


def write_session_pages(session: Session) -> Written:
    address = SiteAddress.of(session.workspace)
    session.progress("Writing pages")
    with session.archive.locked():
        local_only = {} if session.public else session.local_only()
        return write_pages(session.archive, address, session.line_shown, local_only)


def write_pages(
    archive: Archive, address: SiteAddress, line_of: Callable[[Kind], list[Entry]], local_only: Held
) -> Written:
    with archive.locked():
        made = [
            name
            for kind in KINDS
            for name in _write_reports(archive, kind, line_of(kind), local_only)
        ]
        contents = Contents.of(archive, line_of, local_only)
        home, tests = home_name(archive), tests_name(archive)
        made += _fresh(
            archive,
            "assets",
            f"{file_mark(plotly_script())} {tests}",
            lambda: {**own_assets(tests), PLOTLY: plotly_script()},
        )
        made += _fresh(
            archive,
            "indexes",
            _basis(archive, contents, address, home, tests, sorted(local_only)),
            lambda: _spanning_files(archive, contents, address, home, tests),
        )
        made += _write_tests(archive, contents, tests)
        hide_from_git(archive.folder, [home, tests])
        remove_orphans(archive.folder, set(made))
    titles = {name.capitalize(): f"{name}/index.md" for name in layout.FOLDERS.values()}
    current = [*map(contents.latest, KINDS), *contents.open_plans[:_MOST_PLANS_SEARCHED]]
    forwards = {f"{name}/latest.md" for name in layout.FOLDERS.values()}
    tickets = {name for name in made if name.startswith("tickets/")}
    old = {entry.page for entry in contents.newest_first} - {e.page for e in current if e}
    bulk = tickets - {_TICKETS} if len(tickets) > FEW_TICKETS else set()
    return Written(
        files=[*made, *(entry.file for entry in contents.newest_first)],
        menu={
            "Overview": home,
            **titles,
            "Tests": tests,
            "Trends": _TRENDS,
            "Tickets": _TICKETS,
        },
        wide={home, tests, *forwards, *tickets},
        unsearched={_TRENDS, tests, *forwards, *bulk, *old},
        bulk=bulk,
        faults=[fault for kind in KINDS for fault in contents.faults[kind]],
    )


def _write_reports(archive: Archive, kind: Kind, line: list[Entry], local_only: Held) -> list[str]:
    entries = archive.entries(kind)
    beside = neighbours(entries, line)
    made = []
    for entry in entries:
        around = Neighbours(*(run.id if run else None for run in beside[entry.id]))
        try:
            made += _write_report(archive, entry, around, local_only.get(entry.id, []))
        except (TemplateError, LookupError, TypeError, ValueError, ArithmeticError) as error:
            if entry.id in archive.stored_now:
                raise  # Nothing has had time to damage it, so the bug is ours.
            archive.skip(entry, incoherent(kind, entry.id, error))
    return made


def _write_report(
    archive: Archive, entry: Entry, around: Neighbours, held_because: list[str]
) -> list[str]:
    def texts() -> Texts:
        files = render_report(archive.load(entry, Record), around)
        if held_because:
            files[f"{entry.id}.md"] = marked_local(files[f"{entry.id}.md"], held_because)
        return {f"{layout.FOLDERS[entry.kind]}/{name}": text for name, text in files.items()}

    basis = f"{file_mark(archive.file(entry.file))} {around} {held_because}"
    return _fresh(archive, f"{entry.kind}-{entry.id}", basis, texts)


def _write_tests(archive: Archive, contents: Contents, page: str) -> list[str]:
    runs = contents.entries["reckoning"]
    is_local = any(run.id in contents.local_only for run in runs)

    def texts() -> Texts:
        if runs:
            from tallymark.pages.histories.page import render_tests  # It needs the ledger's model.

            text, data = render_tests(archive, contents)
        else:
            text, data = render("archive/tests.md.j2", runs=runs), data_script("tests", None)
        return {**marked(archive.folder, {page: text}), layout.TESTS_DATA: data}

    marks = [(run.id, file_mark(archive.path_of(run))) for run in runs]
    return _fresh(archive, "tests", repr((page, is_local, marks)), texts)


def _spanning_files(
    archive: Archive, contents: Contents, address: SiteAddress, home: str, tests: str
) -> Texts:
    # A skipped record's address may be in a ticket, so it says what happened there.
    skipped = {
        f"{str(fault.path).rpartition('/')[0]}.md": render("archive/skipped.md.j2", fault=fault)
        for kind in KINDS
        for fault in contents.faults[kind]
    }
    tickets = read_tickets(contents)
    pages = {
        home: render_home(archive, contents, tests),
        _TRENDS: render_trends(contents),
        layout.FEED: render_feed(contents, address, home),
        **render_indexes(contents),
        **render_tickets(contents, tickets),
        **render_badges(contents),
        **skipped,
    }
    return {**marked(archive.folder, pages), layout.NAMES_DATA: render_names(contents, tickets)}


def _fresh(archive: Archive, key: str, basis: str, texts: Callable[[], Texts]) -> list[str]:
    """Writes a group of files, unless they are as this basis last left them. Gives their paths."""
    marks: dict[str, str] = json.loads(archive.cache.get(f"pages/{key}", basis) or "{}")
    if marks and all(file_mark(archive.file(name)) == mark for name, mark in marks.items()):
        return list(marks)
    marks = {}
    for name, text in texts().items():
        data = text.read_bytes() if isinstance(text, Path) else text.encode()
        write_if_changed(archive.folder / name, data)
        marks[name] = file_mark(archive.folder / name)
    archive.cache.put(f"pages/{key}", basis, json.dumps(marks).encode())
    return list(marks)


def _basis(archive: Archive, contents: Contents, *more: object) -> str:
    records = [layout.record_path(kind, name) for kind in KINDS for name in archive.ids(kind)]
    marks = [file_mark(archive.file(name)) for name in [*records, layout.BUILD_NOTES]]
    lines = [entry.id for line in contents.entries.values() for entry in line]
    basis = records, marks, lines, more
    return hashlib.sha256(repr(basis).encode()).hexdigest()
