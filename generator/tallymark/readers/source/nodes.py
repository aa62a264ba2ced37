"""Reads strings, arguments and calls from syntax trees, alike in every grammar."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ast_grep_py import Rule, SgNode

_STRINGS = frozenset(
    """
    string template_string string_literal raw_string_literal interpreted_string_literal
    verbatim_string_literal
    """.split()  # noqa: SIM905
)
_SUMS = ("binary_expression", "additive_expression", "binary")
_ADJACENT = ("concatenated_string", "chained_string")
_KEYED = frozenset(
    """
    keyword_argument pair element_value_pair attribute_argument value_argument argument
    """.split()  # noqa: SIM905
)
_COLLECTIONS = frozenset(
    "list tuple array object hash element_value_array_initializer collection_literal".split()  # noqa: SIM905
)
_QUOTED = re.compile(r"([A-Za-z@]*)#*(\"\"\"|'''|[\"'`])(.*)\2#*", re.S)
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.S)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "\n": ""}
_CONSTANTS = {"true": True, "1": True, "false": False, "0": False, "nil": False, "none": False}
_INTERPOLATED = re.compile(r"template_substitution|interpolation|interpolated_\w+")


@dataclass(frozen=True, slots=True)
class Argument:
    key: str
    """Empty for one that is given by position."""
    text: str
    string: str | None = None
    """Its value, where it is a string literal."""
    inner_strings: tuple[str, ...] = ()
    """The string literals in a list or an object."""


@dataclass(frozen=True, slots=True)
class Mark:
    """A decorator, annotation, attribute, modifier or option, with what it was given."""

    name: str
    line: int
    arguments: tuple[Argument, ...] = ()

    @property
    def last_name(self) -> str:
        return self.name.rpartition(".")[2]

    def options(self) -> Iterator["Mark"]:
        """Each keyword as a mark of its own: `Fact.Skip` for `[Fact(Skip = "slow")]`."""
        for given in self.arguments:
            if given.key:
                value = Argument("", given.text, given.string)
                yield Mark(f"{self.name}.{given.key}", self.line, (value,))


def line_of(node: SgNode) -> int:
    return node.range().start.line + 1


def text_of(node: SgNode | None) -> str:
    return node.text() if node else ""


def span_of(node: SgNode) -> tuple[int, int]:
    span = node.range()
    return span.start.index, span.end.index


def starting_at(root: SgNode, at: int) -> Iterator[SgNode]:
    """Outermost first. For a few places, this is far quicker than a walk of the tree."""
    node = root
    while place := bisect_right(inner := node.children(), at, key=lambda it: span_of(it)[0]):
        node = inner[place - 1]
        if span_of(node)[0] == at:
            yield node


def one_line(text: str) -> str:
    return " ".join(text.split())


def truth_of(condition: str) -> bool | None:
    """Its value where that is plain to see, as of `True`, `1 == 1` or `x || true`. Else None."""
    text = one_line(condition).lower()
    while text.startswith("(") and text.endswith(")") and ")" not in text[1:-1].partition("(")[0]:
        text = text[1:-1].strip()
    flat = re.sub(r"\([^()]*\)", "_", text)
    for operator, decisive in ((r" or |\|\|", True), (r" and |&&", False)):
        if len(parts := re.split(operator, flat)) > 1:
            return decisive if "(" not in flat and decisive in map(truth_of, parts) else None
    if negated := re.fullmatch(r"(?:not |!)(\w+)", text):
        return {True: False, False: True, None: None}[_CONSTANTS.get(negated[1])]
    return True if re.fullmatch(r"(\d+) ?===? ?\1", text) else _CONSTANTS.get(text)


def any_kind(kinds: Iterable[str]) -> list[Rule]:
    return [{"kind": kind} for kind in kinds]


def children(node: SgNode | None, *kinds: str) -> list[SgNode]:
    """The named children of those kinds, or with no kinds, all but comments."""
    found = node.named_children() if node else []
    if kinds:
        return [child for child in found if child.kind() in kinds]
    return [child for child in found if not child.kind().endswith("comment")]


def first_child(node: SgNode | None, *kinds: str) -> SgNode | None:
    return next(iter(children(node, *kinds)), None)


def bare_name(text: str) -> str:
    """`Base` for `a.b.Base<T>`, `A::Base` and `Base()`."""
    names = re.findall(r"\w+", re.split(r"[<\[(]", text, maxsplit=1)[0])
    return names[-1] if names else ""


def string_of(node: SgNode) -> str | None:
    """The value of a string literal or a sum of them. Interpolations stay as they are written."""
    if parts := _parts(node):
        values = [string_of(part) for part in parts]
        return None if None in values else "".join(filter(None, values))
    found = _QUOTED.fullmatch(node.text()) if node.kind() in _STRINGS else None
    if not found:
        return None
    raw = node.kind().startswith(("raw", "verbatim")) or "r" in found[1].lower()
    return found[3] if raw or "\\" not in found[3] else _unescaped(found[3])


def title_of(node: SgNode) -> tuple[str, bool]:
    """A test's title, and whether it is made at run time: then what is unknown reads `${...}`."""
    if parts := _parts(node):
        titles = [title_of(part) for part in parts]
        return "".join(title for title, _ in titles), any(dynamic for _, dynamic in titles)
    value = string_of(node)
    if value is None:
        return f"${{{one_line(node.text())}}}", True
    return value, any(_INTERPOLATED.fullmatch(part.kind()) for part in node.named_children())


def arguments_of(argument_list: SgNode | None) -> tuple[Argument, ...]:
    return tuple(map(argument_of, children(argument_list)))


def argument_of(node: SgNode) -> Argument:
    key = ""
    if node.kind() in _KEYED and (parts := children(node)):
        key, node = parts[0].text().strip(":'\"") if len(parts) > 1 else "", parts[-1]
    inner = arguments_of(node) if node.kind() in _COLLECTIONS else ()
    strings = (text for item in inner for text in (item.string, *item.inner_strings) if text)
    return Argument(key, node.text(), string_of(node), tuple(strings))


def _parts(node: SgNode) -> list[SgNode]:
    kind = node.kind()
    joined = kind in _ADJACENT or (kind in _SUMS and text_of(node.child(1)) == "+")
    return children(node) if joined else []


def _unescaped(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        code = found[1] or found[2] or found[3]
        return chr(int(code, 16)) if code else _ESCAPED.get(found[4], found[4])

    # JavaScript and Java spell one character as two surrogates.
    return (
        _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )
