"""Prints what the gate found, for `reckon` and `check`."""

from collections.abc import Sequence

from tallymark.cli.output import say
from tallymark.reports.reckoning.gate import Fault

_MOST_SHOWN = 50


def show_faults(faults: Sequence[Fault]) -> int:
    """Names each fault on standard error, and gives the exit code: the lowest, or 0."""
    for fault in faults[:_MOST_SHOWN]:
        say(f"gate {fault.code}: {fault.subject} {fault.problem}", err=True, fg="red")
    if len(faults) > _MOST_SHOWN:
        say(f"… and {len(faults) - _MOST_SHOWN:,} more", err=True)
    code = min((fault.code for fault in faults), default=0)
    if code == 3:
        say(
            "The ratchet wants evidence for each: a verdict, or a waiver with a reason. If the "
            'change is meant, `tallymark reckon --accept "REASON"` writes why into the new ledger.',
            err=True,
        )
    return code
