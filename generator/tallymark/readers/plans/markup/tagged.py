"""Rewrites a plan whose tasks are in tags, as `<task><name>…</name></task>`, as Markdown."""

import re
from itertools import count

from tallymark.readers.plans.words.labels import label_of

_NAMED_TASK = re.compile(r"^[ \t]*<task(?: [^<>\n]*)?>\s*<(?:name|title)>", re.MULTILINE)
_TAG = re.compile(r"([ \t]*)<(/?)([a-z][a-z_-]{0,30})(?: [^<>]*)?>(.*)")
_FENCE = re.compile(r"[ \t]*(?:```|~~~)")
_CAPTIONS = {"done": "Done when", "automated": "Verify"}


def without_task_tags(text: str) -> str:
    """Every line keeps its number. Any other text comes back as it is."""
    if "<task" not in text:
        return text
    lines = text.split("\n")
    prose = _outside_fences(lines)
    if not _NAMED_TASK.search("\n".join(prose)):
        return text
    numbers, task, margin = count(1), 0, ""
    for place, line in enumerate(prose):
        if not (tag := _TAG.match(line)):
            # Left as deep as its tags, the text would be a block of code.
            lines[place] = lines[place].removeprefix(margin)
            continue
        margin, closes, name, words = tag.groups()
        if name == "task":
            task = 0 if closes else next(numbers)
        words = words.removesuffix(f"</{name}>").strip()
        lines[place] = "" if closes or name == "task" else _as_markdown(name, words, task)
    return "\n".join(lines)


def _as_markdown(tag: str, words: str, task: int) -> str:
    """`task` is the number of the task that the tag is in, or 0."""
    caption = _CAPTIONS.get(tag, tag.replace("_", " ").capitalize())
    if not task:
        return f"**{caption}:** {words}" if words else f"## {caption}"
    if tag in ("name", "title"):
        return f"### {words}" if label_of(words).kind == "task" else f"### Task {task}: {words}"
    if tag == "action":
        # Either begins a paragraph, so that an order is the first thing in it.
        return f"> {words}" if words else "#### Action"
    return f"- {words}" if tag == "file" else f"**{caption}:** {words}"


def _outside_fences(lines: list[str]) -> list[str]:
    """With the lines in fences blank."""
    prose, is_fenced = [], False
    for line in lines:
        is_fenced ^= _FENCE.match(line) is not None
        prose.append("" if is_fenced else line)
    return prose
