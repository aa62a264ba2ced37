"""The gate judges a ledger, never the project.

It works on the ledger's plain JSON and imports nothing of the rules that wrote it, so that a
mistake in them is not repeated here, and a damaged ledger gets a fault and not an exception.
"""

from typing import Any

from tallymark.reports.reckoning.gate.figures import check_figures
from tallymark.reports.reckoning.gate.ledger import Fault, Ledger
from tallymark.reports.reckoning.gate.placement import check_placement
from tallymark.reports.reckoning.gate.timetable import check_timetable

__all__ = ["Fault", "inspect"]


def inspect(fields: dict[str, Any]) -> list[Fault]:
    """The faults of exit codes 1 and 2, lowest code first."""
    ledger = Ledger(fields)
    return [*check_placement(ledger), *check_timetable(ledger), *check_figures(ledger)]
