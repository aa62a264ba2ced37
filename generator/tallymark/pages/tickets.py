"""A page for each ticket that a report names, at the address to paste into that ticket."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tallymark.archive.entry import Entry
from tallymark.core import layout
from tallymark.core.parts import Item
from tallymark.core.tickets import is_ticket_shaped
from tallymark.pages.contents import Contents
from tallymark.render.templates import render

# Past this many, their pages are built in bulk, and only their names are searched.
FEW_TICKETS = 100

_WENT_AWAY = "went away"
_MOST_CHANGES = 200
_MOST_IN_THE_INDEX = 500


class Mention(NamedTuple):
    entry: Entry
    item: Item


class Change(NamedTuple):
    entry: Entry
    item: Item
    was: str | None
    """None where it is named for the first time."""


@dataclass
class Ticket:
    id: str
    now: list[Mention] = field(default_factory=list)
    """In the latest reckoning, and in the latest prospect of each open plan."""
    closed_plans: list[Entry] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    """Newest first."""
    elsewhere: list[Mention] = field(default_factory=list)
    """In the last run of each other branch that names it."""

    @property
    def title(self) -> str:
        """The issue's own where a tracker gave it, else that of what names it."""
        items = [each[1] for group in (self.now, self.changes, self.elsewhere) for each in group]
        return next((item for item in items if item.id == self.id), items[0]).title

    @property
    def last_changed(self) -> Entry:
        return (self.changes or self.elsewhere)[0].entry


def read_tickets(contents: Contents) -> list[Ticket]:
    """Every ticket that any run names, so that no address is lost."""
    names = {name for run in contents.newest_first for name, _ in _mentions(run)}
    tickets = {name: Ticket(name) for name in sorted(names, key=_by_number)}
    for line in contents.entries.values():
        for runs in _by_series(line):
            for name, change in _changes(runs, contents.caveats):
                tickets[name].changes.append(change)
            latest = runs[-1]
            for name, items in _mentions(latest):
                if contents.closed_as(latest):
                    tickets[name].closed_plans.append(latest)
                else:
                    tickets[name].now += [Mention(latest, item) for item in items]
    for branches in contents.elsewhere.values():
        for runs in (each for branch in branches.values() for each in _by_series(branch)):
            last = {name: (run, items) for run in runs for name, items in _mentions(run)}
            for name, (run, items) in last.items():
                tickets[name].elsewhere += [Mention(run, item) for item in items]
    for ticket in tickets.values():
        ticket.changes.reverse()
        ticket.changes.sort(key=lambda change: change.entry.date, reverse=True)
    return list(tickets.values())


def render_tickets(contents: Contents, tickets: Sequence[Ticket]) -> dict[str, str]:
    pages = {
        layout.ticket_path(ticket.id): render(
            "archive/ticket.md.j2",
            ticket=ticket,
            contents=contents,
            most=_MOST_CHANGES,
            few=FEW_TICKETS,
        )
        for ticket in tickets
    }
    recent = sorted(tickets, key=lambda ticket: ticket.last_changed.order)[-_MOST_IN_THE_INDEX:]
    index = render(
        "archive/tickets.md.j2",
        tickets=sorted(recent, key=lambda ticket: _by_number(ticket.id)),
        count=len(tickets),
        contents=contents,
    )
    return pages | {"tickets/index.md": index}


def _mentions(run: Entry) -> Iterator[tuple[str, list[Item]]]:
    return (
        (name, items) for name, items in run.mentions.items() if items and is_ticket_shaped(name)
    )


def _by_series(runs: Sequence[Entry]) -> list[list[Entry]]:
    subjects: dict[str, list[Entry]] = {}
    for run in runs:
        subjects.setdefault(run.series, []).append(run)
    return list(subjects.values())


def _changes(runs: Sequence[Entry], incomplete: Container[str]) -> Iterator[tuple[str, Change]]:
    """By ticket. That an incomplete run lacks a row, or its verdict, is no change of the row."""
    known: dict[tuple[str, str], Item] = {}
    for run in runs:
        now = {(name, item.id): item for name, items in _mentions(run) for item in items}
        gone = {
            key: Item(id=item.id, title=item.title, state=_WENT_AWAY)
            for key, item in known.items()
            if key not in now and item.state != _WENT_AWAY
        }
        for key, item in (now | gone).items():
            was = known[key].state if key in known else None
            if was and item.state in ("unmeasured", _WENT_AWAY) and run.id in incomplete:
                continue
            if was != item.state:
                yield key[0], Change(run, item, was)
            known[key] = item


def _by_number(ticket: str) -> tuple[str, int]:
    prefix, _, number = ticket.partition("-")
    return prefix, int(number)
