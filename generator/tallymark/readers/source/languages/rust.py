"""Rust: `#[test]`, and the attributes that stand in for it."""

import re
from collections.abc import Iterator

from ast_grep_py import SgNode

from tallymark.readers.source.nodes import (
    Mark,
    argument_of,
    arguments_of,
    children,
    first_child,
    line_of,
    text_of,
)
from tallymark.readers.source.rules import Declaration, Rules, SkipRule

_PARAMETRISED = ("rstest", "test_case", "test_matrix")
_TESTS = ("test", "wasm_bindgen_test", "quickcheck", *_PARAMETRISED)
_NEVER = re.compile(r"(?:test)?(?:any\(\)|not\(test\)|(?i:false|never|disabled?|ignored?|skip))")


def _members(block: SgNode | None) -> Iterator[Declaration]:
    marks: list[Mark] = []
    for node in children(block):
        if node.kind() == "attribute_item":
            marks += map(_mark, children(node, "attribute"))
            continue
        name, body = text_of(node.field("name")), node.field("body")
        names = {mark.last_name for mark in marks}
        needs = "".join(it.text for mark in marks if mark.name == "cfg" for it in mark.arguments)
        why_not = "it is compiled under a `cfg`" if needs.replace("test", "") else ""
        never = "its `cfg` never holds" if _NEVER.fullmatch(needs) else ""
        if node.kind() == "mod_item" and body:
            yield Declaration(
                "group", name, node, line_of(node), body, tuple(marks),
                may_not_run=why_not, never_runs=never,
            )  # fmt: skip
            yield from _members(body)
        elif node.kind() == "function_item" and not names.isdisjoint(_TESTS):
            yield Declaration(
                "test", name, node, line_of(node), body, tuple(marks),
                parametrised=not names.isdisjoint(_PARAMETRISED), may_not_run=why_not,
                never_runs=never,
            )  # fmt: skip
        marks = []


def _mark(attribute: SgNode) -> Mark:
    name, value = text_of(first_child(attribute)).replace("::", "."), attribute.field("value")
    given = (argument_of(value),) if value else arguments_of(attribute.field("arguments"))
    if name == "cfg_attr" and any(it.text == "ignore" for it in given):
        name = "cfg_attr.ignore"
    return Mark(name, line_of(attribute), given)


RULES = Rules(
    language="rust",
    grammars={".rs": "rust"},
    test_paths=re.compile(""),
    test_hint="test",
    declarations=_members,
    comments=("line_comment", "block_comment"),
    imports=("use_declaration", "inner_attribute_item"),
    calls=("macro_invocation", "call_expression"),
    branches=("if_expression", "match_arm"),
    skip_marks=(SkipRule("ignore"), SkipRule(r"cfg_attr\.ignore", "environment")),
    skip_calls=(),
    row_marks=r"case(?:\.\w+)?|test_case",
    checks=r"(?:\w+::)*(?:\w*assert\w*|panic|unreachable)[!(]|\w+_(?:eq|ne)!|[^{]*\.(?:unwrap_err|assert)\(",
    definitions={
        "function_item": "function",
        "function_signature_item": "function",
        "macro_definition": "function",
        "struct_item": "type",
        "enum_item": "type",
        "union_item": "type",
        "trait_item": "type",
        "type_item": "type",
        "mod_item": "module",
        "const_item": "variable",
        "static_item": "variable",
        "field_declaration": "field",
        "enum_variant": "field",
    },
    grammar_gaps=((r"\bstr(?=!\[)", "s"),),
    closures=("impl_item",),
    identifiers=("identifier", "type_identifier", "field_identifier", "shorthand_field_identifier"),
)
