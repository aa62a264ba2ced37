"""Cuts prose into sentences."""

import re

from tallymark.core.wording import shortened
from tallymark.readers.plans.markup.outline import Node

SPAN = re.compile(r"`([^`]+)`")
_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<=[^\s\d])[.!?](?=\s+[^\sa-z])|。")


def sentences(text: str) -> list[str]:
    line = " ".join(text.split())
    found, start, ticks, seen = [], 0, 0, 0
    for end in _END.finditer(line):
        ticks += line.count("`", seen, end.end())
        seen = end.end()
        if ticks % 2 == 0:
            found.append(line[start:seen].strip())
            start = seen
    return [*found, rest] if (rest := line[start:].strip()) else found


def quoted(text: str) -> str:
    return shortened(text, 240)


def value_of(node: Node) -> str:
    """What stands after a label such as `Goal:`, or first under a heading."""
    if node.kind != "heading":
        _, colon, after = node.text.replace("\uff1a", ":").partition(":")
        if own := (after if colon else node.text.removeprefix(node.lead)).strip():
            return own
    for part in node.walk():
        if part is not node and part.kind != "heading" and part.text.strip():
            if part.kind == "code":
                return f"`{_command_in(part)}`"
            if not part.text.endswith(":") or len(part.text) > 40 or ". " in part.text:
                return part.text
    return ""


def _command_in(code: Node) -> str:
    """The first line of a code block that is no comment."""
    lines = (line.strip() for line in code.text.split("\n"))
    return next((line for line in lines if line and not line.startswith("#")), "").replace("`", "")
