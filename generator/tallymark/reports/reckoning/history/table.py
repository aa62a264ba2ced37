"""The state of every row in every stored reckoning, kept so that no ledger is parsed twice."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from tallymark.archive.cache import file_mark
from tallymark.archive.entry import Entry
from tallymark.archive.store import Archive
from tallymark.evidence.cases import Status
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import Class

_CACHED_AS = "history/rows"


class State(NamedTuple):
    class_: Class
    status: Status | None
    """None for a row that is no case."""


class Stretch(NamedTuple):
    """Runs in a row that agree on a state."""

    state: State | None
    """None where the runs have no such row."""
    runs: range
    """Their places among the runs that were asked for."""


class _Table(BaseModel):
    """A column for each run and a byte for each row: 0 for none, else 1 + its place in `states`.

    Columns stand in no order, so one table serves every branch.
    """

    model_config = ConfigDict(defer_build=True)

    rows: list[str] = Field(default_factory=list)
    states: list[State] = Field(default_factory=list)
    columns: dict[str, tuple[str, str]] = Field(default_factory=dict)
    """By the run's id: the mark of its file, and the packed column."""

    def add(self, ledger: Reckoning, mark: str) -> None:
        now = {row.id: (row.class_, row.status) for row in ledger.rows}
        self.rows += sorted(now.keys() - self.rows)
        self.states += [State(*s) for s in dict.fromkeys(now.values()) if s not in self.states]
        codes: dict[object, int] = {state: n for n, state in enumerate([None, *self.states])}
        column = bytes(codes[now.get(row)] for row in self.rows)
        self.columns[ledger.id] = mark, b64encode(zlib.compress(column)).decode()

    def column(self, run: Entry) -> bytes:
        return zlib.decompress(b64decode(self.columns[run.id][1])).ljust(len(self.rows), b"\0")


def read_history(archive: Archive, runs: Sequence[Entry]) -> dict[str, tuple[Stretch, ...]]:
    """By id, the stretches of each row that one of the runs has. Equal histories are one object."""
    table = _table_with(archive, runs)
    cells, height = b"".join(map(table.column, runs)), len(table.rows)
    patterns = {row: cells[n::height] for n, row in enumerate(table.rows)}
    states = [None, *table.states]
    shared = {each: _stretches(each, states) for each in set(patterns.values()) if any(each)}
    return {row: shared[pattern] for row, pattern in patterns.items() if pattern in shared}


def _table_with(archive: Archive, runs: Iterable[Entry]) -> _Table:
    cached = archive.cache.get(_CACHED_AS, "")
    table = _Table.model_validate_json(cached) if cached else _Table()
    before = dict(table.columns)
    for run in runs:
        mark = file_mark(archive.path_of(run))
        if table.columns.get(run.id, ("",))[0] != mark:
            table.add(archive.load(run, Reckoning), mark)
    if table.columns != before:
        archive.cache.put(_CACHED_AS, "", table.model_dump_json().encode())
    return table


def _stretches(pattern: bytes, states: Sequence[State | None]) -> tuple[Stretch, ...]:
    found, start = [], 0
    for code, same in groupby(pattern):
        end = start + len(bytes(same))
        found.append(Stretch(states[code], range(start, end)))
        start = end
    return tuple(found)
