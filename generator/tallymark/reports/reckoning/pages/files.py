"""The two pages of a reckoning: the technical record, and one file to send to an owner."""

from tallymark.core.highlights import DENOMINATORS
from tallymark.render.neighbours import Neighbours
from tallymark.render.templates import render
from tallymark.reports.reckoning import summary
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.pages import words
from tallymark.reports.reckoning.pages.outline import Outline


def render_files(record: Reckoning, neighbours: Neighbours) -> dict[str, str]:
    values = {
        "record": record,
        "neighbours": neighbours,
        "outline": Outline(record),
        "words": words,
        "names": DENOMINATORS,
        "summary": summary,
    }
    return {
        f"{record.id}.md": render("reckoning/page.md.j2", **values),
        f"{record.id}/reckoning.html": render("reckoning/standalone.html.j2", **values),
    }
