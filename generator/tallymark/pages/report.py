"""The files of one report, of any kind."""

import re

from tallymark.core.record import Record
from tallymark.kinds import REPORTS
from tallymark.render.neighbours import Neighbours

_TITLE = re.compile(r"^# .*", re.MULTILINE)


def render_report(record: Record, neighbours: Neighbours) -> dict[str, str]:
    """The text of each file, by its path from the kind's folder."""
    files = REPORTS[record.kind].pages(record, neighbours)
    page = f"{record.id}.md"
    return files | {page: _TITLE.sub(_without_angles, files[page], count=1)}


def _without_angles(title: re.Match[str]) -> str:
    # Material decodes a page's H1 and prints it raw in <title>, under any site's own theme.
    return title[0].replace("&#60;", "\u2039").replace("&#62;", "\u203a")
