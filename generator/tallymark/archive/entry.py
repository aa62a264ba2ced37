"""What the indexes need to know of a record, so that old ledgers are not parsed at every build."""

import datetime as dt

from tallymark.core import layout
from tallymark.core.highlights import Highlights
from tallymark.core.parts import Item, Part
from tallymark.core.record import Kind, Provenance, Record


class Entry(Part):
    kind: Kind
    id: str
    date: dt.date
    created: dt.datetime
    sequence: int
    tool_version: str
    project: str
    commit: str | None
    branch: str | None = None
    uncommitted: bool = False
    provenance: Provenance | None = None
    counts: dict[str, int | None]
    series: str
    heading: str
    summary: list[str]
    mentions: dict[str, list[Item]]
    highlights: Highlights

    @classmethod
    def of(cls, record: Record) -> "Entry":
        envelope = {
            name: getattr(record, name) for name in cls.model_fields if name in Record.model_fields
        }
        return cls(
            **envelope,
            series=record.series(),
            heading=record.heading(),
            summary=record.summary(),
            mentions=record.mentions(),
            highlights=record.highlights(),
        )

    @property
    def order(self) -> tuple[dt.date, dt.datetime, int, str]:
        """By the clock: only for lists that mix kinds, which share no other order."""
        return self.date, self.created, self.sequence, self.id

    @property
    def is_late(self) -> bool:
        """Whether it was made after the day that it speaks of, as by `backfill`."""
        return self.date != self.created.date()

    @property
    def page(self) -> str:
        return layout.page_path(self.kind, self.id)

    @property
    def file(self) -> str:
        return layout.record_path(self.kind, self.id)
