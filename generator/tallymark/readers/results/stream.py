"""A file of results as text, read a block at a time."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TextIO

from tallymark.core.errors import InputError
from tallymark.core.loose_json import object_of
from tallymark.core.structured import parse_json
from tallymark.core.text import check_size, encoding_of
from tallymark.project.settings.limits import Limits

_HEAD = 1 << 16
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_FIRST_TAG = re.compile(r"<(?:[\w.-]++:)?([A-Za-z_][\w.-]*+)")
_JSON_START = re.compile(r'\{\s*+["}]|\[\s*+[{\[\]]')


@dataclass(frozen=True)
class ResultFile:
    path: Path
    name: str
    """How messages and records call it."""
    limits: Limits
    expected: bool = True
    """It was named, or its name says that it holds results. Any other file must begin like
    results to be read, since a folder of reports holds much that is large."""
    package: Path | None = None
    """The folder of the package whose tests it reports."""

    def check_size(self) -> None:
        check_size(self.path.stat().st_size, self.name, self.limits.result_bytes, "result_bytes")

    def open(self) -> TextIO:
        # Results quote whatever bytes a test printed, and those must not cost the verdicts.
        return self.path.open(encoding=self._encoding, errors="replace")

    @cached_property
    def _encoding(self) -> str:
        with self.path.open("rb") as file:
            sample = file.read(_HEAD)
            while sample[-1:] > b"\x7f" and len(sample) < 2 * _HEAD and (more := file.read(4)):
                sample += more  # The sample must not end inside a character.
        return encoding_of(sample) or "utf-8"

    @cached_property
    def head(self) -> str:
        with self.open() as file:
            return file.read(_HEAD).lstrip("\ufeff \t\n")

    @cached_property
    def root(self) -> str | None:
        """The root element of XML: empty where there is none, and None for other text."""
        if not self.head.startswith("<"):
            return None
        found = _FIRST_TAG.search(_COMMENT.sub("", self.head))
        return found[1] if found else ""

    def lines(self) -> Iterator[str]:
        with self.open() as file:
            yield file.readline().lstrip("\ufeff")
            yield from file

    def json_if(self, sign: str) -> Any:
        """The document, if this is JSON and is expected or has the pattern near its start."""
        is_likely = _JSON_START.match(self.head) and (self.expected or re.search(sign, self.head))
        return self.json if is_likely else None

    @cached_property
    def json(self) -> Any:
        self.check_size()
        with self.open() as file:
            return parse_json(file.read().lstrip("\ufeff"), self.name, self.limits.depth)

    def event(self, line: str, number: int) -> dict[str, Any]:
        """The object on one line of a stream of JSON events."""
        if line.count("{") + line.count("[") <= self.limits.depth:
            with suppress(ValueError, RecursionError):
                return object_of(json.loads(line))  # Quicker than the parser that explains itself.
        try:
            return object_of(parse_json(line, self.name, self.limits.depth))
        except InputError as error:
            cause = error.cause if line.endswith("\n") else "the events are cut off"
            raise InputError(cause, path=self.name, line=number, remedy=error.remedy) from None
