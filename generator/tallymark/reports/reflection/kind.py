"""The reflection as a kind of report."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tallymark.project.session import Session
from tallymark.render.neighbours import Neighbours
from tallymark.reports.kind import Collection, ReportKind

if TYPE_CHECKING:
    from tallymark.reports.reflection.model.record import Reflection


class Reflections(ReportKind["Reflection"]):
    def model(self) -> type[Reflection]:
        from tallymark.reports.reflection.model.record import Reflection

        return Reflection

    def collect(self, session: Session) -> Collection:
        from tallymark.reports.reflection.run import reflect

        return Collection([reflect(session)])

    def pages(self, record: Reflection, neighbours: Neighbours) -> dict[str, str]:
        from tallymark.reports.reflection.pages.files import render_files

        return render_files(record, neighbours)
