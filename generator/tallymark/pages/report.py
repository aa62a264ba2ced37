"""The files of one report, from its record and the ids of its neighbours."""

from dataclasses import dataclass
from importlib import import_module

from tallymark.record import Record


@dataclass(frozen=True)
class Neighbours:
    """The ids of the runs before and after."""

    before: str | None = None
    after: str | None = None


def render_report(record: Record, neighbours: Neighbours) -> dict[str, str]:
    """The text of each file, by its path from the kind's folder. The page is `<id>.md`."""
    # Imported late, so that one report does not pay for the models of the other two.
    module = import_module(f"tallymark.pages.{record.kind}")
    files: dict[str, str] = module.render_files(record, neighbours)
    return files
