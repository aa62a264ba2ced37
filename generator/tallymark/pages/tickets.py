"""A page for each ticket that a report names, at the address to paste into that ticket."""

from dataclasses import dataclass

from tallymark.archive.entry import Entry
from tallymark.core import layout
from tallymark.core.parts import Item
from tallymark.core.tickets import is_ticket_shaped
from tallymark.pages.contents import Contents
from tallymark.render.templates import render

# Past this, a run that only repeats the one before is left out of a ticket's history.
_MOST_LINES = 100


@dataclass(frozen=True)
class Mention:
    entry: Entry
    item: Item

    @property
    def subject(self) -> tuple[str, str, str]:
        return self.entry.kind, self.entry.series, self.item.id


@dataclass(frozen=True)
class Ticket:
    id: str
    now: list[Mention]
    """In the latest reckoning, and in the latest prospect of each plan."""
    history: list[Mention]
    """Newest first."""
    repeats_left_out: int


def render_tickets(contents: Contents) -> dict[str, str]:
    mentions: dict[str, list[Mention]] = {}
    for entry in contents.newest_first:
        for ticket, items in entry.mentions.items():
            if is_ticket_shaped(ticket):
                mentions.setdefault(ticket, []).extend(Mention(entry, item) for item in items)
    reckoning = contents.latest("reckoning")
    current = {entry.id for entry in [*contents.latest_of_each_plan, reckoning] if entry}
    tickets = [_ticket(name, mentions[name], current) for name in sorted(mentions, key=_by_number)]
    pages = {
        layout.ticket_path(t.id): render("archive/ticket.md.j2", ticket=t, reckoning=reckoning)
        for t in tickets
    }
    return pages | {"tickets/index.md": render("archive/tickets.md.j2", tickets=tickets)}


def _ticket(name: str, mentions: list[Mention], current: set[str]) -> Ticket:
    history = mentions if len(mentions) <= _MOST_LINES else _without_repeats(mentions)
    now = [mention for mention in mentions if mention.entry.id in current]
    return Ticket(name, now, history, len(mentions) - len(history))


def _without_repeats(mentions: list[Mention]) -> list[Mention]:
    """Each change of state, and the two latest runs."""
    latest = list(dict.fromkeys(mention.entry.id for mention in mentions))[:2]
    states: dict[tuple[str, str, str], str] = {}
    kept = []
    for mention in reversed(mentions):
        if states.get(mention.subject) != mention.item.state or mention.entry.id in latest:
            kept.append(mention)
        states[mention.subject] = mention.item.state
    return kept[::-1]


def _by_number(ticket: str) -> tuple[str, int]:
    prefix, _, number = ticket.partition("-")
    return prefix, int(number)
