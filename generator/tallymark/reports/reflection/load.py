"""Follows the archive's prospects into the commits that came after them."""

from contextlib import nullcontext

from tallymark.archive.cache import file_mark
from tallymark.archive.entry import Entry
from tallymark.archive.store import Archive
from tallymark.evidence.history import RecentHistory
from tallymark.git.recent_changes import read_recent_changes
from tallymark.project.session import Session
from tallymark.reports.reflection.model.follow_through import FollowThrough
from tallymark.reports.reflection.model.record import Scope
from tallymark.reports.reflection.sections.follow_through import follow_through, not_followed
from tallymark.reports.reflection.sections.planned import Planned
from tallymark.reports.reflection.sections.section import PARTIAL, SHALLOW, Section


def follow_prospects(session: Session, scope: Scope) -> Section[FollowThrough | None]:
    if scope.as_of:
        return not_followed(None, "the archive's prospects cannot be known for a past day")
    entries = session.archive.entries("prospect")
    if entries and scope.shallow:
        # The commit at which history is cut seems to have written every file.
        return not_followed(len(entries), SHALLOW)
    # The cache can be written only under the lock.
    with session.archive.locked() if entries and session.save else nullcontext():
        prospects = [_planned(session.archive, entry) for entry in entries]
    history: RecentHistory | None = RecentHistory([], {})
    if prospects and session.head:
        starts = [(prospect.commit, prospect.created) for prospect in prospects]
        history = read_recent_changes(session.git, session.head, starts)
    if history is None:
        return not_followed(len(entries), PARTIAL)
    return follow_through(prospects, history, session.head, session.workspace.own_output())


def _planned(archive: Archive, entry: Entry) -> Planned:
    name, basis = f"planned/{entry.id}", file_mark(archive.folder / entry.file)
    if cached := archive.cache.get(name, basis):
        return Planned.model_validate_json(cached)
    from tallymark.reports.prospect.model.record import (
        Prospect,  # A large model, and seldom needed.
    )

    planned = Planned.of(archive.load(entry, Prospect))
    archive.cache.put(name, basis, planned.model_dump_json().encode())
    return planned
