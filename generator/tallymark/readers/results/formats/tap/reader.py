"""The Test Anything Protocol, with subtests as Perl, node-tap, Node and Vitest write them."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from tallymark.core.structured import too_deep
from tallymark.readers.results.formats.tap.points import Point, outcomes_of, under
from tallymark.readers.results.messages import uncoloured
from tallymark.readers.results.report import Outcome, ParsedResults
from tallymark.readers.results.stream import ResultFile

_POINT = re.compile(r"(not )?ok(?:\s++(\d{1,9})\b|(?=\s|$))\s*+(?:-(?:\s++|$))?(.*)")
_PLAN = re.compile(r"1\.\.(\d{1,18})\s*+(?:#\s*+(?i:skip\S*+)?\s*+(.*))?")
_DETAIL = re.compile(r"(error|message|type|failureType|duration_ms):\s*+(.*)")
# A plan is one line, so past this many its missing tests share a row.
_MOST_MISSING = 10_000


@dataclass
class _Level:
    """The stream, or a subtest in it."""

    indent: int
    name: str = ""
    """From a `# Subtest:` line, for a subtest whose own point never comes."""
    planned: int | None = None
    numbers: list[int] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    braced: Point | None = None
    """A point that ended in `{`, and waits for its subtests."""


def recognises(file: ResultFile) -> bool:
    """Any log may have a line that begins with `ok`, so only a version or plan is beyond doubt."""
    if file.root is not None:
        return False
    lines = [line.strip() for line in uncoloured(file.head).split("\n")]
    if any(line.startswith("TAP version ") or _PLAN.fullmatch(line) for line in lines):
        return True
    return file.expected and any(
        line.startswith(("ok 1", "not ok 1", "Bail out!")) for line in lines
    )


def read(file: ResultFile) -> ParsedResults:
    reader = _Reader(file)
    for line in file.lines():
        reader.take(uncoloured(line).rstrip())
        if reader.bailed:
            break
    outcomes = reader.finish()
    return ParsedResults("tap", outcomes, interrupted=reader.bailed or reader.cut_short)


class _Reader:
    def __init__(self, file: ResultFile) -> None:
        self.file = file
        self.bailed = ""
        self.cut_short = ""
        self._levels = [_Level(0)]
        self._done: list[Outcome] = []
        self._point: Point | None = None
        self._yaml_indent: int | None = None
        self._awaited_key = ""
        self._subtest = ""
        self._previous = ""
        self._tape_test: str | None = None
        self._rows_for_missing = _MOST_MISSING

    def take(self, line: str) -> None:
        text = line.lstrip()
        indent = len(line) - len(text)
        if not text or self._take_yaml(text, indent):
            return
        if found := _POINT.fullmatch(text):
            self._take_point(found, indent)
        elif found := _PLAN.fullmatch(text):
            self._take_plan(int(found[1]), found[2] or "", indent)
        elif text.startswith("#"):
            self._take_comment(text[1:].strip())
        elif text.startswith("Bail out!"):
            self.bailed = text
        elif text == "}":
            self._close_brace(indent)
        elif line.startswith("TAP version "):
            self._end_stream()
        elif indent > self._levels[-1].indent:
            self._take_remark(text)
        self._previous = text

    def finish(self) -> list[Outcome]:
        self._end_stream()
        if self.bailed and not any(outcome.reason == self.bailed for outcome in self._done):
            self._done.append(Outcome("", "", "inconclusive", self.bailed))
        # A test with no description is known only by its place in this file.
        stem = PurePosixPath(self.file.name).stem
        for outcome in self._done:
            if not outcome.suite and re.fullmatch(r"(?:tests? \d+.*)?", outcome.name):
                outcome.suite = stem
        return self._done

    def _take_yaml(self, text: str, indent: int) -> bool:
        if self._yaml_indent is None or self._point is None:
            follows = _POINT.match(self._previous) or (indent and self._previous.startswith("#"))
            opens = text == "---" and self._point is not None and bool(follows)
            self._yaml_indent = indent if opens else None
            return opens
        if indent < self._yaml_indent or (text == "..." and indent == self._yaml_indent):
            self._yaml_indent, self._awaited_key, self._previous = None, "", ""
            return text == "..."
        found = _DETAIL.fullmatch(text)
        if self._awaited_key and not found:
            self._point.details[self._awaited_key], self._awaited_key = text, ""
        elif found and not self._point.details.get(found[1]):
            on_next_line = found[2] in ("|", "|-", ">", ">-")
            self._awaited_key = found[1] if on_next_line else ""
            self._point.details[found[1]] = "" if on_next_line else found[2].strip("'\"")
        return True

    def _take_comment(self, comment: str) -> None:
        if comment.startswith("Subtest"):
            self._subtest = comment.partition(":")[2].strip()
        elif self._tape_test is not None or self._previous.startswith("TAP version "):
            # tape names each test in a comment, and its points only say "should be equal".
            self._settle()
            self._tape_test = comment
        elif not comment.startswith("tests "):
            self._take_remark(comment)

    def _take_remark(self, text: str) -> None:
        if self._point and _POINT.match(self._previous):
            self._point.details["remark"] = text

    def _take_point(self, found: re.Match[str], indent: int) -> None:
        inner = self._reach(indent)
        level = self._levels[-1]
        level.numbers.append(int(found[2] or len(level.numbers) + 1))
        point = Point(not found[1], level.numbers[-1], found[3], inner)
        self._subtest = ""
        if point.text.endswith(" {"):
            self._release(level, [])
            level.braced = point
        else:
            self._point = point

    def _take_plan(self, count: int, reason: str, indent: int) -> None:
        orphans = self._reach(indent)
        self._levels[-1].outcomes += orphans
        if indent == 0 and self._levels[0].planned is not None:
            self._end_stream()
        level = self._levels[-1]
        level.planned = count
        if count == 0 and reason:
            level.outcomes.append(Outcome("", "", "blocked", reason))

    def _close_brace(self, indent: int) -> None:
        if any(level.braced and level.indent == indent for level in self._levels):
            inner = self._reach(indent)
            self._release(self._levels[-1], inner)

    def _release(self, level: _Level, inner: list[Outcome]) -> None:
        """Hands a level the outcomes from below it, under its braced point if it has one."""
        point, level.braced = level.braced, None
        if point and inner:
            point.text, point.inner = point.text.removesuffix(" {"), inner
        level.outcomes += outcomes_of(point) if point else inner

    def _settle(self) -> None:
        """A point is judged when its details have been read."""
        if self._point:
            self._levels[-1].outcomes += under(self._tape_test or "", outcomes_of(self._point))
            self._point = None

    def _reach(self, indent: int) -> list[Outcome]:
        """Makes the level at that indentation the current one. Gives what lay deeper."""
        self._settle()
        inner: list[Outcome] = []
        while self._levels[-1].indent > indent:
            level = self._levels.pop()
            self._release(level, inner)
            inner = level.outcomes + self._missing(level)
        if self._levels[-1].indent < indent:
            if len(self._levels) >= self.file.limits.depth:
                raise too_deep(self.file.name, self.file.limits.depth)
            self._levels.append(_Level(indent, self._subtest))
        return inner

    def _end_stream(self) -> None:
        self._settle()
        unfinished = self._levels[1].name if self._levels[1:] else ""
        inner = self._reach(0)
        top = self._levels[0]
        self._release(top, under(unfinished, inner))
        self._done += top.outcomes + self._missing(top)
        if top.planned is None and top.outcomes and not self.bailed:
            self.cut_short = "the stream ends with no plan"
            self._done.append(Outcome("", "", "inconclusive", self.cut_short))
        self._levels, self._tape_test = [_Level(0)], None

    def _missing(self, level: _Level) -> list[Outcome]:
        """The planned tests that no point has the number of."""
        planned = level.planned or 0
        seen = {number for number in level.numbers if 0 < number <= planned}
        count = planned - len(seen)
        if count <= 0:
            return []
        reason = "planned, but never reported"
        if len(level.numbers) < planned:
            reason = self.cut_short = self.bailed or "planned, but the run ended first"
        if count > self._rows_for_missing:
            return [Outcome("", f"tests {len(seen) + 1} to {planned}", "open", reason)]
        self._rows_for_missing -= count
        unseen = (number for number in range(1, planned + 1) if number not in seen)
        return [Outcome("", f"test {number}", "open", reason) for number in unseen]
