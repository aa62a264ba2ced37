"""What an archive holds, as the pages that span many reports see it."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import cached_property

from tallymark.archive.entry import Entry
from tallymark.archive.notes import BuildNotes, Failure, read_notes
from tallymark.archive.order import by_branch
from tallymark.archive.store import Archive
from tallymark.core.errors import InputError
from tallymark.core.record import KINDS, Kind


@dataclass(frozen=True)
class Contents:
    entries: dict[Kind, list[Entry]]
    """The line of runs that the site follows, oldest first."""
    elsewhere: dict[Kind, dict[str | None, list[Entry]]]
    """The other runs, by their branch."""
    faults: dict[Kind, list[InputError]]
    notes: BuildNotes
    local_only: Container[str] = ()
    """The ids of the reports that `publish` would hold back."""

    @classmethod
    def of(
        cls, archive: Archive, line_of: Callable[[Kind], list[Entry]], local_only: Container[str]
    ) -> "Contents":
        lines = {kind: line_of(kind) for kind in KINDS}
        return cls(
            lines,
            {kind: by_branch(archive.entries(kind), lines[kind]) for kind in KINDS},
            {kind: archive.faults(kind) for kind in KINDS},
            read_notes(archive),
            local_only,
        )

    def latest(self, kind: Kind) -> Entry | None:
        return next(reversed(self.entries[kind]), None)

    def named(self, kind: Kind, report_id: str | None) -> Entry | None:
        return next((e for e in self.newest_first if (e.kind, e.id) == (kind, report_id)), None)

    @cached_property
    def newest_first(self) -> list[Entry]:
        """Every run, on the line or off it."""
        others = (runs for branches in self.elsewhere.values() for runs in branches.values())
        everything = (entry for runs in (*self.entries.values(), *others) for entry in runs)
        return sorted(everything, key=lambda entry: entry.order, reverse=True)

    @cached_property
    def latest_of_each_plan(self) -> list[Entry]:
        """Newest first."""
        by_plan = {entry.series: entry for entry in self.entries["prospect"]}
        return sorted(by_plan.values(), key=lambda entry: entry.order, reverse=True)

    def failures(self, kind: Kind) -> list[Failure]:
        """The last build's failures that no later report has overtaken."""
        latest = self.latest(kind)
        return [
            failure
            for failure in self.notes.failures
            if failure.kind == kind
            # A prospect of one plan says nothing of another plan that could not be read.
            and (kind == "prospect" or failure.newest_then == (latest.id if latest else None))
        ]
