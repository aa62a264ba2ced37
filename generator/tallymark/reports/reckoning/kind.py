"""The reckoning as a kind of report."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tallymark.archive.diff import Compared, ItemChange
from tallymark.project.session import Session
from tallymark.render.neighbours import Neighbours
from tallymark.reports.kind import Collection, ReportKind

if TYPE_CHECKING:
    from tallymark.reports.reckoning.model.record import Reckoning


class Reckonings(ReportKind["Reckoning"]):
    def model(self) -> type[Reckoning]:
        from tallymark.reports.reckoning.model.record import Reckoning

        return Reckoning

    def collect(self, session: Session) -> Collection:
        from tallymark.reports.reckoning.run import reckon

        report = reckon(session)
        return Collection([report], tripped=report.record.tripped)

    def pages(self, record: Reckoning, neighbours: Neighbours) -> dict[str, str]:
        from tallymark.reports.reckoning.pages.files import render_files

        return render_files(record, neighbours)

    def compare(self, before: Reckoning, after: Reckoning) -> Compared:
        # The function that fills a ledger's `changes`, so that `diff` and the pages agree.
        from tallymark.reports.reckoning.compare.changes import between

        changes = between(before, after)
        groups = {
            name: [ItemChange(id=r.id, title=r.title, was=r.was, now=r.now) for r in rows]
            for name, rows in changes
            if isinstance(rows, tuple)
        }
        return Compared(groups, changes.not_read)
