"""What the archive already holds that bears on a plan."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from tallymark.archive.entry import Entry
from tallymark.project.session import Session
from tallymark.reports.prospect.answers.given import GivenAnswers
from tallymark.reports.prospect.locate import FileIndex
from tallymark.reports.prospect.model.record import Prospect

_MOST_RELATED = 10


@dataclass(frozen=True)
class LastReckoning:
    date: dt.date
    unsound_tests: dict[str, tuple[str, str]]
    """By test file: the class and id of a row that keeps the file from counting as support."""


def last_reckoning(session: Session, index: FileIndex) -> LastReckoning | None:
    """A test file is unsound where one of its cases is broken, or none of them passed."""
    entries = session.archive.entries("reckoning")
    if not entries or not entries[-1].counts.get("cases"):
        return None
    from tallymark.reports.reckoning.model.record import Reckoning

    ledger = session.archive.load(entries[-1], Reckoning)
    rows = [row for row in ledger.rows if row.entity == "case"]
    files = {suite: index.test_file(suite) for suite in {row.suite for row in rows}}
    passing = {files[row.suite] for row in rows if row.status == "pass"}
    unsound: dict[str, tuple[str, str]] = {}
    for row in rows:
        file = files[row.suite]
        is_unsound = row.class_ == "broken" or (row.class_ == "unmeasured" and file not in passing)
        if file and is_unsound:
            unsound.setdefault(file, (row.class_, row.id))
    return LastReckoning(ledger.date, unsound)


def related_prospects(session: Session, tickets: Sequence[str]) -> list[Entry]:
    """The newest that share a ticket."""
    entries = reversed(session.archive.entries("prospect")) if tickets else ()
    return [e for e in entries if not e.mentions.keys().isdisjoint(tickets)][:_MOST_RELATED]


def with_earlier_answers(
    session: Session, said: GivenAnswers, series: str, *, from_files: bool
) -> tuple[GivenAnswers, Entry | None]:
    """A new answers file takes the place of the old one. What came from --assist is not kept.
    Also gives the prospect that they came from."""
    vias = ("terminal", "file") if from_files else ("terminal",)
    own = [entry for entry in session.archive.entries("prospect") if entry.series == series][-1:]
    for entry in own or related_prospects(session, said.plan.tickets)[:1]:
        earlier = session.archive.load(entry, Prospect)
        return said.with_earlier(earlier, vias, same_plan=bool(own)), entry
    return said, None
