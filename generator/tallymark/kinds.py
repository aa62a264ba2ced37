"""The kinds of report that the archive holds, in the order in which a build collects them."""

from typing import Any

from tallymark.core.record import Kind, Record
from tallymark.reports.kind import ReportKind
from tallymark.reports.prospect.kind import Prospects
from tallymark.reports.reckoning.kind import Reckonings
from tallymark.reports.reflection.kind import Reflections

REPORTS: dict[Kind, ReportKind[Any]] = {
    "reckoning": Reckonings(),
    "prospect": Prospects(),
    "reflection": Reflections(),
}


def model_of(kind: Kind) -> type[Record]:
    return REPORTS[kind].model()
