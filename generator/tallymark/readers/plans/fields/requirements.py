"""Reads the requirements that a plan lists for its own tasks to name."""

import re
from collections.abc import Iterable

from tallymark.core.wording import shortened
from tallymark.evidence.planning.proposal import OwnRequirement
from tallymark.evidence.planning.repository import Place
from tallymark.readers.plans.markup.outline import Node

_LISTED = re.compile(r"((?:R|FR|NFR|REQ)-?\d{1,4})(?:[.:)]| [—\u2013|-]|(?= \())\s*(\S.*)", re.S)
# What is put off, or only says what must stay as it is, calls for no task.
_NO_WORK = re.compile(
    r"\b(?:deferred|dropped|withdrawn|out of scope|not in this|no code change|unchanged"
    r"|pass after|still pass)|^\W*(?:keep|preserve|no|do not|never)\b",
    re.I,
)


def requirements_in(nodes: Iterable[Node], path: str) -> tuple[OwnRequirement, ...]:
    found: dict[str, OwnRequirement] = {}
    for node in nodes:
        listed = _LISTED.match(node.text) if node.kind != "code" else None
        if listed and not _NO_WORK.search(listed[2]):
            text, place = shortened(listed[2], 200), Place(path, node.line)
            found.setdefault(listed[1], OwnRequirement(listed[1], text, place))
    return tuple(found.values())
