"""Makes reports again without storing them, and shows them over the archive."""

import shutil
from collections.abc import Collection
from pathlib import Path

from tallymark.archive.notes import Failure, read_notes, write_notes
from tallymark.collect import Collected, plan_notes
from tallymark.core.errors import TallymarkError
from tallymark.core.record import Kind, Record
from tallymark.evidence.issues import Issue
from tallymark.kinds import REPORTS
from tallymark.project.session import Session
from tallymark.project.workspace import Workspace
from tallymark.site.live.overlay import Overlay, Preview, write_preview
from tallymark.startup import open_session


class Previews:
    """At most one for each series: the reckoning, the reflection, and each plan."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._shown: dict[tuple[Kind, str], tuple[Preview, str]] = {}
        """Each preview with the digest of its findings, by kind and series."""
        self._issues: dict[str, list[Issue]] = {}

    @property
    def ids(self) -> set[str]:
        return {report_id for (_, report_id), _ in self._shown.values()}

    @property
    def series(self) -> list[tuple[Kind, str]]:
        return list(self._shown)

    @property
    def differ(self) -> bool:
        """Whether there may be anything to show that the stored archive lacks."""
        return self._scratch.exists()

    def session(self, workspace: Workspace) -> Session:
        session = open_session(workspace, save=False, in_a_build=True)
        previews = {preview for preview, _ in self._shown.values()}
        session.archive = Overlay(session.archive, self._scratch, previews)
        session.tracker_issues = self._issues
        return session

    def state(self, workspace: Workspace) -> object:
        """Differs whenever the site would."""
        return self.ids, read_notes(self.session(workspace).archive)

    def clear(self) -> None:
        self._shown.clear()
        self._issues.clear()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def remake(
        self, workspace: Workspace, kind: Kind, series: Collection[str]
    ) -> list[TallymarkError]:
        """Each is compared with the stored archive, and never with an earlier preview."""
        earlier = {
            k: self._shown.pop(k) for k in list(self._shown) if k[0] == kind and k[1] in series
        }
        session, collected = self.session(workspace), Collected()
        notes = read_notes(session.archive)
        with session.archive.locked(), collected.catching(kind):
            found = REPORTS[kind].collect(session)
            collected.failed += [(kind, error) for error in found.failures]
            if found.looked_in:
                notes = plan_notes(found).model_copy(update={"failures": notes.failures})
            for record in (report.record for report in found.reports):
                key, digest = (kind, record.series()), record.digest(in_a_build=True)
                if key in earlier and earlier[key][1] == digest:
                    self._shown[key] = earlier[key]
                elif not _is_stored(session, record):
                    self._shown[key] = write_preview(self._scratch, record), digest
        archive = self.session(workspace).archive
        newest = next((entry.id for entry in reversed(archive.line(kind))), None)
        failures = [failure for failure in notes.failures if failure.kind != kind]
        failures += [
            Failure(kind=kind, message=str(e), newest_then=newest) for e in collected.failures
        ]
        write_notes(archive, notes.model_copy(update={"failures": failures}))
        return collected.failures


def _is_stored(session: Session, record: Record) -> bool:
    entries = reversed(session.archive.line(record.kind, record.series()))
    latest = next((session.archive.load(entry, Record) for entry in entries), None)
    return latest is not None and latest.digest(in_a_build=True) == record.digest(in_a_build=True)
