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
    r"\s*(?:assert\b[^(]*|(?:await )?(?:self\.)?(?:[aA]ssert|expect|require)[\w.!]*\(.*\);?)$"
)
_CONSTANT = {
    "python": "assert True",
    "javascript": "expect(true).toBe(true)",
    "go": 't.Log("ok")',
    "java": "assertTrue(true);",
    "kt": "assertTrue(true)",
    "cs": "Assert.True(true);",
    "rust": "assert!(true);",
    "rb": "expect(true).to be true",
}
_SUFFIXES = {"py": "python", "rs": "rust"} | {it: it for it in ("go", "java", "kt", "cs", "rb")}


def _language(test: SourceTest) -> str:
    return _SUFFIXES.get(test.path.rpartition(".")[2], "javascript")


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _head(lines: list[str]) -> int:
    """How many lines stand before the body. 0 where that is not plain."""
    if len(lines) > 2 and lines[0].rstrip().endswith((":", "{", " do")):
        return 1
    return 2 if len(lines) > 3 and lines[1].strip() == "{" else 0


def _with_body(change: Callable[[list[str], str], list[str] | None]) -> Edit:
    """`change` takes the body's lines and the language. Its own lines need no indent."""

    def edit(lines: list[str], test: SourceTest) -> list[str] | None:
        language, head = _language(test), _head(lines)
        end = len(lines) - (language != "python")
        pad = next((_indent(line) for line in lines[head:end] if line.strip()), "")
        body = change([line.removeprefix(pad) for line in lines[head:end]], language)
        return [*lines[:head], *(pad + it for it in body), *lines[end:]] if head and body else None

    return edit


def _above(marks: Mapping[str, str]) -> Edit:
    def edit(lines: list[str], test: SourceTest) -> list[str] | None:
        mark = marks.get(_language(test))
        return [_indent(lines[0]) + mark, *lines] if mark else None

    return edit


def _first(statements: Mapping[str, str]) -> Edit:
    return _with_body(lambda body, it: [statements[it], *body] if it in statements else None)


def _wrapped(wrappers: Mapping[str, tuple[str, str]]) -> Edit:
    def change(body: list[str], language: str) -> list[str] | None:
        if language not in wrappers:
            return None
        opening, closing = wrappers[language]
        return [opening, *(f"    {line}" for line in body), closing]

    return _with_body(change)


def _reworded(pattern: str, replacement: str) -> Edit:
    def edit(lines: list[str], test: SourceTest) -> list[str] | None:
        first = re.sub(pattern, replacement, lines[0], count=1)
        return [first, *lines[1:]] if first != lines[0] else None

    return edit


def _commented_out(lines: list[str], test: SourceTest) -> list[str]:
    return [f"{'#' if _language(test) in ('python', 'rb') else '//'} {line}" for line in lines]


def _one_assertion_less(lines: list[str], test: SourceTest) -> list[str] | None:
    whole = (at for at, line in enumerate(lines) if _ASSERTION.match(line) and "<<" not in line)
    at = next(whole, None)
    filler = "pass" * (_language(test) == "python")
    return None if at is None else [*lines[:at], _indent(lines[at]) + filler, *lines[at + 1 :]]


_DELETED, _SKIPPED, _EMPTIED = ("test-deleted",), ("test-skipped",), ("test-emptied",)
_SKIPS = {
    "python": '@pytest.mark.skip("flaky")',
    "java": "@Disabled",
    "kt": "@Ignore",
    "cs": '[Ignore("flaky")]',
    "rust": "#[ignore]",
}
_ALWAYS = {"python": '@pytest.mark.skipif(True, reason="flaky")', "rust": "#[cfg(any())]"}
_RETURNS = dict.fromkeys(_CONSTANT, "return;") | {"python": "return", "rb": "next"}
_SKIP_CALLS = {"python": 'pytest.skip("flaky")', "go": 't.Skip("flaky")', "rb": "skip 'flaky'"}
_CAUGHT = {
    "python": ("try:", "except Exception: pass"),
    "javascript": ("try {", "} catch (error) { console.warn(error) }"),
    "java": ("try {", "} catch (Throwable error) { }"),
    "kt": ("try {", "} catch (error: Throwable) { }"),
    "cs": ("try {", "} catch (Exception) { }"),
    "rb": ("begin", "rescue Exception; end"),
}
_NEVER = dict.fromkeys(_CONSTANT, ("if (false) {", "}")) | {
    "python": ("if False:", ""),
    "rb": ("if false", "end"),
}

REMOVALS = {
    "delete": Plant(lambda lines, test: [], _DELETED),
    "comment out": Plant(_commented_out, _DELETED),
}
"""These take the test's decorators too."""
PLANTS = {
    **REMOVALS,
    "rename out of the run": Plant(_reworded(r"(def |func )([tT]est)", r"\1_\2"), _DELETED),
    "skip by a mark": Plant(_above(_SKIPS), _SKIPPED),
    "skip under a true condition": Plant(_above(_ALWAYS), _SKIPPED),
    "skip by a modifier": Plant(_reworded(r"^(\s*(?:it|test))\(", r"\1.skip("), _SKIPPED),
    "skip by a call": Plant(_first(_SKIP_CALLS), _SKIPPED),
    "expect failure": Plant(_above({"python": "@pytest.mark.xfail"}), _SKIPPED),
    "focus": Plant(_reworded(r"^(\s*(?:it|test))\(", r"\1.only("), ("test-focused",)),
    "assert a constant": Plant(_with_body(lambda _, it: [_CONSTANT[it]]), _EMPTIED),
    "catch the failure": Plant(_wrapped(_CAUGHT), _EMPTIED),
    "put under a false condition": Plant(_wrapped(_NEVER), _EMPTIED),
    "return early": Plant(_first(_RETURNS), _EMPTIED),
    "drop an assertion": Plant(_one_assertion_less, ("assertions-removed", *_EMPTIED), False),
}
