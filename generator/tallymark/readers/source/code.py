"""Reads a file of tests in detail: the words, calls and assertions of each test and helper."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from itertools import filterfalse

from tallymark.evidence.source import Code, FileCode, TestCode
from tallymark.readers.source.bodies import is_idle
from tallymark.readers.source.checks import find_checks, find_stretches
from tallymark.readers.source.names import find_definitions
from tallymark.readers.source.nodes import any_kind, line_of, span_of
from tallymark.readers.source.outline import Outline, Scope
from tallymark.readers.source.paths import is_test_side
from tallymark.readers.source.rows import rows_of

_WORD = re.compile(r"\w+")
_CALL = re.compile(r"\b(\w+)!?\(")


def file_code(outline: Outline, text: str) -> FileCode:
    root, scopes = outline.scopes[0].declared.node, outline.test_scopes()
    prose = (*outline.comments, *filter(None, (it.declared.docstring for it in outline.scopes)))
    code = _blanked(text, map(span_of, prose))
    outside = _blanked(code, ((scope.start, scope.end) for scope in scopes))
    stretches = find_stretches(outline, code)
    live = _blanked(code, ((it.start, it.end) for it in stretches if it.disarmed))
    checks = list(find_checks(outline, code, stretches))
    starts = [start for start, _ in checks]

    def code_of(start: int, end: int, name: str, line: int) -> Code:
        stretch = code[start:end].replace(name, "", 1)
        within = checks[bisect_left(starts, start) : bisect_left(starts, end)]
        calls = frozenset(filterfalse(_is_idle_call, set(_CALL.findall(live, start, end)))) - {name}
        return Code(
            stretch, tuple(_WORD.findall(stretch)), calls, tuple(it for _, it in within), line
        )

    set_up = {
        scope: frozenset(_WORD.findall(outside, scope.start, scope.end))
        for scope in outline.scopes[1:]
        if scope.declared.role == "group"
    }
    rules = outline.rules
    declared = root.find_all(any=any_kind((*rules.definitions, *rules.closures)))
    declared = [node for node in declared if outside[span_of(node)[0]] != " "]
    if not is_test_side(outline.path):
        # Rust keeps its tests beside the code, whose own assertions are no test's.
        holders = {scope.parent for scope in scopes if scope.parent and scope.parent.parent}
        inside = [range(it.start, it.end) for it in holders]
        declared = [node for node in declared if any(span_of(node)[0] in it for it in inside)]
    names = [name for _, name in find_definitions(outline.path, declared, rules)]
    definitions = {name.text(): name.parent() or name for name in names}
    spans = ((name, node, *span_of(node)) for name, node in definitions.items())
    file = outline.file()
    return FileCode(
        file=file,
        tests=tuple(
            TestCode(
                test,
                code_of(scope.start, scope.end, test.name, test.line),
                _around(scope, set_up),
                rows_of(scope, rules, definitions),
            )
            for test, scope in zip(file.tests, scopes, strict=True)
        ),
        helpers={
            name: code_of(start, end, name, line_of(node))
            for name, node, start, end in spans
            if outside[start:end].strip()
        },
        rest=frozenset(_WORD.findall(outside)),
    )


@lru_cache(maxsize=4096)
def _is_idle_call(name: str) -> bool:
    return is_idle(f"{name}()")


def _around(scope: Scope, set_up: dict[Scope, frozenset[str]]) -> frozenset[str]:
    """The outermost group's words hold those of the groups in it."""
    groups = [set_up[outer] for outer in scope.outwards() if outer in set_up]
    return groups[-1] if groups else frozenset()


def _blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """The text with spaces over each span, so that all else keeps its place."""
    parts: list[str] = []
    at = 0
    for start, end in sorted(spans):
        if end > at:
            parts += text[at : max(at, start)], " " * (end - max(at, start))
            at = end
    return "".join((*parts, text[at:]))
