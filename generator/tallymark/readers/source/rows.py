"""Reads the rows of parameters that a test runs for, where they are written out."""

import re
from collections.abc import Iterator, Mapping

from ast_grep_py import SgNode

from tallymark.evidence.source import TableRow
from tallymark.readers.source.nodes import children, first_child, line_of, one_line
from tallymark.readers.source.outline import Scope
from tallymark.readers.source.rules import Rules

_LISTS = ("list", "tuple", "array", "literal_value", "element_value_array_initializer")
_WRAPPERS = ("as_expression", "satisfies_expression", "parenthesized_expression", "expression_list")
_WORD = re.compile(r"\w+")
_SKIPPED = re.compile(
    r"""marks *= *\[?[\w.]*\b(?:skip|xfail)\b(?!\(\s*(?!reason|strict|raises)[^\s"')])"""
    r"|\b(?:[sS]kip|Ignore) *[:=] *(?:true|\")"
)


def rows_of(
    test: Scope, rules: Rules, definitions: Mapping[str, SgNode]
) -> tuple[TableRow, ...] | None:
    """None where it has no table, or where some rows are made at run time."""
    owners = [scope.declared for scope in test.outwards() if scope.declared.parametrised]
    if not owners and rules.language == "go":
        owners = [test.declared]
    marked = [
        _row(", ".join(f"{it.key}={it.text}".lstrip("=") for it in mark.arguments), mark.line)
        for owner in owners
        for mark in owner.marks
        if re.fullmatch(rules.row_marks, mark.name)
    ]
    tables = [_written_out(it, definitions) for owner in owners for it in rules.tables(owner)]
    if None in tables or not (marked or tables):
        return None
    return (*marked, *(row for table in filter(None, tables) for row in _rows(table)))


def _written_out(table: SgNode, definitions: Mapping[str, SgNode]) -> SgNode | None:
    node: SgNode | None = table
    if table.kind() == "identifier" and (definition := definitions.get(table.text())):
        node = definition.field("right") or definition.field("value")
    while node and node.kind() in _WRAPPERS:
        node = first_child(node)
    if node and node.kind() == "composite_literal":
        node = node.field("body")
    is_spread = bool(children(node, "list_splat", "spread_element"))
    return node if node and node.kind() in (*_LISTS, "template_string") and not is_spread else None


def _rows(table: SgNode) -> Iterator[TableRow]:
    if table.kind() != "template_string":
        return (_row(node.text(), line_of(node)) for node in children(table))
    lines = enumerate(table.text().split("\n"), line_of(table))
    return (_row(text, line) for line, text in lines if "${" in text)


def _row(text: str, line: int) -> TableRow:
    return TableRow(one_line(text), tuple(_WORD.findall(text)), line, bool(_SKIPPED.search(text)))
