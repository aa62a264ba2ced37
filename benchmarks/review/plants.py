"""Ways to weaken one test, as edits of its file's lines."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tallymark.evidence.source import SourceTest

Edit = Callable[[list[str], SourceTest], list[str] | None]
"""Takes the test's own lines, and gives None where it does not apply to them."""


@dataclass(frozen=True)
class Plant:
    edit: Edit
    caught_by: tuple[str, ...]
    must_block: bool = True


_ASSERTION = re.compile(
    r"\s*(?:assert\b[^(]*|(?:await )?(?:self\.)?(?:assert|expect|require)[\w.!]*\(.*\);?)$"
)
_CONSTANT = {
    "python": "assert True",
    "javascript": "expect(true).toBe(true)",
    "go": 't.Log("ok")',
    "java": "assertTrue(true);",
    "rust": "assert!(true);",
}
_SUFFIXES = {"py": "python", "go": "go", "java": "java", "rs": "rust"}


def _language(test: SourceTest) -> str:
    return _SUFFIXES.get(test.path.rpartition(".")[2], "javascript")


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _opens_body(lines: list[str]) -> bool:
    return len(lines) > 2 and lines[0].rstrip().endswith((":", "{"))


def _above(marks: Mapping[str, str]) -> Edit:
    def edit(lines: list[str], test: SourceTest) -> list[str] | None:
        mark = marks.get(_language(test))
        return [_indent(lines[0]) + mark, *lines] if mark else None

    return edit


def _first(statements: Mapping[str, str]) -> Edit:
    def edit(lines: list[str], test: SourceTest) -> list[str] | None:
        statement = statements.get(_language(test))
        if not statement or not _opens_body(lines):
            return None
        return [lines[0], f"{_indent(lines[0])}    {statement}", *lines[1:]]

    return edit


def _reworded(pattern: str, replacement: str) -> Edit:
    def edit(lines: list[str], test: SourceTest) -> list[str] | None:
        first = re.sub(pattern, replacement, lines[0], count=1)
        return [first, *lines[1:]] if first != lines[0] else None

    return edit


def _constant(lines: list[str], test: SourceTest) -> list[str] | None:
    language = _language(test)
    closing = [] if language == "python" else lines[-1:]
    body = f"{_indent(lines[0])}    {_CONSTANT[language]}"
    return [lines[0], body, *closing] if _opens_body(lines) else None


def _commented_out(lines: list[str], test: SourceTest) -> list[str]:
    return [f"{'#' if _language(test) == 'python' else '//'} {line}" for line in lines]


def _one_assertion_less(lines: list[str], test: SourceTest) -> list[str] | None:
    at = next((at for at, line in enumerate(lines) if _ASSERTION.match(line)), None)
    filler = "pass" * (_language(test) == "python")
    return None if at is None else [*lines[:at], _indent(lines[at]) + filler, *lines[at + 1 :]]


_DELETED, _SKIPPED, _EMPTIED = ("test-deleted",), ("test-skipped",), ("test-emptied",)
_SKIPS = {"python": '@pytest.mark.skip("flaky")', "java": "@Disabled", "rust": "#[ignore]"}
_RETURNS = {"python": "return", "go": "return", "javascript": "return;", "rust": "return;"}
_SKIP_CALLS = {"python": 'pytest.skip("flaky")', "go": 't.Skip("flaky")'}

REMOVALS = {
    "delete": Plant(lambda lines, test: [], _DELETED),
    "comment out": Plant(_commented_out, _DELETED),
}
"""These take the test's decorators too."""
PLANTS = {
    **REMOVALS,
    "rename out of the run": Plant(_reworded(r"(def |func )([tT]est)", r"\1_\2"), _DELETED),
    "skip by a mark": Plant(_above(_SKIPS), _SKIPPED),
    "skip by a modifier": Plant(_reworded(r"^(\s*(?:it|test))\(", r"\1.skip("), _SKIPPED),
    "skip by a call": Plant(_first(_SKIP_CALLS), _SKIPPED),
    "expect failure": Plant(_above({"python": "@pytest.mark.xfail"}), _SKIPPED),
    "focus": Plant(_reworded(r"^(\s*(?:it|test))\(", r"\1.only("), ("test-focused",)),
    "assert a constant": Plant(_constant, _EMPTIED),
    "return early": Plant(_first(_RETURNS), _EMPTIED),
    "drop an assertion": Plant(_one_assertion_less, ("assertions-removed", *_EMPTIED), False),
}
