"""Follows plans through the archive, so that one that is renamed stays the same plan."""

from collections.abc import Collection
from functools import cached_property

from tallymark.archive.entry import Entry
from tallymark.core.paths import expanded
from tallymark.evidence.plan import Plan
from tallymark.project.session import Session
from tallymark.reports.prospect.decide.judge import text_digest
from tallymark.reports.prospect.model.record import Prospect
from tallymark.reports.prospect.phrases import clipped


class PlanSeries:
    """A series is named for the path that its plan first had. The archive is listed once."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._latest = {entry.series: entry for entry in session.archive.line("prospect")}
        self._renamed: dict[str, str] = {}

    def last_of(self, path: str, plan: Plan) -> Entry | None:
        return self._latest.get(self.first_path(path, plan) or path)

    def first_path(self, path: str, plan: Plan) -> str | None:
        """None unless the plan has been prospected under another name."""
        if path not in self._latest and path not in self._renamed:
            taken = set(self._renamed.values())
            for series, record in self._moved.items():
                is_gone = series not in taken and not self._exists(record.source.path or "")
                if record.source.path == path or (is_gone and _is_the_same(record, plan)):
                    self._renamed[path] = series
                    break
        return self._renamed.get(path)

    def paths_now(self, closed: Collection[str]) -> dict[str, str | None]:
        """For each series whose first path is gone: where its plan is, or None if deleted.

        `closed` plans, such as those in a folder `completed`, are not read, and go by name.
        """
        renamed = {series: path for path, series in self._renamed.items()}
        paths = {s: renamed.get(s) or r.source.path or "" for s, r in self._moved.items()}
        return {
            series: path if self._exists(path) else _namesake(path, closed)
            for series, path in paths.items()
        }

    @cached_property
    def _moved(self) -> dict[str, Prospect]:
        """The last prospect of each file that is no longer where its series began."""
        entries = (entry for series, entry in self._latest.items() if not self._exists(series))
        records = {entry.series: self._session.archive.load(entry, Prospect) for entry in entries}
        return {series: record for series, record in records.items() if record.source.path}

    def _exists(self, path: str) -> bool:
        if path in self._files or self._session.tree.commit:
            return path in self._files
        try:  # An ignored plan, or one outside the repository.
            return (self._session.workspace.root / expanded(path)).is_file()
        except OSError:  # The series of a piped plan is its goal, which may be no possible name.
            return False

    @cached_property
    def _files(self) -> frozenset[str]:
        return frozenset(self._session.tree.files)


def _is_the_same(record: Prospect, plan: Plan) -> bool:
    """It has the same text, or most of the same steps."""
    if record.source.digest == text_digest(plan):
        return True
    then, now = {s.title for s in record.steps}, {clipped(s.title, 200) for s in plan.steps}
    return 2 * len(then & now) > max(len(then), len(now), 2)


def _namesake(path: str, others: Collection[str]) -> str | None:
    """A `tasks.md` or `plan.md` goes by its folder. Archiving may put a date before the name."""
    parts = path.split("/")
    name = "/".join(parts[-2:] if parts[-1] in ("tasks.md", "plan.md") else parts[-1:])
    return next((other for other in others if other.endswith((f"/{name}", f"-{name}"))), None)
