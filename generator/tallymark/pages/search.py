"""The plans and tickets that the search box finds by name. Rows are in the tests' data."""

from collections.abc import Sequence

from tallymark.core import layout
from tallymark.pages.assets import data_script
from tallymark.pages.contents import Contents
from tallymark.pages.tickets import Ticket


def render_names(contents: Contents, tickets: Sequence[Ticket]) -> str:
    """Each name is a kind, a title, more words to find it by, how it stands, and its page."""
    followed = {entry.series: entry for entry in contents.latest_of_each_plan}
    elsewhere = {
        entry.series: entry
        for runs in contents.elsewhere["prospect"].values()
        for entry in runs
        if entry.series not in followed
    }
    states = {
        **{name: contents.closed_as(e) or e.highlights.verdict for name, e in followed.items()},
        **dict.fromkeys(elsewhere, "on another branch"),
    }
    plans = [
        ["Plan", entry.heading, contents.path_of(entry), states[name], entry.page]
        for name, entry in (followed | elsewhere).items()
    ]
    named = [["Ticket", t.id, t.title, "", layout.ticket_path(t.id)] for t in tickets]
    return data_script("names", [*plans, *named])
