"""The two pages of a reckoning: the technical record, and one file to send to an owner."""

from tallymark.pages import reckoning_words as words
from tallymark.pages.contents import DENOMINATORS
from tallymark.pages.reckoning_outline import Outline
from tallymark.pages.report import Neighbours
from tallymark.pages.templates import render
from tallymark.reckoning import gist
from tallymark.reckoning.record import Reckoning


def render_files(record: Reckoning, neighbours: Neighbours) -> dict[str, str]:
    values = {
        "record": record,
        "neighbours": neighbours,
        "outline": Outline(record),
        "words": words,
        "names": DENOMINATORS,
        "gist": gist,
    }
    return {
        f"{record.id}.md": render("reckoning/page.md.j2", **values),
        f"{record.id}/reckoning.html": render("reckoning/letter.html.j2", **values),
    }
