"""Python: pytest and unittest."""

import re
from collections.abc import Iterator, Mapping

from ast_grep_py import SgNode

from tallymark.readers.source.nodes import (
    Mark,
    arguments_of,
    bare_name,
    children,
    first_child,
    line_of,
    text_of,
)
from tallymark.readers.source.rules import Declaration, Rules, SkipRule

_BRANCHES = ("if_statement", "try_statement", "match_statement", "conditional_expression")
_HOLDERS = (*_BRANCHES[:2], "block", "elif_clause", "else_clause", "with_statement")
_PARAMETERS = re.compile(r"parametrize|parameterized\w*|expand|data|product")
_UNSET = re.compile(r"(test\w*) *= *None")

Aliases = Mapping[str, SgNode]


def _declarations(root: SgNode) -> Iterator[Declaration]:
    aliases = {
        name: value
        for name, value in _assignments(root)
        if re.match(r"[\w.]*\b(mark\.|skip)", value.text())
    }
    imports = children(root, "import_from_statement")
    for renamed in (node for line in imports for node in children(line, "aliased_import")):
        aliases[text_of(renamed.field("alias"))] = renamed.field("name") or renamed
    marks = _own_marks(root, aliases)
    yield Declaration("file", "", root, 1, marks=marks, docstring=_docstring(root))
    yield from _members(root, aliases)


def _members(block: SgNode | None, aliases: Aliases) -> Iterator[Declaration]:
    members = [(whole, whole.field("definition") or whole) for whole in children(block)]
    last = {text_of(node.field("name")): node for _, node in members}
    for whole, node in members:
        kind, name = node.kind(), text_of(node.field("name"))
        hidden = "" if last[name] is node else f"line {line_of(last[name])} defines `{name}` again"
        if kind in _HOLDERS:
            yield from _members(node, aliases)
        elif kind == "class_definition":
            yield _class(whole, node, aliases, hidden)
            yield from _members(node.field("body"), aliases)
        elif kind == "expression_statement" and (unset := _UNSET.fullmatch(node.text())):
            if block and block.kind() == "block":
                yield _unset(unset[1], node)
        elif kind == "function_definition" and name.startswith("test"):
            marks, body = _decorators(whole, aliases), node.field("body")
            if not any(mark.last_name.endswith(("fixture", "property")) for mark in marks):
                yield Declaration(
                    "test", name, whole, line_of(node), body, marks, _docstring(body),
                    parametrised=any(_PARAMETERS.fullmatch(mark.last_name) for mark in marks),
                    never_runs=hidden,
                )  # fmt: skip


def _unset(name: str, node: SgNode) -> Declaration:
    """A subclass turns an inherited test off with `test_name = None`."""
    marks = (Mark("__test__", line_of(node)),)
    return Declaration("test", name, node, line_of(node), marks=marks, may_not_run="it is None")


def _class(whole: SgNode, node: SgNode, aliases: Aliases, hidden: str) -> Declaration:
    name, body = text_of(node.field("name")), node.field("body")
    given = children(node.field("superclasses"), "identifier", "attribute", "subscript")
    bases = tuple(bare_name(aliases.get(base.text(), base).text()) for base in given)
    marks = (*_decorators(whole, aliases), *_own_marks(body, aliases))
    collected = name.startswith("Test") or any(base.endswith("TestCase") for base in bases)
    collected = collected and not any(mark.name == "__test__" for mark in marks)
    methods = (text_of(it.field("name")) for it in children(body, "function_definition"))
    if collected and not bases and "__init__" in methods:
        hidden = "pytest collects no class that has an `__init__`"
    return Declaration(
        "group", name, whole, line_of(node), body, marks, _docstring(body), bases,
        parametrised=any(_PARAMETERS.fullmatch(mark.last_name) for mark in marks),
        may_not_run="" if collected else f"`{name}` may only be a base for other classes",
        never_runs=hidden,
    )  # fmt: skip


def _tables(declared: Declaration) -> Iterator[SgNode]:
    for call in filter(None, map(first_child, children(declared.node, "decorator"))):
        given = children(call.field("arguments"))
        at = {"parametrize": 1, "expand": 0}.get(text_of(call.field("function")).split(".")[-1])
        if at is not None and len(given) > at:
            yield given[at].field("value") or given[at]


def _decorators(whole: SgNode, aliases: Aliases) -> tuple[Mark, ...]:
    expressions = (first_child(decorator) for decorator in children(whole, "decorator"))
    return tuple(_mark(expression, aliases) for expression in expressions if expression)


def _own_marks(block: SgNode | None, aliases: Aliases) -> tuple[Mark, ...]:
    """Those that a module or a class gives itself by assignment."""
    marks: list[Mark] = []
    for name, value in _assignments(block):
        if name == "pytestmark":
            listed = children(value) if value.kind() in ("list", "tuple") else [value]
            marks += (_mark(node, aliases) for node in listed)
        elif name == "__test__" and value.text() == "False":
            marks.append(Mark(name, line_of(value)))
    return tuple(marks)


def _mark(expression: SgNode, aliases: Aliases) -> Mark:
    node = aliases.get(expression.text(), expression)
    name = text_of(node.field("function") or node)
    # The rows of a table of parameters are data, and may be thousands.
    data = _PARAMETERS.fullmatch(name.rpartition(".")[2])
    return Mark(name, line_of(expression), () if data else arguments_of(node.field("arguments")))


def _assignments(block: SgNode | None) -> Iterator[tuple[str, SgNode]]:
    for statement in children(block, "expression_statement"):
        assignment = first_child(statement, "assignment")
        if assignment and (value := assignment.field("right")):
            yield text_of(assignment.field("left")), value


def _docstring(block: SgNode | None) -> SgNode | None:
    first = block.child(0) if block else None
    while first and first.kind() == "comment":
        first = first.next()
    is_expression = first and first.kind() == "expression_statement"
    return first_child(first, "string") if is_expression else None


RULES = Rules(
    language="python",
    grammars={".py": "python"},
    test_paths=re.compile(r"(?:^|/)(?:test[^/]*|[^/]*_tests?)\.py$|(?:^|/)(?:tests?|testing)/"),
    collected_paths=re.compile(r"(?:^|/)(?:test_[^/]*|[^/]*_test|tests)\.py$"),
    declarations=_declarations,
    comments=("comment",),
    imports=("import_statement", "import_from_statement", "future_import_statement"),
    calls=("call", "assert_statement", "raise_statement"),
    branches=(*_BRANCHES, "boolean_operator", "function_definition", "lambda"),
    skip_marks=(
        SkipRule(r"(?:.*\.)?skip|__test__"),
        SkipRule(r"(?:.*\.)?skip[iI]f", "if"),
        SkipRule(r"(?:.*\.)?skipUnless", "unless"),
        SkipRule(r"(?:.*\.)?(?:xfail|expectedFailure)", "if", "expected-failure"),
    ),
    skip_calls=(
        SkipRule(r"pytest\.skip|self\.skipTest|(?:unittest\.)?SkipTest"),
        SkipRule(r"pytest\.xfail", kind="expected-failure"),
        SkipRule(r"(?:pytest\.)?importorskip", "environment"),
    ),
    focus_marks=r"(?:pytest\.)?mark\.(?:only|focus)",
    handlers=("except_clause", "with_statement"),
    catches_failures=r"except:|(?:except|with [\w.]*suppress\()[^:]*"
    r"\b(?:AssertionError|(?:Base)?Exception)\b",
    tables=_tables,
    checks=r"assert\b|raise AssertionError|(?:[\w.]+\.)?(?:_?assert\w*|raises\w*|warns|fail"
    r"|deprecated_call|(?:no_)?(?:fn|re_)match_lines?\w*)\(",
    definitions={
        "function_definition": "function",
        "class_definition": "type",
        "assignment": "variable",
    },
    identifiers=("identifier",),
)
