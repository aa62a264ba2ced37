"""Tells the cases that are no tests: a runner's way to report a fault of a suite or of the run.

Such a case goes when the fault is mended, and no evidence goes with it.
"""

import re

from tallymark.reports.reckoning.model.row import Row

_OF_A_SUITE = re.compile(
    r'"(?:before|after) (?:all|each)" hook|Test suite failed to run'
    r"|^(?:initializationError|executionError|classMethod|TestMain)$"
)
_OF_THE_RUN = re.compile(
    r"pytest(?:\.py)?::internal$|vitest unhandled errors::|Uncaught error outside"
)


def stands_for_suite(row: Row) -> bool:
    return row.whole_suite or _OF_A_SUITE.search(row.title) is not None


def stands_for_run(row: Row) -> bool:
    is_cut_short = row.whole_suite and row.result in ("inconclusive", "open")
    return is_cut_short or _OF_THE_RUN.search(row.id) is not None
