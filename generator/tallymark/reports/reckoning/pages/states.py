"""A row's class in the words that suit its kind, and the bars that count rows by those words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tallymark.reports.reckoning.model.row import Class, Row
from tallymark.reports.reckoning.pages.words import CLASSES


class State(NamedTuple):
    class_: Class
    label: str
    style: str
    """The colour and shape: those of a class, or `untied` for what nothing is known to check."""


class Segment(NamedTuple):
    """One state's part of a bar. `start` and `width` are percentages."""

    state: State
    rows: int
    start: float
    width: float


_PASS = State("verified-done", "Passed", "verified-done")
_STALE_PASS = State("verified-done", "Passed on other code", "unmeasured")

_TASKS: dict[Class, State] = {
    "verified-done": State("verified-done", "Ticked, proved", "verified-done"),
    "unmeasured": State("unmeasured", "Ticked, unproved", "untied"),
    "undecided": State("undecided", "Contradicted", "undecided"),
    "unbuilt": State("unbuilt", "Open", "unbuilt"),
    "retirable": State("retirable", "Open, proved", "retirable"),
}

# A bar reads from what is proved, through what is not known, to what is broken.
_BAR_ORDER = (
    "verified-done",
    "retirable",
    "waived",
    "unmeasured",
    "untied",
    "unjoined",
    "unnamed",
    "undecided",
    "unbuilt",
    "broken",
)


def of(row: Row) -> State:
    if row.entity == "task" and row.class_ in _TASKS:
        return _TASKS[row.class_]
    if row.untied:
        return State(row.class_, "Untied", "untied")
    if row.entity == "case" and row.class_ == "verified-done":
        return _STALE_PASS if row.stale else _PASS
    if row.class_ == "unmeasured" and row.spec:
        return State(row.class_, "Not run", row.class_)
    if row.class_ == "unmeasured" and row.no_result:
        return State(row.class_, "Vanished" if row.vanished else "No result", "untied")
    return State(row.class_, CLASSES[row.class_].plain, row.class_)


def bar(rows: Sequence[Row]) -> list[Segment]:
    counts = Counter(map(of, rows))
    ordered = sorted(counts, key=lambda state: (_BAR_ORDER.index(state.style), state.label))
    # One failure among thousands must still show.
    sizes = {state: max(counts[state], len(rows) / 70) for state in ordered}
    segments, start = [], 0.0
    for state, size in sizes.items():
        width = 100 * size / sum(sizes.values())
        segments.append(Segment(state, counts[state], round(start, 2), round(width, 2)))
        start += width
    return segments
