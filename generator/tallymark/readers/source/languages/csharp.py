"""C#: xUnit.net, NUnit and MSTest."""

import re
from collections.abc import Iterator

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

_PARAMETRISED = re.compile(r"\w*Theory|TestCase(?:Source)?|DataTestMethod|DataRow|DynamicData")
_TEST = re.compile(rf"\w*Fact|Test|TestMethod|{_PARAMETRISED.pattern}")
_NAMESPACES = ("namespace_declaration", "file_scoped_namespace_declaration")
_CONDITIONAL = ("preproc_if", "preproc_elif", "preproc_else")


def _declarations(root: SgNode) -> Iterator[Declaration]:
    namespace = first_child(root, *_NAMESPACES)
    yield Declaration("file", text_of(namespace.field("name")) if namespace else "", root, 1)
    yield from _members(root)


def _members(block: SgNode | None) -> Iterator[Declaration]:
    for node in children(block):
        kind, at, body = node.kind(), node.field("name") or node, node.field("body")
        if kind in (*_NAMESPACES, *_CONDITIONAL):
            yield from _members(body or node)
        elif kind == "class_declaration":
            bases = tuple(
                bare_name(base.text()) for base in children(first_child(node, "base_list"))
            )
            is_abstract = any(word.text() == "abstract" for word in children(node, "modifier"))
            yield Declaration(
                "group", at.text(), node, line_of(at), body, _attributes(node), bases=bases,
                may_not_run=f"`{at.text()}` is only a base for other classes" * is_abstract,
            )  # fmt: skip
            yield from _members(body)
        elif kind == "method_declaration":
            marks = _attributes(node)
            names = [mark.last_name for mark in marks]
            shown = (m.arguments[0].string for m in marks if m.name.endswith("Fact.DisplayName"))
            if any(map(_TEST.fullmatch, names)):
                yield Declaration(
                    "test", at.text(), node, line_of(at), body, marks,
                    parametrised=any(map(_PARAMETRISED.fullmatch, names)),
                    display_name=next(shown, "") or "",
                )  # fmt: skip


def _attributes(node: SgNode) -> tuple[Mark, ...]:
    marks = [
        Mark(
            text_of(attribute.field("name")).removesuffix("Attribute"),
            line_of(attribute),
            arguments_of(first_child(attribute, "attribute_argument_list")),
        )
        for attributes in children(node, "attribute_list")
        for attribute in children(attributes, "attribute")
    ]
    return (*marks, *(option for mark in marks for option in mark.options()))


RULES = Rules(
    language="csharp",
    grammars={".cs": "csharp"},
    test_paths=re.compile(r"Test|Specs?\b|Facts\b|(?:^|[/.])tests?/"),
    declarations=_declarations,
    comments=("comment",),
    imports=("using_directive", "file_scoped_namespace_declaration"),
    calls=("invocation_expression",),
    branches=("if_statement", "switch_section", "catch_clause", "method_declaration", "preproc_if"),
    skip_marks=(
        SkipRule(r"(?:\w+\.)*(?:Fact|Theory)\.Skip(?:When|Unless)|Platform", "environment"),
        SkipRule(r"(?:NUnit\.Framework\.)?(?:Ignore|Explicit)|[\w.]*(?:Fact|Theory)\.Skip"),
    ),
    skip_calls=(
        SkipRule(r"Assert\.(?:Ignore|Inconclusive|Skip)"),
        SkipRule(r"Skip\.If|Assert\.SkipWhen", "if"),
        SkipRule(r"Skip\.IfNot|Assert\.SkipUnless|Assume\.That", "unless"),
    ),
    handlers=("catch_clause",),
    catches_failures=r"catch\s*(?:\{|\((?:System\.|Xunit|\w*Assert\w*)?Exception\b)",
    row_marks="InlineData|TestCase|DataRow",
    checks=r"\w*Assert\w*[.(]|Verify\w*\(|[^{]*\.(?:Should\w*|Verify\w*|Received)[(<]",
    definitions={
        "method_declaration": "function",
        "constructor_declaration": "function",
        "local_function_statement": "function",
        "class_declaration": "type",
        "interface_declaration": "type",
        "struct_declaration": "type",
        "record_declaration": "type",
        "enum_declaration": "type",
        "delegate_declaration": "type",
        "property_declaration": "field",
        "enum_member_declaration": "field",
        "variable_declarator": "variable",
    },
    # A directive around one more base, attribute or argument.
    grammar_gaps=((r"#if .*\n[ \t]*[,.\[][^{#]{0,400}#endif", " "),),
    closures=("lambda_expression", "accessor_declaration"),
    identifiers=("identifier",),
)
