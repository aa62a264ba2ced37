"""The pages of a reckoning: the technical record, and one file to send to an owner."""

from markupsafe import Markup

from tallymark.core.highlights import DENOMINATORS
from tallymark.render.neighbours import Neighbours
from tallymark.render.templates import THEME, render
from tallymark.reports.reckoning import summary
from tallymark.reports.reckoning.model.ledger import MOST_PASSES_LISTED
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.pages import states, words
from tallymark.reports.reckoning.pages.listing import Listing, by_suite
from tallymark.reports.reckoning.pages.notices import fault_lines, notices_of
from tallymark.reports.reckoning.pages.opening import opening_of
from tallymark.reports.reckoning.pages.outline import Outline
from tallymark.reports.reckoning.pages.spec_table import SpecTable

# `reckoning.html` with the routine rows too. It is made only where the Markdown page lacks them.
_FULL = "reckoning-full.html"

# These keep a page to a few hundred kilobytes. A row of the standalone page is the lighter.
_MOST_ROUTINE_ROWS = 400
_MOST_ROUTINE_ROWS_STANDALONE = 800
_MOST_PASSES_STANDALONE = 1000


def render_files(record: Reckoning, neighbours: Neighbours) -> dict[str, str]:
    specs = SpecTable(record)
    values = {
        "record": record,
        "neighbours": neighbours,
        "notices": notices_of(record),
        "opening": opening_of(record, specs.total),
        "outline": Outline(record),
        "specs": specs,
        "states": states,
        "summary": summary,
        "words": words,
        "names": DENOMINATORS,
        "by_suite": by_suite,
        "fault_lines": fault_lines,
        "full_page": _FULL,
        "row_script": Markup((THEME / "scripts" / "1-rows.js").read_text("utf-8")),
    }

    def standalone(most_routine: int) -> str:
        listing = Listing(record, _MOST_PASSES_STANDALONE, most_routine)
        return render("reckoning/standalone.html.j2", listing=listing, **values)

    listing = Listing(record, MOST_PASSES_LISTED, _MOST_ROUTINE_ROWS, f"{record.id}/{_FULL}")
    files = {
        f"{record.id}.md": render("reckoning/page.md.j2", listing=listing, **values),
        f"{record.id}/reckoning.html": standalone(_MOST_ROUTINE_ROWS_STANDALONE),
    }
    if listing.left_out:
        files[f"{record.id}/{_FULL}"] = standalone(len(record.rows))
    return files
