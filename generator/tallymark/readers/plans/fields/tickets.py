"""Finds the tickets that a plan is for."""

import re
from collections.abc import Mapping
from typing import Any

from tallymark.project.settings import Settings
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.words.labels import TOPICS

_GITHUB = re.compile(
    r"\b(?:issue|fix(?:es)?|closes?|resolves?):? #(\d{1,7})\b", re.IGNORECASE | re.ASCII
)
# An id inside a longer piece of code, a route or quotes is sample data, and `LM-0.6b` a version.
_SAMPLE = re.compile(
    r'(`[A-Z]+-\d+`)|`[^`]*`|"[A-Z]+-\d+"|/api/\S*|-(?:0\.\d|\d{1,3}\.\d{1,3}[A-Za-z])'
)
_DEFINES = re.compile(r"\W{0,4}([A-Z]{2,20})-([0-9]{1,4})\b")
_KEYS = ("ticket", "tickets", "issue", "issues", "title")


def tickets_in(
    root: Node, meta: Mapping[str, Any], name: str, settings: Settings
) -> tuple[str, ...]:
    """Those in the name, the front matter and the prose. Code blocks hold only examples."""
    prose = [node for node in root.walk() if node.kind != "code"]
    text = "\n".join([name, *(str(meta.get(key, "")) for key in _KEYS), *(n.text for n in prose)])
    own = _own_series(prose).union(TOPICS, ("PR", "TASK", "TS")) - set(settings.ticket_prefixes)
    found = settings.ticket_finder().find(_SAMPLE.sub(r"\1 ", text))
    named = [ticket for ticket in found if ticket.partition("-")[0] not in own]
    # `Fix #2` counts the plan's own fixes.
    numbers = [n for n in _GITHUB.findall(text) if int(n) > 20]
    return tuple(dict.fromkeys([*named, *(f"GH-{number}" for number in numbers)]))


def _own_series(prose: list[Node]) -> set[str]:
    """A series that the plan defines line by line, counting from one, is no tracker's."""
    defined = {(found[1], int(found[2])) for node in prose if (found := _DEFINES.match(node.text))}
    return {prefix for prefix, number in defined if number == 1 and (prefix, 2) in defined}
