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
from tallymark.pages.caveats import caveats_of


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

    @cached_property
    def caveats(self) -> dict[str, list[str]]:
        """Why a reckoning of the line does not speak for the whole project, by its id."""
        return caveats_of(self.entries["reckoning"])

    def flags(self, entry: Entry) -> list[str]:
        """All that sets a run apart."""
        return list(dict.fromkeys([*entry.highlights.flags, *self.caveats.get(entry.id, ())]))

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

    @cached_property
    def open_plans(self) -> list[Entry]:
        """The latest prospect of each plan that is still ahead, newest first."""
        return [entry for entry in self.latest_of_each_plan if not self.closed_as(entry)]

    def closed_as(self, entry: Entry) -> str:
        """Why a prospect's plan is no longer current. Empty while it is."""
        if entry.series in self.notes.plans_gone:
            return "deleted"
        return "carried out" if self.path_of(entry) in self.notes.plans_carried_out else ""

    def path_of(self, entry: Entry) -> str:
        """Where a prospect's plan is now."""
        return self.notes.plans_renamed.get(entry.series, entry.series)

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
