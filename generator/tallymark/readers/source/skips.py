"""Turns marks and calls into skips, each with its reason and its condition."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from ast_grep_py import SgNode

from tallymark.evidence.source import Skip
from tallymark.readers.source.bodies import EXIT
from tallymark.readers.source.nodes import (
    Mark,
    arguments_of,
    line_of,
    one_line,
    starting_at,
    text_of,
    truth_of,
)
from tallymark.readers.source.rules import Declaration, Rules, SkipRule

_SET_UP = re.compile(
    r"(?i:set_?up(?:_?(?:class|module|method|function))?)$"
    r"|[^{]{0,200}?(?:autouse *= *True|@Before|\[\w*(?:SetUp|Initialize)\])"
)
_CALLEE = re.compile(r"[\w.]+(?:\(\)\.\w+)?")
# The name of every call that skips holds one of these. A match runs to the end of its line.
_SKIP_WORDS = re.compile(
    r"(?:skip|xfail|pending|assum|abort|fixme|todo|ignore|inconcl|\.fail\b|omit\b).*"
)


def marked_skips(marks: Iterable[Mark], rules: Sequence[SkipRule]) -> Iterator[Skip]:
    for mark in marks:
        rule = next((rule for rule in rules if re.fullmatch(rule.name, mark.name)), None)
        if rule and (condition := _condition(mark, rule)) is not None:
            yield Skip(rule.kind, mark.line, _reason(mark, rule), one_line(condition))


def skip_calls(root: SgNode, text: str, rules: Rules) -> Iterator[tuple[SgNode, Skip]]:
    """Each call that skips, wherever it stands."""
    if not rules.skip_calls:
        return
    names = re.compile(rf"(?<![\w.])(?:{'|'.join(rule.name for rule in rules.skip_calls)})\b")
    # Many times quicker than a search that ignores case. That one letter would grow.
    words = _SKIP_WORDS.finditer(text.replace("İ", "i").lower())
    lines = ((text.rfind("\n", 0, word.start()) + 1, word.end()) for word in words)
    places = (found.start() for line in lines for found in names.finditer(text, *line))
    for node in (node for at in places for node in starting_at(root, at)):
        callee = node.kind() in rules.calls and _CALLEE.match(node.text())
        # A Ruby `skip` with no arguments is a plain name, as a variable would be.
        if callee and (node.kind() != "identifier" or _is_statement(node)):
            mark = Mark(callee[0], line_of(node), arguments_of(_argument_list(node)))
            yield from ((node, skip) for skip in marked_skips([mark], rules.skip_calls))


def guarded(skip: Skip, node: SgNode, owner: Declaration, rules: Rules) -> tuple[Skip, str]:
    """The skip with the condition under which it is reached, and the helper that it stands in.

    It then skips only the tests that name that helper. Set-up code is no helper: it runs for all.
    """
    between = _between(node, owner)
    kinds = [rules.definitions.get(it.kind()) if it.field("name") else None for it in between]
    at = max((n for n, kind in enumerate(kinds) if kind in ("function", "variable")), default=None)
    if at is None or owner.role == "test":
        return replace(skip, condition=skip.condition or _branch(between, rules)), ""
    function, condition = between[at], skip.condition or _branch(between[:at], rules)
    name, decorated = text_of(function.field("name")), function.parent()
    whole = decorated if decorated and decorated.kind() == "decorated_definition" else function
    is_set_up = _SET_UP.match(name) or _SET_UP.match(whole.text())
    if not is_set_up or EXIT.search(function.text()):
        condition = condition or f"{name}()"
    return replace(skip, condition=condition), "" if is_set_up else name


def branch_around(node: SgNode, owner: Declaration, rules: Rules) -> str:
    """The condition of the nearest branch around the node and inside the owner. Else empty."""
    return _branch(_between(node, owner), rules)


def _between(node: SgNode, owner: Declaration) -> list[SgNode]:
    tops = [(top.kind(), top.range()) for top in (owner.body, owner.node) if top]
    return list(takewhile(lambda it: (it.kind(), it.range()) not in tops, node.ancestors()))


def _branch(around: Iterable[SgNode], rules: Rules) -> str:
    conditions = (
        text_of(it.field("condition")) or it.text().partition("\n")[0]
        for it in around
        if it.kind() in rules.branches
    )
    return next((one_line(condition) for condition in conditions if not truth_of(condition)), "")


def strongest(skips: Iterable[Skip]) -> Skip | None:
    return min(skips, key=lambda skip: bool(skip.condition), default=None)


def _condition(mark: Mark, rule: SkipRule) -> str | None:
    """Empty where it always skips, and None where it never does."""
    if rule.when == "always":
        return ""
    if rule.when == "environment":
        return f"{mark.last_name}({', '.join(given.text for given in mark.arguments)})"
    first = next((given for given in mark.arguments if given.key in ("", "condition")), None)
    if first is None or (rule.when == "maybe-if" and first.string is not None):
        return ""
    constant = truth_of(first.text if first.string is None else first.string)
    if constant is None:
        return f"not ({first.text})" if rule.when == "unless" else first.text
    return "" if constant != (rule.when == "unless") else None


def _reason(mark: Mark, rule: SkipRule) -> str:
    named = (given for given in mark.arguments if "reason" in given.key.lower())
    by_position = [given for given in mark.arguments if given.key in ("", "value", "msg")]
    skipped = {"always": 0, "maybe-if": 0, "environment": len(by_position)}.get(rule.when, 1)
    reasons = (given.string for given in (*named, *by_position[skipped:]))
    return one_line(next(filter(None, reasons), ""))


def _argument_list(call: SgNode) -> SgNode | None:
    suffix = call.child(1)
    in_kotlin = suffix and suffix.kind() == "call_suffix"
    return suffix.child(0) if suffix and in_kotlin else call.field("arguments")


def _is_statement(node: SgNode) -> bool:
    parent = node.parent()
    if parent and parent.kind().endswith("_modifier"):
        return text_of(parent.field("body")) == node.text()
    return parent is not None and parent.kind() in ("body_statement", "block_body", "then", "else")
