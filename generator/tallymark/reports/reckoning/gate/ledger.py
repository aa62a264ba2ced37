"""A ledger as the gate sees it: any JSON at all, read without trusting its shape."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Literal

Fields = dict[str, Any]


@dataclass(frozen=True)
class Fault:
    code: Literal[1, 2, 3]
    subject: str
    """The row, job, wave or figure."""
    problem: str


def mapping(value: Any) -> Fields:
    return value if isinstance(value, dict) else {}


def mappings(value: Any) -> list[Fields]:
    return [mapping(each) for each in value] if isinstance(value, list | tuple) else []


def names(value: Any) -> list[str]:
    return [str(each) for each in value] if isinstance(value, list | tuple) else []


def number(value: Any) -> float | None:
    """None for what is no number, or too large or odd to reckon with."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return value if is_number and abs(value) < 1e15 else None


class Line:
    """What the gate needs of a row."""

    __slots__ = ("cited", "class_", "entity", "fields", "id", "status")

    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.id = str(fields.get("id"))
        self.entity = str(fields.get("entity"))
        self.class_ = str(fields.get("class"))
        self.status = str(fields.get("status"))
        edges = mappings(fields.get("edges")) if fields.get("edges") else ()
        self.cited = [str(edge.get("to")) for edge in edges if edge.get("provenance") == "cited"]

    @property
    def worth(self) -> str:
        """Its class, as it counts for a promise."""
        is_stale_pass = self.class_ == "verified-done" and self.fields.get("stale")
        return "unmeasured" if is_stale_pass else self.class_


class Ledger:
    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.lines = [Line(row) for row in self.each("rows")]
        self.by_id = {line.id: line for line in self.lines}
        self._by_entity: defaultdict[str, list[Line]] = defaultdict(list)
        for line in self.lines:
            self._by_entity[line.entity].append(line)
        campaign = (each for each in self.each("inputs") if each.get("kind") == "campaign")
        self.in_campaign = {row_id for each in campaign for row_id in names(each.get("ids"))}

    def each(self, key: str) -> list[Fields]:
        return mappings(self.fields.get(key))

    def of(self, entity: str) -> list[Line]:
        return self._by_entity[entity]

    def behind(self, line: Line, *entities: str) -> list[Line]:
        """The rows of those entities that citations tie it to."""
        tied = (self.by_id.get(other) for other in line.cited)
        return [other for other in tied if other and other.entity in entities]
