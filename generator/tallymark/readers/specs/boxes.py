"""Finds the checkboxes of a task list. They are found by line, as the tools that tick them do."""

import re
from collections.abc import Sequence

# Kiro writes `[-]` and `[~]` for a task that is under way or queued, and `*` for an optional one.
BOX = re.compile(
    r"(?P<indent>\s*)(?:[-*+]|\d+[.)]|#{2,6})\s*\[(?P<mark>[\sxX~/-]?)\](?![(\[])"
    r"(?P<optional>\\?\*(?!\*))?\s*"
)
_FENCE = re.compile(r"\s*(?:[-*+] +)?(`{3,}(?!.*`)|~{3,})")
_HIDDEN = re.compile(r"(`[^`\n]*`)|<!--(?:(?!<!--).)*?-->|~~[^~\n]+~~", re.S)


def is_ticked(box: re.Match[str]) -> bool:
    return box["mark"] in ("x", "X")


def count_boxes(text: str) -> tuple[int, int]:
    """The ticked ones, and the open ones that are not optional."""
    boxes = list(filter(None, map(BOX.match, visible(text.split("\n")))))
    unticked = [box for box in boxes if not is_ticked(box)]
    return len(boxes) - len(unticked), sum(not box["optional"] for box in unticked)


def visible(lines: Sequence[str]) -> list[str]:
    """As many lines, without code fences, comments and struck text."""
    kept, fence = [], ""
    for line in lines:
        mark = _FENCE.match(line)
        kept.append("" if fence or mark else line)
        if mark and not fence:
            fence = mark[1]
        elif mark and mark[1].startswith(fence) and not line[mark.end() :].strip():
            fence = ""
    text = _HIDDEN.sub(lambda found: found[1] or "\n" * found[0].count("\n"), "\n".join(kept))
    return text.split("\n")
