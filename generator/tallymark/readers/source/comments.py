"""Says which test, group or file each comment is about."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ast_grep_py import SgNode

from tallymark.evidence.source import Annotation, AnnotationKind

_MARKERS = re.compile(r"^[ \t]*(?:/\*+|//+!?|#+|\*+(?!/|\*\w))? ?|[ \t]*\*+/[ \t]*$", re.M)


@dataclass(slots=True)
class _Block:
    first: int
    last: int
    parts: list[str]
    own_line: bool
    taken: bool = False

    def take(self, kind: AnnotationKind) -> Annotation:
        self.taken = True
        return Annotation(kind, _MARKERS.sub("", "\n".join(self.parts)).rstrip(), self.first)


class Comments:
    """A file's comments. Each is given out once, so the nearest owner must ask first."""

    def __init__(self, nodes: Iterable[SgNode], lines: Sequence[str]) -> None:
        self._lines = lines
        self._blocks: list[_Block] = []
        for node in nodes:
            text, start = node.text().rstrip("\n"), node.range().start
            first = start.line + 1
            last = first + text.count("\n")
            own_line = not lines[start.line][: start.column].strip()
            above = self._blocks[-1] if self._blocks else None
            if own_line and above and above.own_line and above.last == first - 1:
                above.last = last
                above.parts.append(text)
            else:
                self._blocks.append(_Block(first, last, [text], own_line))
        self._starts = [block.first for block in self._blocks]

    def header(self, first_statement: int) -> list[Annotation]:
        """Those above the first statement that is no import, less one that touches it."""
        return [
            block.take("comment")
            for block in self._within(1, first_statement - 1)
            if block.last < first_statement - 1
        ]

    def above(self, start: int, line: int) -> list[Annotation]:
        """Those among a declaration's decorators, and above it with no code in between."""
        found = self._within(start, line - 1)
        for index in reversed(range(bisect_left(self._starts, start))):
            block = self._blocks[index]
            if block.taken or not block.own_line or self._has_code(block.last + 1, start - 1):
                break
            found.insert(0, block)
            start = block.first
        return [block.take("comment") for block in found]

    def inside(self, first: int, last: int) -> list[Annotation]:
        return [block.take("inner-comment") for block in self._within(first, last)]

    def opening(self, line: int) -> list[Annotation]:
        """One that opens a group and stands apart from what follows."""
        return [
            block.take("inner-comment")
            for block in self._within(line, line + 1)
            if block.first == line or not self._has_code(block.last + 1, block.last + 1)
        ]

    def _within(self, first: int, last: int) -> list[_Block]:
        span = self._blocks[bisect_left(self._starts, first) : bisect_left(self._starts, last + 1)]
        return [block for block in span if not block.taken]

    def _has_code(self, first: int, last: int) -> bool:
        return any(line.strip() for line in self._lines[first - 1 : last])
