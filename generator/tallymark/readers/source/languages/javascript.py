"""JavaScript and TypeScript: Jest, Vitest, Mocha, Jasmine, Playwright, AVA and `node:test`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ast_grep_py import SgNode

from tallymark.readers.source.nodes import (
    Argument,
    Mark,
    arguments_of,
    children,
    first_child,
    line_of,
    text_of,
    title_of,
)
from tallymark.readers.source.rules import Declaration, Rules, SkipRule

_TESTS = r"[xf]?it|x?test|x?specify"
_GROUPS = r"[xf]?describe|x?context|suite"
# Projects wrap the runner's own, as `itOnLinux`, `dbTest` or `describeWithServer`.
_WRAPPERS = r"(?:it|test|describe)[A-Z_]\w*|\w+(?:Test|It|Describe)"
_CALLEE = rf"^(?:\(|(?:t\.|Deno\.)?(?:{_TESTS}|{_GROUPS}|{_WRAPPERS})\b)"
_NOT_DECLARING = re.compile(r"(?:before|after|around)\w*|step|use|extend|configure|slow|mock\w*|on")
_FUNCTIONS = ("arrow_function", "function_expression", "generator_function")
_TABLES = ("each", "for", "prop")
_OPTIONS = ("skip", "only", "todo", "fails", "tag", "tags", "annotation", "meta")
_ROW_VALUE = re.compile(r"%[sdifjoOp#$]|\$[\w#]")

Aliases = Mapping[str, list[Mark]]


def _declarations(root: SgNode) -> Iterator[Declaration]:
    aliases: dict[str, list[Mark]] = {}
    for statement in children(root, "lexical_declaration"):
        for declarator in children(statement, "variable_declarator"):
            value = declarator.field("value")
            if value and (chain := _chain(value, aliases)) and re.match(_CALLEE, chain[0].name):
                aliases[text_of(declarator.field("name"))] = chain
    callee = "|".join((_CALLEE, *(rf"^{name}\b" for name in aliases if name.isidentifier())))
    for call in root.find_all(kind="call_expression", regex=callee):
        if declared := _declaration(call, aliases):
            yield declared


def _declaration(call: SgNode, aliases: Aliases) -> Declaration | None:
    callee, given = call.field("function"), children(call.field("arguments"))
    chain = _chain(callee, aliases) if callee and given and not _is_called(call) else []
    names = [mark.name for mark in chain]
    if not chain or any(map(_NOT_DECLARING.fullmatch, names)):
        return None
    own = bool(re.fullmatch(f"{_TESTS}|{_GROUPS}", names[0]))
    function = next((node for node in given[1:] if node.kind() in _FUNCTIONS), None)
    titled = given[0].kind() in ("string", "template_string", "binary_expression")
    titled = titled and given[0].text().startswith(("'", '"', "`"))
    if not (function and (own or re.fullmatch(_WRAPPERS, names[0]))) and not (own and titled):
        return None
    is_group = any(re.fullmatch(rf"{_GROUPS}|describe\w+|\w+Describe", name) for name in names)
    marks = [*chain[1:], *_options(given[1:])]
    if names[0][0] in "xf" and own:
        marks.append(replace(chain[0], name="skip" if names[0][0] == "x" else "only"))
    if len(given) == 1 and not marks:
        marks.append(replace(chain[0], name="todo"))
    name, dynamic = title_of(given[0])
    tabled = any(name in _TABLES for name in names)
    return Declaration(
        "group" if is_group else "test", name, call, line_of(call),
        function.field("body") if function else None, tuple(marks),
        dynamic=dynamic or (tabled and bool(_ROW_VALUE.search(name))), parametrised=tabled,
        may_not_run="" if own else f"it is declared through `{names[0]}`",
    )  # fmt: skip


def _chain(node: SgNode, aliases: Aliases) -> list[Mark]:
    """`it`, `skip` and `each` for `it.skip.each(rows)`. Empty for any other expression."""
    kind = node.kind()
    if kind == "identifier":
        return aliases.get(node.text()) or [Mark(node.text(), line_of(node))]
    if kind == "ternary_expression":
        return _either(node, aliases)
    inner = first_child(node)
    chain = _chain(inner, aliases) if inner else []
    if chain and kind == "member_expression" and (member := node.field("property")):
        own = [Mark(member.text(), line_of(member))]
        return own if chain[0].name in ("t", "Deno") and len(chain) == 1 else chain + own
    if chain and kind == "call_expression":
        given = () if chain[-1].name in _TABLES else arguments_of(node.field("arguments"))
        last = replace(chain[-1], arguments=given)
        return [*(chain[:-1] or chain), last]
    return chain if kind == "parenthesized_expression" else []


def _either(choice: SgNode, aliases: Aliases) -> list[Mark]:
    """`ready ? it : it.skip` is `it`, skipped under a condition."""
    condition, *branches = children(choice)
    chains = [_chain(branch, aliases) for branch in branches]
    running = min(chains, key=len)
    if not running or not any(mark.name == "skip" for chain in chains for mark in chain):
        return running
    name = "runIf" if running is chains[0] else "skipIf"
    return [*running, Mark(name, line_of(choice), (Argument("", condition.text()),))]


def _options(given: list[SgNode]) -> Iterator[Mark]:
    for node in given:
        for option in arguments_of(node) if node.kind() == "object" else ():
            if option.key in _OPTIONS and option.text != "false":
                yield Mark(option.key, line_of(node), (replace(option, key=""),))


def _tables(declared: Declaration) -> Iterator[SgNode]:
    each = declared.node.field("function")
    given = each.field("arguments") if each else None
    if given and each and text_of(each.field("function")).endswith((".each", ".for")):
        yield from [given] if given.kind() == "template_string" else children(given)[:1]


def _is_called(call: SgNode) -> bool:
    """The inner call of `it.each(rows)(title, body)`."""
    parent = call.parent()
    return parent is not None and parent.kind() in ("call_expression", "member_expression")


RULES = Rules(
    language="javascript",
    grammars={
        # TSX holds JavaScript with JSX, so one set of node kinds serves all.
        **dict.fromkeys((".js", ".jsx", ".mjs", ".cjs", ".tsx"), "tsx"),
        **dict.fromkeys((".ts", ".mts", ".cts"), "typescript"),
    },
    test_paths=re.compile(
        r"(?:^|[/._-])(?:tests?|spec|cy|e2e)\.\w+$|(?:^|/)(?:tests?|__tests__|specs?|e2e)/"
    ),
    # Tests of types run only in a check of types.
    collected_paths=re.compile(r"^(?!.*\.(?:test|spec)-d\.)"),
    declarations=_declarations,
    comments=("comment",),
    imports=("import_statement",),
    calls=("call_expression", "throw_statement"),
    branches=(
        "if_statement", "switch_statement", "catch_clause", "ternary_expression",
        "binary_expression", "function_declaration", "variable_declarator",
    ),
    skip_marks=(
        SkipRule("skip|fixme", "maybe-if"),
        SkipRule("skipIf", "if"),
        SkipRule("runIf|if", "unless"),
        SkipRule("todo", kind="todo"),
        SkipRule("fail|fails|failing", "maybe-if", "expected-failure"),
    ),
    skip_calls=(
        SkipRule(r"(?:this|t|ctx|context|test|testInfo)\.(?:skip|fixme)|skip|pending", "maybe-if"),
        SkipRule(r"test\.fail", "maybe-if", "expected-failure"),
        SkipRule(r"t\.todo", kind="todo"),
    ),
    focus_marks="only",
    handlers=("catch_clause",),
    catches_failures="catch",
    tables=_tables,
    checks=r"throw\b|(?:\w+\.)?(?:expect(?:\.soft|\.poll|[A-Z]\w*)?[(<]|assert\w*[.(<])"
    r"|[^\n]*\.(?:should[.(]|expect\()|[\w.]+\([^\n]*\)\s+\.[\s\S]*\.(?:should|expect)\("
    r"|t\.(?:is|not\w*|true|false|truthy|falsy|ok|\w*[eE]qual|like|throws\w*|regex|snapshot)\(",
    definitions={
        "function_declaration": "function",
        "generator_function_declaration": "function",
        "method_definition": "function",
        "class_declaration": "type",
        "variable_declarator": "variable",
        "assignment_expression": "variable",
        "pair": "field",
        "public_field_definition": "field",
        "function_signature": "function",
        "method_signature": "function",
        "abstract_method_signature": "function",
        "abstract_class_declaration": "type",
        "interface_declaration": "type",
        "type_alias_declaration": "type",
        "enum_declaration": "type",
        "enum_body": "field",
        "enum_assignment": "field",
        "property_signature": "field",
        "internal_module": "module",
    },
    # As in `importOriginal<typeof import("fs")>()`.
    grammar_gaps=((r"""import(?:(?<=typeof import)|(?<=<import))\(["'][^()\n]*\)""", "_"),),
    closures=_FUNCTIONS,
    identifiers=(
        "identifier", "property_identifier", "private_property_identifier", "type_identifier",
        "shorthand_property_identifier", "shorthand_property_identifier_pattern",
    ),
)  # fmt: skip
