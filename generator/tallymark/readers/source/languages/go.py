"""Go: the `testing` package with its subtests, and testify's suites."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from ast_grep_py import SgNode

from tallymark.readers.source.nodes import (
    Argument,
    Mark,
    bare_name,
    children,
    first_child,
    line_of,
    span_of,
    text_of,
    title_of,
)
from tallymark.readers.source.rules import Declaration, Rules, SkipRule

_TEST_NAME = re.compile(r"(?!TestMain$)(?:Test|Fuzz|Example)(?![a-z])\w*")
_OUTPUT = re.compile(r"//\s*(?:unordered )?output:", re.I)
_BUILD_TAGS = re.compile(r"//(?:go:build| \+build) (.+)")
_NEVER = ("ignore", "ignored", "never", "false", "skip", "disabled", "exclude", "none", "broken")
_GINKGO = re.compile(r"(?:ginkgo\.)?([FXP]?)(?:(Describe|Context|When)|It|Specify)\(")
_TABLE_NAME = re.compile(r"(?i)^\w*(?:tests|cases)$|^\[\]struct")


def _declarations(root: SgNode) -> Iterator[Declaration]:
    yield _file(root)
    if any("/ginkgo" in line.text() for line in children(root, "import_declaration")):
        calls = root.find_all(kind="call_expression", regex=f"^{_GINKGO.pattern}")
        yield from filter(None, map(_spec, calls))
    # One search of the file, since each search compiles its pattern anew.
    has_runs = ".Run(" in root.text()
    runs = root.find_all(kind="call_expression", regex=r"^\w+\.Run\(") if has_runs else []
    starts = [span_of(call)[0] for call in runs]
    for node in children(root, "function_declaration", "method_declaration"):
        name = text_of(node.field("name"))
        if not _TEST_NAME.fullmatch(name):
            continue
        is_example = name.startswith("Example")
        # An example with no expected output is compiled and never run.
        if is_example and not _OUTPUT.search(node.text()):
            continue
        first, end = (bisect_left(starts, at) for at in span_of(node))
        subtests = [_subtest(call) for call in runs[first:end]]
        suite = bare_name(text_of(node.field("receiver"))[1:])
        yield Declaration(
            "test", name, node, line_of(node), None if is_example else node.field("body"),
            parametrised=any(it and it.dynamic for it in subtests),
            may_not_run=suite and f"it runs only as a part of the suite `{suite}`",
        )  # fmt: skip
        yield from (it for it in subtests if it and not it.dynamic and not _in_table(it, subtests))


def _file(root: SgNode) -> Declaration:
    package = text_of(first_child(first_child(root, "package_clause")))
    lines = ((line_of(it), _BUILD_TAGS.match(it.text())) for it in children(root, "comment"))
    line, tags = next(((line, found[1].strip()) for line, found in lines if found), (1, ""))
    if not tags:
        return Declaration("file", package, root, 1)
    mark = Mark("go:build ignore" if tags in _NEVER else "go:build", line, (Argument("", tags),))
    return Declaration("file", package, root, 1, marks=(mark,), may_not_run=f"it needs `{tags}`")


def _spec(call: SgNode) -> Declaration | None:
    """One of Ginkgo's. A leading `F` focuses it, and an `X` or a `P` skips it."""
    found, given = _GINKGO.match(call.text()), children(call.field("arguments"))
    function = next((node for node in given[1:] if node.kind() == "func_literal"), None)
    if not found or not function or text_of(call.field("function")) != found[0][:-1]:
        return None
    name, dynamic = title_of(given[0])
    words = [{"F": "Focus", "": ""}.get(found[1], "Pending"), *map(text_of, given[1:-1])]
    return Declaration(
        "group" if found[2] else "test", name, call, line_of(call), function.field("body"),
        tuple(Mark(word, line_of(call)) for word in words if word in ("Focus", "Pending")),
        dynamic=dynamic, may_not_run="it runs only as a part of a Ginkgo suite",
    )  # fmt: skip


def _tables(declared: Declaration) -> Iterator[SgNode]:
    """What a loop of subtests ranges over. A loop that runs none may only be set-up."""
    for loop in children(first_child(declared.body, "statement_list"), "for_statement"):
        clause = first_child(loop, "range_clause")
        table = clause.field("right") if clause else None
        if table and (".Run(" in loop.text() or _TABLE_NAME.search(table.text()[:40])):
            before = (it for it in loop.prev_all() if text_of(it.field("left")) == table.text())
            yield next((it.field("right") or it for it in before), table)


def _subtest(call: SgNode) -> Declaration | None:
    given = children(call.field("arguments"))
    if len(given) != 2 or not text_of(call.field("function")).endswith(".Run"):
        return None
    function = given[1] if given[1].kind() == "func_literal" else None
    if function is None and not call.text().startswith("t."):
        return None
    name, dynamic = title_of(given[0])
    body = function.field("body") if function else None
    return Declaration("test", name, call, line_of(call), body, dynamic=dynamic)


def _in_table(subtest: Declaration, others: list[Declaration | None]) -> bool:
    """The rows of a table have no names in the source, so what they hold belongs to their test."""
    at = subtest.node.range().start.index
    spans = (other.node.range() for other in others if other and other.dynamic)
    return any(span.start.index < at < span.end.index for span in spans)


RULES = Rules(
    language="go",
    grammars={".go": "go"},
    test_paths=re.compile(r"_test\.go$"),
    collected_paths=re.compile(r"^(?!(?:.*/)?[_.])(?!.*_(?:windows|darwin|linux|\w*bsd)_test\.go)"),
    declarations=_declarations,
    comments=("comment",),
    imports=("package_clause", "import_declaration"),
    calls=("call_expression",),
    branches=(
        "if_statement", "expression_case", "type_case", "communication_case", "default_case",
        "function_declaration", "method_declaration", "short_var_declaration",
    ),
    skip_marks=(SkipRule("go:build ignore|Pending"),),
    focus_marks="Focus",
    tables=_tables,
    skip_calls=(SkipRule(r"\w+(?:\.T\(\))?\.Skip(?:f|Now)?|Skip"),),
    checks=r"(?:[tfb]|tb|tt|\w+\.T\(\))\.(?:Error|Fatal|Fail)\w*\(|(?:assert|require|is|qt)\.\w+\("
    r"|(?:s|suite)\.(?:Require|Assert|Equal|NoError|Error|True|False|Nil|NotNil|Len|Contains)\w*\("
    r"|(?:\w+\.)?(?:Expect|[aA]ssert\w*)\(",
    definitions={
        "function_declaration": "function",
        "method_declaration": "function",
        "method_elem": "function",
        "type_spec": "type",
        "type_alias": "type",
        "field_declaration": "field",
        "const_spec": "variable",
        "var_spec": "variable",
    },
    closures=("func_literal",),
    identifiers=("identifier", "field_identifier", "type_identifier"),
)  # fmt: skip
