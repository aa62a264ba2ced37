"""Finds the tickets that a plan is for."""

import re
from collections.abc import Mapping
from typing import Any

from tallymark.settings import Settings
from tallymark.sources.plans.outline import Node
from tallymark.sources.plans.verbs import word_set

# What plans number their own requirements, decisions and findings with.
_OWN_PREFIXES = word_set(
    "AC AD ADR AE ALT CHK CON DD DEC FR GOAL GUD KD KTD NFR OQ PAT PR REQ RISK SC TASK TC US"
)
_GITHUB = re.compile(
    r"\b(?:issue|fix(?:es)?|closes?|resolves?):? #(\d{1,7})\b", re.IGNORECASE | re.ASCII
)
# An id inside a longer piece of code, a route or quotes is sample data.
_SAMPLE = re.compile(r'(`[A-Z]+-\d+`)|`[^`]*`|"[A-Z]+-\d+"|/api/\S*')
_KEYS = ("ticket", "tickets", "issue", "issues", "title")


def tickets_in(
    root: Node, meta: Mapping[str, Any], name: str, settings: Settings
) -> tuple[str, ...]:
    """Those in the name, the front matter and the prose. Code blocks hold only examples."""
    prose = [node for node in root.walk() if node.kind != "code"]
    text = "\n".join([name, *(str(meta.get(key, "")) for key in _KEYS), *(n.text for n in prose)])
    # A series that the plan defines, line by line, is its own and no tracker's.
    defined = [node.label.series for node in prose if node.label.kind == "code" and node.level != 1]
    own = _OWN_PREFIXES.union(defined) - set(settings.ticket_prefixes)
    found = settings.ticket_finder().find(_SAMPLE.sub(r"\1 ", text))
    named = [ticket for ticket in found if ticket.partition("-")[0] not in own]
    # `Fix #2` counts the plan's own fixes.
    numbers = [n for n in _GITHUB.findall(text) if int(n) > 20]
    return tuple(dict.fromkeys([*named, *(f"GH-{number}" for number in numbers)]))
