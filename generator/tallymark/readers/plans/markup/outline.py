"""A document as a tree of headings, items and paragraphs, whatever its markup."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, Literal, TypeVar

from tallymark.readers.plans.words.labels import Label, label_of

Kind = Literal["heading", "paragraph", "bullet", "numbered", "row", "code"]
_T = TypeVar("_T")

_NOT_SOURCE = ("", "text", "txt", "mermaid", "bash", "sh", "shell", "console", "zsh", "powershell")


@dataclass(eq=False)
class Node:
    kind: Kind
    text: str
    """Plain text, but that code keeps its backticks."""
    line: int
    lead: str = ""
    """The bold words that it begins with; a code block's language; a row's column names."""
    level: int = 0
    ticked: bool | None = None
    """None where it has no checkbox."""
    children: list["Node"] = field(default_factory=list)
    number: int | None = None
    """What the author numbered an item."""
    known: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def label(self) -> Label:
        return label_of(self.text)

    @cached_property
    def weight(self) -> int:
        """How much prose it holds."""
        own = 0 if self.kind == "code" else len(self.text)
        return own + sum(child.weight for child in self.children)

    @property
    def is_item(self) -> bool:
        return self.kind in ("bullet", "numbered")

    @property
    def is_source(self) -> bool:
        """It is a block of program text, and not of commands or their output."""
        return self.kind == "code" and self.lead not in _NOT_SOURCE

    @property
    def stands_in(self) -> bool:
        """It is a label in bold that serves as a heading."""
        return self.level > 6

    @property
    def headings(self) -> list["Node"]:
        return [child for child in self.children if child.kind == "heading"]

    def walk(self) -> Iterator["Node"]:
        """Itself and all below it, in the order of the text."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))


def remembered(measure: Callable[[Node], _T]) -> Callable[[Node], _T]:
    """Candidate lists ask about the same nodes many times. Only for a finished outline."""

    @wraps(measure)
    def recall(node: Node) -> _T:
        if measure not in node.known:
            node.known[measure] = measure(node)
        found: _T = node.known[measure]
        return found

    return recall
