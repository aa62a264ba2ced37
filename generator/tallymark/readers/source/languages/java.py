"""Java: JUnit 3, 4 and 5, and TestNG."""

from collections.abc import Iterator
from dataclasses import replace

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
)
from tallymark.readers.source.rules import Declaration, Rules


def _declarations(root: SgNode) -> Iterator[Declaration]:
    package = text_of(first_child(first_child(root, "package_declaration")))
    yield Declaration("file", package, root, 1)
    yield from _members(root, False)


def _members(block: SgNode | None, by_name: bool) -> Iterator[Declaration]:
    """In JUnit 3 a test is known `by_name`."""
    for node in children(block, "class_declaration", "interface_declaration", "method_declaration"):
        at, body = node.field("name") or node, node.field("body")
        modifiers = first_child(node, "modifiers")
        name, marks = at.text(), _annotations(modifiers)
        words = {word.text() for word in modifiers.children()} if modifiers else set()
        if node.kind() != "method_declaration":
            listed = first_child(first_child(node, "super_interfaces", "extends_interfaces"))
            given = (*children(node.field("superclass")), *children(listed))
            bases = tuple(bare_name(base.text()) for base in given)
            is_abstract = "abstract" in words or node.kind() == "interface_declaration"
            yield Declaration(
                "group", name, node, line_of(at), body, marks, bases=bases,
                may_not_run=junit.why_not_run(name, is_abstract),
            )  # fmt: skip
            yield from _members(body, "TestCase" in bases)
        elif test := junit.annotated_test(name, node, at, body, marks):
            hiding = "".join(words & {"private"})
            yield replace(test, never_runs=hiding and "JUnit runs no private method")
        elif by_name and name.startswith("test") and "public" in words:
            yield Declaration("test", name, node, line_of(at), body, marks)


def _tables(declared: Declaration) -> Iterator[SgNode]:
    for annotation in children(first_child(declared.node, "modifiers"), "annotation"):
        if text_of(annotation.field("name")).endswith("Source"):
            yield annotation.find(kind="element_value_array_initializer") or annotation


def _annotations(modifiers: SgNode | None) -> tuple[Mark, ...]:
    return tuple(
        Mark(text_of(node.field("name")), line_of(node), arguments_of(node.field("arguments")))
        for node in children(modifiers, "annotation", "marker_annotation")
    )


RULES = Rules(
    language="java",
    grammars={".java": "java"},
    test_paths=junit.TEST_PATHS,
    collected_paths=junit.COLLECTED_PATHS,
    declarations=_declarations,
    comments=("line_comment", "block_comment"),
    imports=("package_declaration", "import_declaration"),
    calls=("method_invocation", "assert_statement"),
    branches=("if_statement", "switch_expression", "catch_clause", "method_declaration"),
    skip_marks=junit.SKIP_MARKS,
    skip_calls=junit.SKIP_CALLS,
    handlers=("catch_clause",),
    catches_failures=junit.CATCHES_FAILURES,
    tables=_tables,
    checks=junit.CHECKS + r"|[\s\S]*\.andExpect\(",
    definitions={
        "method_declaration": "function",
        "constructor_declaration": "function",
        "class_declaration": "type",
        "interface_declaration": "type",
        "enum_declaration": "type",
        "record_declaration": "type",
        "annotation_type_declaration": "type",
        "enum_constant": "field",
        "variable_declarator": "variable",
    },
    closures=("lambda_expression",),
    identifiers=("identifier", "type_identifier"),
)
