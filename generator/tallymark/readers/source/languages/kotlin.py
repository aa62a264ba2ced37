"""Kotlin: JUnit, kotlin.test and Kotest."""

import re
from collections.abc import Iterator

from ast_grep_py import SgNode

from tallymark.readers.source.languages import junit
from tallymark.readers.source.nodes import (
    Mark,
    arguments_of,
    bare_name,
    children,
    first_child,
    line_of,
    text_of,
    title_of,
)
from tallymark.readers.source.rules import Declaration, Rules, SkipRule

_KOTEST_GROUPS = "describe|context|feature|[gG]iven|`?[wW]hen`?"
_IN_A_COROUTINE = re.compile(r"=\s*run(?:Test|Blocking)\w*(?:<\w+>)?(?:\([^{}]*\))?\s*\{")
_KOTEST = re.compile(rf'(x?)(?:({_KOTEST_GROUPS})|test|it|should|scenario|expect|[tT]hen)\(|"')


def _declarations(root: SgNode) -> Iterator[Declaration]:
    yield Declaration("file", text_of(first_child(first_child(root, "package_header"))), root, 1)
    yield from _members(root)


def _members(block: SgNode | None) -> Iterator[Declaration]:
    for node in children(block, "class_declaration", "object_declaration", "function_declaration"):
        at = first_child(node, "type_identifier", "simple_identifier") or node
        modifiers = first_child(node, "modifiers")
        name, marks = at.text().strip("`"), tuple(map(_mark, children(modifiers, "annotation")))
        if node.kind() == "function_declaration":
            body = _body(node)
            yield from filter(None, [junit.annotated_test(name, node, at, body, marks)])
            continue
        bases = tuple(bare_name(base.text()) for base in children(node, "delegation_specifier"))
        words = {word.text() for word in (*children(modifiers), *node.children()[:2])}
        why_not = junit.why_not_run(name, not words.isdisjoint(("abstract", "interface")))
        yield Declaration(
            "group", name, node, line_of(at), marks=marks, bases=bases, may_not_run=why_not
        )
        yield from _members(first_child(node, "class_body"))
        if any(base.endswith("Spec") for base in bases):
            yield from filter(None, map(_kotest, node.find_all(kind="call_expression")))


def _body(function: SgNode) -> SgNode | None:
    """In `fun a() = runTest { }`, the lambda is the test."""
    body = first_child(function, "function_body")
    is_wrapped = body and _IN_A_COROUTINE.match(body.text())
    return body.find(kind="lambda_literal") if body and is_wrapped else body


def _mark(annotation: SgNode) -> Mark:
    call = first_child(annotation, "constructor_invocation")
    name = text_of(first_child(call or annotation, "user_type"))
    return Mark(name, line_of(annotation), arguments_of(first_child(call, "value_arguments")))


def _kotest(call: SgNode) -> Declaration | None:
    """`test("title") { }`, or `"title" { }`. A title that begins `!` skips, and `f:` focuses."""
    found = _KOTEST.match(call.text())
    block = first_child(first_child(first_child(call, "call_suffix"), "annotated_lambda"))
    title = call.find(kind="string_literal") if found and block else None
    if not found or not block or not title or title.range().end.index > block.range().start.index:
        return None
    name, dynamic = title_of(title)
    prefixes = {"skip": bool(found[1]) or name.startswith("!"), "focus": name.startswith("f:")}
    marks = tuple(Mark(mark, line_of(call)) for mark, present in prefixes.items() if present)
    name = name.removeprefix("!").removeprefix("f:")
    return Declaration(
        "group" if found[2] else "test", name, call, line_of(call), block, marks, dynamic=dynamic
    )


RULES = Rules(
    language="kotlin",
    grammars={".kt": "kotlin"},
    test_paths=junit.TEST_PATHS,
    collected_paths=junit.COLLECTED_PATHS,
    declarations=_declarations,
    comments=("line_comment", "multiline_comment"),
    imports=("package_header", "import_list"),
    calls=("call_expression", "infix_expression"),
    branches=("if_expression", "when_expression", "catch_block", "function_declaration"),
    skip_marks=(*junit.SKIP_MARKS, SkipRule("skip|Ignored")),
    skip_calls=junit.SKIP_CALLS,
    focus_marks="focus",
    handlers=("catch_block",),
    catches_failures=junit.CATCHES_FAILURES,
    checks=junit.CHECKS + r"|coVerify\w*|[^\n{]*[ .]should[A-Z]",
    definitions={
        "function_declaration": "function",
        "class_declaration": "type",
        "object_declaration": "type",
        "type_alias": "type",
        "enum_entry": "field",
        "class_parameter": "field",
        "variable_declaration": "variable",
    },
    closures=("lambda_literal",),
    identifiers=("simple_identifier", "type_identifier"),
)
