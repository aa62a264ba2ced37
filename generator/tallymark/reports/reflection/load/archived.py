"""The little that a reflection needs of the archive's other reports. It is kept in the cache."""

import json
from collections import Counter
from collections.abc import Callable

from tallymark.archive.cache import file_mark
from tallymark.archive.entry import Entry
from tallymark.archive.store import Archive
from tallymark.evidence.history import RecentHistory
from tallymark.git.recent_changes import read_recent_changes
from tallymark.project.session import Session
from tallymark.reports.reflection.sections.evidence import Prospects, Verdicts
from tallymark.reports.reflection.sections.follow_through.planned import Planned


def read_prospects(session: Session) -> Prospects:
    """With the commits that came after them."""
    archive = session.archive
    planned = [
        Planned.model_validate_json(_cached(archive, f"planned/{entry.id}", entry, _planned))
        for entry in archive.entries("prospect")
    ]
    history = RecentHistory([], {})
    if planned and session.head:
        starts = [(prospect.commit, prospect.created) for prospect in planned]
        history = read_recent_changes(session.git, session.head, starts)
    return Prospects(planned, history, session.workspace.own_output())


def read_verdicts(archive: Archive) -> Verdicts | None:
    """Of the last reckoning that leads up to the checkout."""
    for entry in archive.line("reckoning")[-1:]:
        by_file = json.loads(_cached(archive, "verdicts", entry, _cases_by_file))
        return Verdicts(entry.id, {file: (a, b) for file, (a, b) in by_file.items()})
    return None


def _cached(
    archive: Archive, name: str, entry: Entry, extract: Callable[[Archive, Entry], str]
) -> bytes:
    basis = file_mark(archive.path_of(entry))
    if not (value := archive.cache.get(name, basis)):
        value = extract(archive, entry).encode()
        archive.cache.put(name, basis, value)
    return value


# Each of these two models is large, and is seldom needed.
def _planned(archive: Archive, entry: Entry) -> str:
    from tallymark.reports.prospect.model.record import Prospect

    return Planned.of(archive.load(entry, Prospect)).model_dump_json()


def _cases_by_file(archive: Archive, entry: Entry) -> str:
    from tallymark.reports.reckoning.model.record import Reckoning

    ledger = archive.load(entry, Reckoning)
    # With no results, or results of other code, nothing is known of these tests in particular.
    rows = ledger.rows if ledger.has_evidence and not ledger.stale else ()
    cases = [row for row in rows if row.entity == "case"]
    every = Counter(row.path or row.suite for row in cases)
    unmeasured = Counter(r.path or r.suite for r in cases if r.class_ == "unmeasured")
    return json.dumps({file: (count, unmeasured[file]) for file, count in every.items()})
