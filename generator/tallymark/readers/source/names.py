"""Finds where names are defined and where they are used."""

import re
from collections.abc import Collection, Iterable, Iterator

from ast_grep_py import SgNode

from tallymark.evidence.source import Definition, DefinitionKind, Use
from tallymark.readers.source.nodes import any_kind, bare_name, children, line_of, text_of
from tallymark.readers.source.rules import Rules

_NAME_FIELDS = ("name", "left", "key", "property")
_PATTERNS = ("pattern_list", "tuple_pattern", "object_pattern", "array_pattern", "enum_body")
_OWN_ATTRIBUTE = re.compile(r"(?:self|cls|this|exports|module\.exports|\w+\.prototype)\.\w+|@\w+")
_FUNCTION_VALUES = ("arrow_function", "function_expression", "lambda")
_RUBY_ATTRIBUTES = re.compile(r"attr_(?:reader|writer|accessor)\b")


def find_definitions(
    path: str, nodes: Iterable[SgNode], rules: Rules
) -> Iterator[tuple[Definition, SgNode]]:
    """Each definition with the node of its name. `nodes` come in the order of the text."""
    around: list[tuple[int, str, bool]] = []  # Where each ends, its name, and if it is a function.
    for node in nodes:
        span = node.range()
        while around and around[-1][0] <= span.start.index:
            around.pop()
        parent, local = around[-1][1:] if around else ("", False)
        kind = _kind(node, rules)
        if kind is None:
            # A Rust `impl` defines nothing, and is the parent of what it holds.
            owner = bare_name(text_of(node.field("type"))) if node.kind() == "impl_item" else ""
            around.append((span.end.index, owner or parent, not owner))
            continue
        names = list(_names(node, rules, local and kind in ("variable", "field")))
        for name in names:
            owner = _receiver(node) or parent
            if local and kind == "variable":
                owner = next((it for _, it, is_function in around[::-1] if not is_function), "")
            text = name.text().strip("`:@#")
            own_kind = "field" if kind == "variable" and owner else kind
            yield Definition(text, own_kind, path, line_of(name), span.end.line + 1, owner), name
        if names and kind != "field" and not (local and kind == "variable"):
            around.append((span.end.index, names[0].text(), kind == "function"))


def find_uses(path: str, root: SgNode, names: Collection[str], rules: Rules) -> list[Use]:
    wanted = "|".join(re.escape(name) for name in names if re.fullmatch(r"[\w$?!]+", name))
    nodes = root.find_all(any=any_kind(rules.identifiers), regex=f"^[:@#]?(?:{wanted})$")
    if not nodes or not wanted:
        return []
    declared = root.find_all(any=any_kind((*rules.definitions, *rules.closures)))
    defining = {name.range().start.index for _, name in find_definitions(path, declared, rules)}
    uses = (
        Use(node.text().lstrip(":@#"), path, line_of(node), _is_imported(node, rules))
        for node in nodes
        if node.range().start.index not in defining
    )
    return list(dict.fromkeys(uses))


def _kind(node: SgNode, rules: Rules) -> DefinitionKind | None:
    kind = rules.definitions.get(node.kind())
    value = node.field("value") if kind == "variable" else None
    return "function" if value and value.kind() in _FUNCTION_VALUES else kind


def _names(node: SgNode, rules: Rules, only_attributes: bool) -> Iterator[SgNode]:
    if node.kind() == "call":
        if _RUBY_ATTRIBUTES.match(node.text()):
            yield from children(node.field("arguments"), "simple_symbol")
        return
    named = next(filter(None, map(node.field_children, _NAME_FIELDS)), None)
    for name in named or children(node, *rules.identifiers)[:1]:
        if _OWN_ATTRIBUTE.fullmatch(name.text()):
            yield (name.named_children() or [name])[-1]
        elif not only_attributes and name.kind() in _PATTERNS:
            yield from children(name, *rules.identifiers, "shorthand_property_identifier_pattern")
        elif not only_attributes and name.kind() in rules.identifiers:
            yield name
        elif name.kind() in ("scope_resolution", "qualified_name") and (last := name.field("name")):
            yield last


def _receiver(node: SgNode) -> str:
    receiver = node.field("receiver") if node.kind() == "method_declaration" else None
    return bare_name(receiver.text()[1:]) if receiver else ""


def _is_imported(node: SgNode, rules: Rules) -> bool:
    return any(above.kind() in (*rules.imports, "export_clause") for above in node.ancestors())
