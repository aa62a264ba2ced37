"""The files of one report, from its record and the ids of its neighbours."""

import re
from dataclasses import dataclass
from importlib import import_module

from tallymark.core.record import Record

_TITLE = re.compile(r"^# .*", re.MULTILINE)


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
    page = f"{record.id}.md"
    return files | {page: _TITLE.sub(_without_angles, files[page], count=1)}


def _without_angles(title: re.Match[str]) -> str:
    # Material decodes a page's H1 and prints it raw in <title>, under any site's own theme.
    return title[0].replace("&#60;", "\u2039").replace("&#62;", "\u203a")
