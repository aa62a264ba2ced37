"""Each kind's index and `latest` address."""

from itertools import groupby

from tallymark.archive.entry import Entry
from tallymark.core import layout
from tallymark.pages.contents import Contents
from tallymark.render.templates import render

# Not from the locale, so that equal records give equal pages.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


def render_indexes(contents: Contents) -> dict[str, str]:
    pages = {}
    for kind, folder in layout.FOLDERS.items():
        years = _by_year_and_month(contents.entries[kind])
        pages[f"{folder}/index.md"] = render(
            "archive/index.md.j2", contents=contents, kind=kind, years=years
        )
        latest = next(iter(contents.open_plans), None) if kind == "prospect" else None
        latest = latest or contents.latest(kind)
        pages[f"{folder}/latest.md"] = render("archive/latest.md.j2", kind=kind, entry=latest)
    return pages


def _by_year_and_month(entries: list[Entry]) -> dict[str, dict[str, list[Entry]]]:
    years: dict[str, dict[str, list[Entry]]] = {}
    for (year, month), runs in groupby(reversed(entries), lambda e: (e.date.year, e.date.month)):
        months = years.setdefault(str(year), {})
        months.setdefault(f"{_MONTHS[month - 1]} {year}", []).extend(runs)
    return years
