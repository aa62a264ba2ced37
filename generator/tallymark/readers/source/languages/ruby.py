"""Ruby: RSpec, Minitest and Rails' `test "title"`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ast_grep_py import SgNode

from tallymark.readers.source.nodes import (
    Mark,
    any_kind,
    argument_of,
    bare_name,
    children,
    line_of,
    text_of,
    title_of,
)
from tallymark.readers.source.rules import Declaration, Rules, SkipRule

_SHARED = r"shared_examples(?:_for)?|shared_context"
_BLOCK = re.compile(
    rf"([xf]?)(?:(describe|context|feature|{_SHARED})|it|specify|example|scenario|test)"
    r"|(skip|pending)"
)


def _declarations(root: SgNode) -> Iterator[Declaration]:
    for node in root.find_all(any=any_kind(("call", "class", "module", "method"))):
        name, body = text_of(node.field("name")), node.field("body")
        if node.kind() == "call":
            yield from filter(None, [_block(node)])
        elif node.kind() != "method":
            bases = tuple(bare_name(base.text()) for base in children(node.field("superclass")))
            mixed_in = node.kind() == "module" and any(children(body, "method"))
            yield Declaration(
                "group", name, node, line_of(node), body, bases=bases,
                may_not_run=f"`{name}` runs only where it is included" * mixed_in,
            )  # fmt: skip
        elif name.startswith("test_"):
            yield Declaration("test", name, node, line_of(node), body or node.children()[-1])


def _block(call: SgNode) -> Declaration | None:
    method, block = text_of(call.field("method")), call.field("block")
    found = _BLOCK.fullmatch(method)
    if not found or text_of(call.field("receiver")) not in ("", "RSpec"):
        return None
    given = children(call.field("arguments"))
    if not block and (found[3] or not given or given[0].kind() != "string"):
        return None
    # RSpec joins a described class to the words after it.
    titles = [_title(node) for node in given[:2] if node.kind() != "pair"]
    titles = titles if len(titles) > 1 and given[1].kind() == "string" else titles[:1]
    name = "".join(f"{'' if it[:1] in '#.' else ' '}{it}" for it, _ in titles[1:])
    name = titles[0][0] + name if titles else f"${{{' '.join(text_of(block).split())[:80]}}}"
    implied = {"x": "skip", "f": "focus"}.get(found[1]) or found[3] or ("" if block else "todo")
    marks = [*_metadata(given[len(titles) :]), *([Mark(implied, line_of(call))] if implied else [])]
    return Declaration(
        "group" if found[2] else "test", name, call, line_of(call), block, tuple(marks),
        dynamic=not titles or any(dynamic for _, dynamic in titles),
        may_not_run="it runs only where it is included" * bool(re.fullmatch(_SHARED, method)),
    )  # fmt: skip


def _title(node: SgNode) -> tuple[str, bool]:
    if node.kind() in ("constant", "scope_resolution", "simple_symbol"):
        return node.text().lstrip(":"), False
    return title_of(node)


def _metadata(given: list[SgNode]) -> Iterator[Mark]:
    for node in given:
        option = argument_of(node)
        if node.kind() == "simple_symbol":
            yield Mark(node.text()[1:], line_of(node))
        elif option.key and option.text != "false":
            yield Mark(option.key, line_of(node), (replace(option, key=""),))


RULES = Rules(
    language="ruby",
    grammars={".rb": "ruby"},
    test_paths=re.compile(r"_(?:spec|test)\.rb$|(?:^|/)(?:test_[^/]*$|spec/|test/)"),
    collected_paths=re.compile(r"_(?:spec|test)\.rb$|(?:^|/)(?:test|spec)_[^/]*$"),
    declarations=_declarations,
    comments=("comment",),
    imports=(),
    calls=("call", "identifier"),
    branches=(
        "if", "unless", "if_modifier", "unless_modifier", "when", "rescue", "conditional",
        "binary", "method",
    ),
    skip_marks=(
        SkipRule("skip", "maybe-if"),
        SkipRule("pending", "maybe-if", "expected-failure"),
        SkipRule("todo", kind="todo"),
        SkipRule("if|unless", "environment"),
    ),
    skip_calls=(SkipRule("skip|omit"), SkipRule("pending", kind="expected-failure")),
    focus_marks="focus",
    handlers=("rescue",),
    catches_failures=r"rescue [^\n]*\b(?:Exception|ExpectationNotMetError|Assertion)\b",
    checks=r"(?:assert|refute|expect_)\w*[ (]|(?:expect|is_expected|should|should_not|flunk)\b"
    r"|[^\n]*\.(?:must_\w+|wont_\w+|should)\b",
    definitions={
        "method": "function",
        "singleton_method": "function",
        "class": "type",
        "module": "module",
        "assignment": "variable",
        "call": "field",
    },
    closures=("do_block", "block"),
    identifiers=("identifier", "constant", "simple_symbol", "instance_variable"),
)  # fmt: skip
