"""Reads to-do lists that are data: a JSON list, or the `todos` of front matter."""

from typing import Any

from tallymark.core.errors import InputError
from tallymark.readers.plans.limits import empty_plan
from tallymark.readers.plans.markup.outline import Node

_LISTS = ("todos", "tasks", "items", "steps", "plan")
_TEXTS = ("content", "title", "text", "task", "step", "subject", "name", "description")
_DONE = frozenset({"completed", "complete", "done", "closed", "finished", "true"})
_DROPPED = frozenset({"cancelled", "canceled", "deleted"})


def todo_nodes(data: Any, name: str, text: str) -> list[Node]:
    """`text` is what the data was parsed from, in which each to-do's line is looked up."""
    if isinstance(data, dict):
        data = next((data[key] for key in _LISTS if isinstance(data.get(key), list)), None)
    if not isinstance(data, list):
        raise InputError(
            "this is no list of to-dos",
            path=name,
            remedy='Give a list such as [{"content": "…", "status": "pending"}].',
        )
    if not data:
        raise empty_plan(name)
    nodes = []
    place, line = 0, 1
    for number, entry in enumerate(data, 1):
        fields = entry if isinstance(entry, dict) else {"content": entry}
        said = [value for key in _TEXTS if isinstance(value := fields.get(key), str) and value]
        if not said:
            raise InputError(f"to-do {number} has no `content`", path=name)
        # It cannot stand far on, and a search to the end for each would be quadratic.
        if (found := text.find(said[0][:30], place, place + 5_000)) >= 0:
            place, line = found + 1, line + text.count("\n", place, found + 1)
        status = str(fields.get("status", fields.get("done", fields.get("completed")))).lower()
        if status not in _DROPPED:
            more = [Node("paragraph", words, line) for words in said[1:]]
            nodes.append(Node("bullet", said[0], line, ticked=status in _DONE, children=more))
    return nodes
