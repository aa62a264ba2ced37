"""A file of results as text, read a block at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from tallymark.settings.limits import Limits
from tallymark.sources.structured import parse_json
from tallymark.sources.text import encoding_of

_HEAD = 1 << 16


@dataclass(frozen=True)
class ResultFile:
    path: Path
    name: str
    """How messages and records call it."""
    limits: Limits

    def open(self) -> TextIO:
        with self.path.open("rb") as file:
            codec, errors = encoding_of(file.read(400))
        return self.path.open(encoding=codec, errors=errors)

    def head(self) -> str:
        with self.open() as file:
            return file.read(_HEAD)

    def lines(self) -> Iterator[str]:
        with self.open() as file:
            yield from file

    def json(self) -> Any:
        with self.open() as file:
            return parse_json(file.read(), self.name, self.limits.depth)
