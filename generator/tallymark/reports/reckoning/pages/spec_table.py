"""The table of specs that opens both pages: what became of each feature's promises and ticks."""

from dataclasses import dataclass
from typing import NamedTuple

from tallymark.core.record import anchor
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.specs import Spec, Tally, tallies

_MOST_UNFOLDED = 14
_SHOWN_ABOVE_A_FOLD = 10


class Column(NamedTuple):
    field: str
    """Of a tally."""
    heading: str
    style: str
    shows_zero: bool = False


_PROMISES = (
    Column("proved", "Proved", "verified-done", shows_zero=True),
    Column("broken", "Broken", "broken"),
    Column("not_run", "Not run", "unmeasured"),
    Column("untied", "Untied", "untied"),
)
_WAIVED = Column("waived", "Set aside", "waived")
_TASKS = (
    Column("ticked", "Ticked", "ticked", shows_zero=True),
    Column("contradicted", "Contradicted", "undecided"),
    Column("open", "Open", "unbuilt"),
)


@dataclass(frozen=True)
class Line:
    spec: Spec
    tally: Tally
    unread: bool
    """One of its documents could not be read, so it may promise more than is counted."""

    @property
    def anchor(self) -> str:
        return anchor("spec", self.spec.id)

    @property
    def rows_anchor(self) -> str:
        return anchor("rows", self.spec.id)

    @property
    def note(self) -> str:
        state = "" if self.spec.state == "current" else self.spec.state
        return ", ".join(filter(None, [state, "not all read" if self.unread else ""]))


class SpecTable:
    def __init__(self, record: Reckoning) -> None:
        unread = [f"{fault.path}/" for fault in record.unreadable]
        self.lines = [
            Line(spec, tally, any(path.startswith(f"{spec.id}/") for path in unread))
            for spec, tally in tallies(record.specs, record.rows)
        ]
        self.total = Tally.of(record.rows)
        ranked = sorted(self.lines, key=_urgency)
        self.is_folded = len(ranked) > _MOST_UNFOLDED
        self.leading = ranked[:_SHOWN_ABOVE_A_FOLD] if self.is_folded else ranked
        self.promise_columns = (*_PROMISES, _WAIVED) if self.total.waived else _PROMISES
        self.task_columns = _TASKS if self.total.tasks else ()


def _urgency(line: Line) -> tuple[int, bool, int, int]:
    tally = line.tally
    return (
        -(tally.broken + tally.contradicted),
        line.spec.state == "archived",
        tally.claimed_proved - tally.claimed,
        -(tally.not_run + tally.untied + tally.open),
    )
