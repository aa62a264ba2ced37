"""The names of things inside an archive. They are addresses, so they never change."""

import re

from tallymark.core.record import KINDS, Kind

OWN_FOLDER = ".tallymark"
STORE = "tallymark"  # In git's common directory.
CACHE = ".cache"
FEED = "feed.xml"
BUILD_NOTES = ".last-build.json"
FORGOTTEN = ".forgotten"
SITE_MANIFEST = ".tallymark-built"  # In a site's folder: the files of its last build, a line each.
ASSETS = "assets/tallymark"
TESTS = "tests/index.md"
TESTS_DATA = f"{ASSETS}/tests.js"
NAMES_DATA = f"{ASSETS}/names.js"
TESTS_ASIDE = "test-history/index.md"  # Where a site has a page of its own at that address.

REPORT_ID = re.compile(r"\d{4}-\d\d-\d\d-(?:[a-z0-9-]+-)?[0-9a-f]{6}")
FOLDERS: dict[Kind, str] = {kind: f"{kind}s" for kind in KINDS}

# Folders that hold nothing but what can be made again from the records.
DERIVED_FOLDERS = ("trends", "tickets", "test-history", "badges", ASSETS, CACHE)
RESERVED = (*FOLDERS.values(), *DERIVED_FOLDERS, FEED, BUILD_NOTES, FORGOTTEN)
GENERATED = (*RESERVED, TESTS)


def record_name(kind: Kind) -> str:
    return "ledger.json" if kind == "reckoning" else "record.json"


def record_path(kind: Kind, report_id: str) -> str:
    return f"{FOLDERS[kind]}/{report_id}/{record_name(kind)}"


def kind_and_id(path: str) -> tuple[Kind, str] | None:
    """None for any file that is not a record in its place."""
    report_id = path.partition("/")[2].partition("/")[0]
    for kind in KINDS:
        if REPORT_ID.fullmatch(report_id) and path == record_path(kind, report_id):
            return kind, report_id
    return None


def page_path(kind: Kind, report_id: str) -> str:
    return f"{FOLDERS[kind]}/{report_id}.md"


def ticket_path(ticket: str) -> str:
    return f"tickets/{ticket}.md"
