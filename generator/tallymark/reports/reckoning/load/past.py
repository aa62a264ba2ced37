"""Reads what the stored runs on this line of history tell the next."""

from collections.abc import Container, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property

from tallymark.archive.entry import Entry
from tallymark.archive.store import Archive
from tallymark.git.history import is_shallow
from tallymark.git.trailers import accepting_commits
from tallymark.project.session import Session
from tallymark.reports.reckoning.compare.partial import find_missing
from tallymark.reports.reckoning.history.table import Stretch, read_history
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import Row


def find_baseline(archive: Archive, among: Container[str] | None = None) -> Reckoning | None:
    """The last sound run on this commit or an ancestor. `among` limits it to those files."""
    runs = [run for run in archive.line("reckoning") if among is None or run.file in among]
    return _load(archive, _last_sound(runs))


def baseline_at(session: Session, commit: str) -> Reckoning | None:
    """The same for another commit, less runs on uncommitted work."""
    runs = [run for run in session.archive.entries("reckoning") if not run.uncommitted]
    line = session.lineage_at(commit, None).line(runs) if runs else []
    return _load(session.archive, _last_sound(line))


class Past:
    def __init__(self, session: Session) -> None:
        self._session = session
        line = session.archive.line("reckoning")
        self.runs = [run for run in line if not run.highlights.stale]
        self.baseline = _load(session.archive, _last_sound(line))

    @cached_property
    def latest(self) -> Reckoning | None:
        """The baseline, or a later run that was held to it and is partial or tripped."""
        baseline = self.baseline
        later = [run for run in self.runs if baseline and run.highlights.baseline == baseline.id]
        return _load(self._session.archive, later[-1]) if later else baseline

    @cached_property
    def cases(self) -> dict[str, Row]:
        """As the latest run had them, so that a failure which only a partial run saw is held."""
        baseline, latest = self.baseline, self.latest
        if not (baseline and latest):
            return {}
        # What a baseline did not run was accepted, and is not missed again.
        settled = {
            row.id: replace(row, last_status=None) if row.last_status else row
            for row in baseline.rows
            if row.entity == "case" and not row.vanished
        }
        if latest is baseline:
            return settled
        # A run that an older release made, or that was compared anew, keeps no row for these.
        lacked = find_missing(baseline, latest).rows.union(it.id for it in latest.ratchet.tripped)
        cases = {row.id: row for row in latest.rows if row.entity == "case"}
        return {name: row for name, row in settled.items() if name in lacked} | cases

    @cached_property
    def standard(self) -> Reckoning | None:
        """What the ratchet holds a run to: the baseline's promises, and the latest cases."""
        if not self.baseline:
            return None
        others = (row for row in self.baseline.rows if row.entity != "case")
        return self.baseline.model_copy(update={"rows": (*others, *self.cases.values())})

    @cached_property
    def history(self) -> Mapping[str, tuple[Stretch, ...]]:
        archive = self._session.archive
        with archive.locked() if self._session.save and self.runs else nullcontext():
            return read_history(archive, self.runs) if self.runs else {}

    def trailers(self) -> list[tuple[str, str]]:
        """The commits since the baseline that accept, each with its reason."""
        git, head = self._session.git, self._session.head
        if not head or not self.baseline:
            return []
        since = self.baseline.commit and git.commit(self.baseline.commit)
        if not since:
            return accepting_commits(git, *([] if is_shallow(git) else ["-1"]), head)
        # A rebase writes a commit anew, and does not make its acceptance new.
        used = {reason for _, reason in accepting_commits(git, since, f"^{head}")}
        return [it for it in accepting_commits(git, head, f"^{since}") if it[1] not in used]


def _last_sound(line: Sequence[Entry]) -> Entry | None:
    runs = list(line)
    while runs:
        run = runs.pop()
        found = run.highlights
        if not (found.tripped or found.partial or found.stale):
            return run
        # One that lost a race to publish was stored twice, and its first form is not sound either.
        if found.baseline in (ids := [it.id for it in runs]):
            after = ids.index(found.baseline) + 1
            runs[after:] = [it for it in runs[after:] if it.commit != run.commit]
    return None


def _load(archive: Archive, run: Entry | None) -> Reckoning | None:
    return archive.load(run, Reckoning) if run else None
