"""The order of runs, and which follow each other."""

import heapq
from collections.abc import Iterable

from tallymark.archive.entry import Entry


def in_order_of_storing(entries: Iterable[Entry]) -> list[Entry]:
    """A run's sequence is above that of every run that its archive held, pulled ones too.

    A late run stands with the day that it speaks of.
    """
    stored = sorted(entries, key=lambda entry: (entry.sequence, entry.created, entry.id))
    late = sorted((entry for entry in stored if entry.is_late), key=lambda entry: entry.date)
    timely = (entry for entry in stored if not entry.is_late)
    return list(heapq.merge(timely, late, key=lambda entry: entry.date))


def by_branch(runs: list[Entry], line: list[Entry]) -> dict[str | None, list[Entry]]:
    """The runs that are off the line."""
    on_line = {run.id for run in line}
    branches: dict[str | None, list[Entry]] = {}
    for run in runs:
        if run.id not in on_line:
            branches.setdefault(run.branch, []).append(run)
    return branches


def neighbours(
    runs: list[Entry], line: list[Entry]
) -> dict[str, tuple[Entry | None, Entry | None]]:
    """By id, the runs before and after on the same subject: on the line, else on its branch."""
    found: dict[str, tuple[Entry | None, Entry | None]] = {}
    for group in (line, *by_branch(runs, line).values()):
        subjects: dict[str, list[Entry]] = {}
        for run in group:
            subjects.setdefault(run.series, []).append(run)
        for same in subjects.values():
            padded = [None, *same, None]
            found |= {run.id: (padded[n], padded[n + 2]) for n, run in enumerate(same)}
    return found
