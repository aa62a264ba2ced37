"""Reads a file of tests in detail: the words, calls and assertions of each test and helper."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from ast_grep_py import SgNode

from tallymark.evidence.source import Code, FileCode, TestCode
from tallymark.readers.source.bodies import is_idle, unreached
from tallymark.readers.source.names import find_definitions
from tallymark.readers.source.nodes import any_kind, children, text_of
from tallymark.readers.source.outline import Outline, Scope

_WORD = re.compile(r"\w+")
_CALL = re.compile(r"(\w+)!?\(")
_TELLING = re.compile(r"\w+|[=<>!+*/-]")
_NEVER = re.compile(r"[( ]*(?:[Ff]alse|0)[) ]*")
_CATCHES_ALL = re.compile(r"except(?::|.*\b(?:AssertionError|(?:Base)?Exception)\b)|catch\b")
_PASSES_ON = re.compile(r"\b(?:raise|throw|fail|done|reject|expect|assert)")

Span = tuple[int, int]


def file_code(outline: Outline, text: str) -> FileCode:
    root, scopes = outline.scopes[0].declared.node, outline.test_scopes()
    prose = (*outline.comments, *filter(None, (it.declared.docstring for it in outline.scopes)))
    code = _blanked(text, map(_span, prose))
    outside = _blanked(code, ((scope.start, scope.end) for scope in scopes))
    checks = list(_checks(outline, code))
    starts = [start for start, _ in checks]

    def code_of(start: int, end: int, name: str) -> Code:
        stretch = code[start:end].replace(name, "", 1)
        within = checks[bisect_left(starts, start) : bisect_left(starts, end)]
        calls = frozenset(name for name in _CALL.findall(stretch) if not is_idle(name))
        return Code(tuple(_WORD.findall(stretch)), calls, tuple(check for _, check in within))

    set_up = {
        scope: frozenset(_WORD.findall(outside, scope.start, scope.end))
        for scope in outline.scopes[1:]
        if scope.declared.role == "group"
    }
    rules = outline.rules
    declared = root.find_all(any=any_kind((*rules.definitions, *rules.closures)))
    named = (name for _, name in find_definitions(outline.path, declared, rules))
    spans = ((name.text(), _span(name.parent() or name)) for name in named)
    return FileCode(
        file=(file := outline.file()),
        tests=tuple(
            TestCode(test, code_of(scope.start, scope.end, test.name), _around(scope, set_up))
            for test, scope in zip(file.tests, scopes, strict=True)
        ),
        helpers={
            name: code_of(start, end, name)
            for name, (start, end) in spans
            if outside[start:end].strip()
        },
        rest=frozenset(_WORD.findall(outside)),
    )


def _around(scope: Scope, set_up: dict[Scope, frozenset[str]]) -> frozenset[str]:
    """The outermost group's words hold those of the groups in it."""
    groups = [set_up[outer] for outer in scope.outwards() if outer in set_up]
    return groups[-1] if groups else frozenset()


def _checks(outline: Outline, code: str) -> Iterator[tuple[int, str]]:
    """Where each begins, in order, and its text."""
    root, rules = outline.scopes[0].declared.node, outline.rules
    bodies = filter(None, (scope.declared.body for scope in outline.test_scopes()))
    dead = [_span(statement) for body in bodies for statement in unreached(body)]
    # `expect(a).toBe(b)` holds a second call that begins at the same place.
    seen = {scope.start for scope in outline.scopes[1:]}
    for node in root.find_all(any=any_kind(rules.calls), regex=f"^(?:{rules.checks})"):
        start, end = _span(node)
        is_new = start not in seen and not any(first <= start < last for first, last in dead)
        seen.add(start)
        if is_new and not is_idle(code[start:end]) and not _is_disarmed(node):
            yield start, "".join(_TELLING.findall(code, start, end))


def _is_disarmed(check: SgNode) -> bool:
    """It stands under `if False`, or where its failure is caught and dropped."""
    inner = check
    for outer in check.ancestors():
        kind = outer.kind()
        if kind.startswith("if") and _NEVER.fullmatch(text_of(outer.field("condition"))):
            return not inner.kind().startswith("el")
        if kind == "try_statement" and inner.kind().endswith("block"):
            handlers = [it.text() for it in children(outer, "except_clause", "catch_clause")]
            if any(map(_drops_failure, handlers)):
                return True
        inner = outer
    return False


def _drops_failure(handler: str) -> bool:
    # In Java, `catch (IOException e)` lets an assertion's error through.
    is_typed = re.match(r"catch \((?:final )?(?!Throwable|AssertionError)[\w.]+[ |]", handler)
    return bool(_CATCHES_ALL.match(handler)) and not is_typed and not _PASSES_ON.search(handler)


def _span(node: SgNode) -> Span:
    span = node.range()
    return span.start.index, span.end.index


def _blanked(text: str, spans: Iterable[Span]) -> str:
    """The text with spaces over each span, so that all else keeps its place."""
    parts: list[str] = []
    at = 0
    for start, end in sorted(spans):
        if end > at:
            parts += text[at : max(at, start)], " " * (end - max(at, start))
            at = end
    return "".join((*parts, text[at:]))
