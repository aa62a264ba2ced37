"""A build's collection: reckon, prospect the open plans, reflect. One failure stops no other."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from tallymark.archive.notes import BuildNotes, Failure, write_notes
from tallymark.archive.store import Report
from tallymark.core.errors import TallymarkError, as_bug
from tallymark.core.record import Kind, series_mark
from tallymark.kinds import REPORTS
from tallymark.project.session import Session
from tallymark.reports.kind import Collection


@dataclass
class Collected:
    reports: list[Report[Any]] = field(default_factory=list)
    failed: list[tuple[Kind, TallymarkError]] = field(default_factory=list)
    tripped: bool = False
    """Whether the reckoning tripped the ratchet."""

    @property
    def failures(self) -> list[TallymarkError]:
        """Each failure once, though one cause may have stopped all three collectors."""
        return list({str(error): error for _, error in self.failed}.values())

    @contextmanager
    def catching(self, kind: Kind) -> Iterator[None]:
        try:
            yield
        except TallymarkError as error:
            self.failed.append((kind, error))
        except Exception as error:
            if os.environ.get("TALLYMARK_DEBUG"):
                raise
            self.failed.append((kind, as_bug(error)))


def collect(session: Session) -> Collected:
    """Stores what is new and writes the pages. With `collect: false` it does only the latter."""
    collected = Collected()
    # One lock over it all, so that builds at once see each other's reports and add none twice.
    with session.archive.locked():
        if session.settings.collect:
            write_notes(session.archive, _run_collectors(session, collected))
        session.write_pages()
    return collected


def _run_collectors(session: Session, collected: Collected) -> BuildNotes:
    notes = BuildNotes()
    for kind, reports in REPORTS.items():
        with collected.catching(kind):
            found = reports.collect(session)
            collected.reports += found.reports
            collected.failed += [(kind, error) for error in found.failures]
            collected.tripped |= found.tripped
            if found.looked_in:
                notes = plan_notes(found)
                session.closed_plans = _closed_plans(session, found)
    failures = [
        Failure(kind=kind, message=str(error), newest_then=_newest(session, kind))
        for kind, error in collected.failed
    ]
    return notes.model_copy(update={"failures": failures})


def plan_notes(found: Collection) -> BuildNotes:
    return BuildNotes(
        plans_looked_in=list(found.looked_in),
        plans_carried_out=dict(found.carried_out),
        plans_passed_over=dict(found.passed_over),
        plans_renamed={series: path for series, path in found.moved.items() if path},
        plans_gone=sorted(series for series, path in found.moved.items() if not path),
    )


def _closed_plans(session: Session, found: Collection) -> list[str]:
    prospected = {entry.series for entry in session.archive.entries("prospect")}
    paths = {series: found.moved.get(series, series) for series in prospected}
    return sorted(
        series_mark(s) for s, path in paths.items() if not path or path in found.carried_out
    )


def _newest(session: Session, kind: Kind) -> str | None:
    return next((entry.id for entry in reversed(session.archive.line(kind))), None)
