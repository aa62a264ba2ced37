"""What changed between two stored runs of one kind."""

from collections.abc import Callable
from typing import NamedTuple

from tallymark.archive.entry import Entry
from tallymark.archive.order import neighbours
from tallymark.archive.store import Archive
from tallymark.core.errors import UsageError
from tallymark.core.parts import Part
from tallymark.core.record import Kind, Record


class Run(Part):
    id: str
    tool_version: str


class CountChange(Part):
    was: int | None
    now: int | None


class ItemChange(Part):
    id: str
    title: str
    was: str | None
    """Null for what is new."""
    now: str | None
    """Null for what is gone."""


class Compared(NamedTuple):
    changes: dict[str, list[ItemChange]]
    not_read: int = 0


class Difference(Part):
    kind: Kind
    before: Run
    after: Run
    tool_changed: bool
    """If so, a change may be Tallymark's and not the project's."""
    counts: dict[str, CountChange]
    changes: dict[str, list[ItemChange]]
    """For reckonings, the groups of a ledger's `changes`. Else `new`, `changed` and `gone`."""
    not_read: int = 0
    """How many earlier rows came from inputs that the later reckoning lacks."""


def diff(
    archive: Archive,
    kind: Kind,
    first: str | None,
    second: str | None,
    compare: Callable[[Record, Record], Compared],
) -> Difference:
    """Compares the runs that are named. By default: the latest, and the one before it."""
    later = archive.find(kind, second or "latest")
    earlier = archive.find(kind, first) if first else _run_before(archive, later)
    before, after = archive.load(earlier, Record), archive.load(later, Record)
    changes, not_read = compare(before, after)
    return Difference(
        kind=kind,
        before=Run(id=before.id, tool_version=before.tool_version),
        after=Run(id=after.id, tool_version=after.tool_version),
        tool_changed=before.tool_version != after.tool_version,
        counts={
            name: CountChange(was=before.counts.get(name), now=after.counts.get(name))
            for name in before.counts | after.counts
            if before.counts.get(name) != after.counts.get(name)
        },
        changes=changes,
        not_read=not_read,
    )


def _run_before(archive: Archive, later: Entry) -> Entry:
    earlier, _ = neighbours(archive.entries(later.kind), archive.line(later.kind))[later.id]
    if earlier:
        return earlier
    subject = f" of {later.series}" if later.series else ""
    raise UsageError(
        f"this history has only one {later.kind}{subject}, so there is nothing to compare",
        remedy="Name two runs, or make another first.",
    )


def compare_items(before: Record, after: Record) -> Compared:
    was, now = ({item.id: item for item in record.items()} for record in (before, after))
    groups: dict[str, list[ItemChange]] = {"new": [], "changed": [], "gone": []}
    for key, item in (was | now).items():
        old, new = (side[key].state if key in side else None for side in (was, now))
        if old != new:
            group = "new" if old is None else "gone" if new is None else "changed"
            groups[group].append(ItemChange(id=key, title=item.title, was=old, now=new))
    return Compared(groups)
