"""Brings what is kept of one project up to date, and parses only the records that are new."""

import hashlib
from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeVar

from jinja2 import TemplateError
from pydantic import Field, TypeAdapter

from tallymark.archive.cache import Cache
from tallymark.archive.formats import from_json
from tallymark.archive.store import incoherent
from tallymark.core import layout
from tallymark.core.errors import InputError
from tallymark.core.parts import Part
from tallymark.core.record import Record
from tallymark.kinds import model_of
from tallymark.pages.report import render_report
from tallymark.portfolio.history import history_of
from tallymark.portfolio.model import History, Run
from tallymark.portfolio.runs import run_of
from tallymark.portfolio.sources.listing import Listing
from tallymark.render.neighbours import Neighbours

T = TypeVar("T")
Runs = dict[str, tuple[str, Run | str]]
"""By each record's path: its mark, and its run or why it has none."""


class Kept(Part):
    state: str = ""
    history: History = Field(default_factory=History)
    rendered: dict[str, tuple[str, dict[str, str]]] = Field(default_factory=dict)
    """By the path of each record that has a page: its mark, and its files' texts."""


def read_project(listing: Listing, branch: str | None, store: Cache) -> tuple[Kept, int]:
    """Also says how many records had to be parsed."""
    branch = branch or listing.default_branch
    state = hashlib.sha256(ascii((listing.state, branch)).encode()).hexdigest()
    kept = Kept.model_validate_json(store.get("kept", "") or "{}")
    if kept.state == state:
        return kept, 0
    marks = listing.marks()
    runs = _runs_json().validate_json(store.get("runs", "") or "{}")
    new = {path: mark for path, mark in marks.items() if runs.get(path, ("",))[0] != mark}
    runs = {path: runs[path] for path in marks.keys() - new.keys()}
    runs |= {path: (marks[path], run) for path, run in _parsed(listing, new, run_of)}
    held = listing.held_back([run.entry for _, run in runs.values() if isinstance(run, Run)])
    rendered = dict(kept.rendered)
    # A record may show its damage only when it is rendered. An older one then takes its place.
    while True:
        sound = [run for _, run in runs.values() if isinstance(run, Run)]
        history = history_of([run for run in sound if run.entry.id not in held], branch)
        shown = {r.entry.file: marks[r.entry.file] for r in history.reports if r.page}
        due = {path: mark for path, mark in shown.items() if rendered.get(path, ("",))[0] != mark}
        if not due:
            break
        for path, files in _parsed(listing, due, lambda r: render_report(r, Neighbours())):
            if isinstance(files, str):
                runs[path] = marks[path], files
            else:
                rendered[path] = marks[path], files
    unread = {path: why for path, (_, why) in sorted(runs.items()) if isinstance(why, str)}
    history = history.model_copy(update={"held_back": len(held), "unread": unread})
    kept = Kept(state=state, history=history, rendered={path: rendered[path] for path in shown})
    store.put("runs", "", _runs_json().dump_json(runs))
    store.put("kept", "", kept.model_dump_json().encode())
    return kept, len(new)


def _parsed(
    listing: Listing, marks: dict[str, str], use: Callable[[Record], T]
) -> Iterator[tuple[str, T | str]]:
    """What `use` makes of each record, or why it cannot be read."""
    for path, data in zip(marks, listing.read(marks), strict=True):
        named = layout.kind_and_id(path)
        assert named
        try:
            record = from_json(data, model_of(named[0]), path)
            is_in_place = (record.kind, record.id) == named
            yield path, use(record) if is_in_place else "its id is not its folder's name"
        except InputError as fault:
            yield path, fault.cause
        except (TemplateError, LookupError, TypeError, ValueError, ArithmeticError) as error:
            yield path, incoherent(*named, error).cause


@cache
def _runs_json() -> TypeAdapter[Runs]:
    return TypeAdapter(Runs)
