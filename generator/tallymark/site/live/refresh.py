"""Decides, as inputs change, which reports are made again, and when they are stored.

A save or a test run gives a preview. Only a new commit stores, so that the archive grows with the
project's history and not with each keystroke.
"""

import time
from collections.abc import Callable
from pathlib import Path

from tallymark.collect import collect
from tallymark.core.errors import TallymarkError
from tallymark.core.record import KINDS, Kind
from tallymark.git.run import Git
from tallymark.project.workspace import Workspace
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.site.live.inputs import Snapshot, changed, is_half_written
from tallymark.site.live.previews import Previews
from tallymark.startup import open_session

# A file that stays half written for this long was left so, and is reported as it is.
_PATIENCE_SECONDS = 60


class Refresher:
    """Make it before the first collection, so that what changes during that is not missed."""

    def __init__(
        self, workspace: Workspace, scratch: Path, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.workspace = workspace
        self.previews = Previews(scratch)
        self.failures: list[TallymarkError] = []
        """Those of the last step."""
        self._clock = clock
        self._stored: set[str] = set()
        self._seen = self._handled = Snapshot.of(workspace)
        self._results_changed_at = clock()
        self._checked: dict[tuple[str, str | None], bool] = {}
        self._waiting_results: set[str] = set()
        self._due: dict[Kind, set[str]] = {}
        """The series to make again, by kind."""
        self._store_is_due = False

    def look(self) -> bool:
        """Whether there is work for `step`. Changes count once two looks in a row agree."""
        before, self._seen = self._seen, Snapshot.of(self.workspace)
        if before.results != self._seen.results:
            self._results_changed_at = self._clock()
        if before != self._seen:
            return False
        if self._seen != self._handled:
            self._note(self._handled, self._seen)
            self._handled = self._seen
        return bool(self._due or self._store_is_due)

    def step(self) -> bool:
        """Does what is due and need not wait. Says whether the site must be built again."""
        self.failures = []
        waits = self._results_are_half_written()
        if self._store_is_due and not waits:
            self._store_is_due, self._due = False, {}
            self.previews.clear()
            self.failures = collect(open_session(self.workspace, in_a_build=True)).failures
            return True
        ready = [kind for kind in self._due if not (waits and kind == "reckoning")]
        before = self.previews.state(self.workspace) if ready else None
        for kind in ready:
            self.failures += self.previews.remake(self.workspace, kind, self._due.pop(kind))
        return bool(ready) and self.previews.state(self.workspace) != before

    def note_archive(self, workspace: Workspace, stored: set[str]) -> None:
        """Previews that were made beside other records, or with other settings, do not hold."""
        if workspace != self.workspace:
            self._due |= {kind: {"", *self._handled.documents} for kind in KINDS}
        elif stored != self._stored:
            for kind, series in self.previews.series:
                self._due.setdefault(kind, set()).add(series)
            self.previews.clear()
        self.workspace, self._stored = workspace, stored

    def _note(self, before: Snapshot, now: Snapshot) -> None:
        results, documents = (
            changed(before.results, now.results),
            changed(before.documents, now.documents),
        )
        self._waiting_results |= results
        if documents:
            self._due.setdefault("prospect", set()).update(documents)
        if results or documents - self._plans_alone():
            self._due["reckoning"] = {""}
        if (before.commit, before.branch) != (now.commit, now.branch):
            self._store_is_due = self._is_new_work(before, now)
            self._due.update({kind: {"", *before.documents} for kind in KINDS})

    def _plans_alone(self) -> set[str]:
        """The plans from which the reckoning reads nothing."""
        archive = self.previews.session(self.workspace).archive
        shown = [archive.load(entry, Reckoning) for entry in archive.line("reckoning")[-1:]]
        read = {file.path for record in shown for file in record.inputs}
        return {entry.series for entry in archive.entries("prospect")} - read

    def _is_new_work(self, before: Snapshot, now: Snapshot) -> bool:
        """Not a checkout, a reset or a step of a rebase, whose states are only passed through."""
        if not (now.commit and now.branch and now.branch == before.branch):
            return False
        ancestry = ("merge-base", "--is-ancestor", before.commit or now.commit, now.commit)
        return Git(self.workspace.root).ask(*ancestry) is not None

    def _results_are_half_written(self) -> bool:
        if self._clock() - self._results_changed_at > _PATIENCE_SECONDS:
            self._waiting_results.clear()
        known, marks = self._checked, self._handled.results
        self._checked = {
            key: known[key] if key in known else is_half_written(self.workspace, key[0])
            for key in ((name, marks.get(name)) for name in self._waiting_results)
        }
        self._waiting_results = {name for (name, _), waits in self._checked.items() if waits}
        return bool(self._waiting_results)
