"""Parses one file's text. A file that cannot be parsed raises `NotRead`, which says why."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial

from ast_grep_py import SgNode, SgRoot

from tallymark.evidence.source import Definition, FileCode, SourceFile, Use
from tallymark.readers.source.code import file_code
from tallymark.readers.source.languages import rules_for
from tallymark.readers.source.names import find_definitions, find_uses
from tallymark.readers.source.nodes import any_kind, line_of
from tallymark.readers.source.outline import Outline
from tallymark.readers.source.rules import Rules

# People write lines of about 40 characters, and a minifier of thousands.
_MINIFIED_LINE = 400


class NotRead(Exception):
    """The file is passed over, and counted."""


def parse_tests(path: str, text: str) -> SourceFile:
    rules = _rules(path)
    if rules.test_hint not in text:
        return SourceFile(path, rules.language)
    with _bounded_depth():
        return _outline(path, text, rules).file()


def parse_code(path: str, text: str) -> FileCode:
    with _bounded_depth():
        return file_code(_outline(path, text, _rules(path)), text)


def parse_definitions(path: str, text: str) -> tuple[Definition, ...]:
    rules = _rules(path)
    nodes = _find_if_sound(_root(path, text, rules), (*rules.definitions, *rules.closures))
    with _bounded_depth():
        return tuple(definition for definition, _ in find_definitions(path, nodes, rules))


def parse_uses(path: str, text: str, names: Collection[str]) -> list[Use]:
    """A use in a file with a syntax error is still a use."""
    rules = _rules(path)
    with _bounded_depth():
        return find_uses(path, _root(path, text, rules), names, rules)


def _outline(path: str, text: str, rules: Rules) -> Outline:
    root = _root(path, text, rules)
    return Outline(path, text, root, _find_if_sound(root, rules.comments), rules)


def _rules(path: str) -> Rules:
    if rules := rules_for(path):
        return rules
    raise NotRead("its language is not read")


def _root(path: str, text: str, rules: Rules) -> SgNode:
    if len(text) > _MINIFIED_LINE * (text.count("\n") + 10):
        raise NotRead("it is minified")
    for pattern, filler in rules.grammar_gaps:
        text = re.sub(pattern, partial(_overwritten, filler), text)
    # Some grammars take a last line with no end for an error.
    return SgRoot(text + "\n", rules.grammars[path[path.rfind(".") :]]).root()


def _overwritten(filler: str, found: re.Match[str]) -> str:
    """Of the same length and lines, so that all else keeps its place."""
    return re.sub(".", filler, found[0])


def _find_if_sound(root: SgNode, kinds: Collection[str]) -> list[SgNode]:
    """Looks for syntax errors in the same walk, since a walk costs half as much as parsing."""
    nodes = root.find_all(any=any_kind((*kinds, "ERROR")))
    if error := next((node for node in nodes if node.kind() == "ERROR"), None):
        raise NotRead(f"it does not parse at line {line_of(error)}")
    return nodes


@contextmanager
def _bounded_depth() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise NotRead("it is nested too deeply") from None
