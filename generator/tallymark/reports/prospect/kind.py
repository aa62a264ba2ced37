"""The prospect as a kind of report."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tallymark.project.session import Session
from tallymark.render.neighbours import Neighbours
from tallymark.reports.kind import Collection, ReportKind

if TYPE_CHECKING:
    from tallymark.reports.prospect.model.record import Prospect


class Prospects(ReportKind["Prospect"]):
    def model(self) -> type[Prospect]:
        from tallymark.reports.prospect.model.record import Prospect

        return Prospect

    def collect(self, session: Session) -> Collection:
        from tallymark.reports.prospect.open_plans import prospect_open_plans

        return prospect_open_plans(session)

    def pages(self, record: Prospect, neighbours: Neighbours) -> dict[str, str]:
        from tallymark.reports.prospect.pages import render_files

        return render_files(record, neighbours)
