"""Finds a file's assertions, and says of each whether it is reached and can fail."""

import re
from collections.abc import Iterator

from ast_grep_py import SgNode

from tallymark.evidence.source import Check
from tallymark.readers.source.bodies import EXIT, early_exits, is_idle, without_strings
from tallymark.readers.source.nodes import any_kind, children, one_line, span_of, text_of, truth_of
from tallymark.readers.source.outline import Outline
from tallymark.readers.source.rules import Rules

_TELLING = re.compile(r"\w+|[=<>!+*/-]")
_TRIES = ("try_statement", "try_expression", "begin", "body_statement")
_HANDLERS = ("except_clause", "catch_clause", "catch_block", "rescue")
_PASSES_ON = re.compile(
    r"\b(?:raise|throw|done|reject|expect|[aA]ssert(?!ion\w*Error)|[fF]ail(?!ed))"
)
_SUPPRESSES = re.compile(r"with [\w.]*suppress\([^)]*\b(?:AssertionError|(?:Base)?Exception)\b")
_WITH_ITSELF = re.compile(
    r"assert ([\w.]+) (?:==|is) \1|expect\(([\w.]+)\)\.to\w*[ (](?:eq[ (])?\2\)?"
    r"|[\w.]*(?:Equals?|_eq!|_equal)[ (](?:t, )?([\w.]+), \3\)?"
)
_LOOSE = re.compile(
    r"^assert \w+$|is not None$|^[\w.]*[nN]ot_?(?:None|Null|[nN]il)\b|\.is_(?:some|ok)\(\)\)$"
    r"|(?:\.toBeDefined|\.toBeTruthy|\.not\.toBe(?:Null|Undefined)|\.isNotNull)\(\)$"
    r"|\.(?:not_to be_nil|to be_truthy)$"
)
_NO_MATCHER = re.compile(r"(?:[eE]xpect|assertThat)\((?:[^(),]|\([^()]*\))*\)")


def find_checks(outline: Outline, code: str) -> Iterator[tuple[int, Check]]:
    """Each with where it begins, in order. `code` is the file's text without its comments."""
    root, rules = outline.scopes[0].declared.node, outline.rules
    exits = [
        (end, scope.end, condition)
        for scope in outline.test_scopes()
        if scope.declared.body and EXIT.search(code, scope.start, scope.end)
        for end, condition in early_exits(scope.declared.body)
    ]
    # `expect(a).toBe(b)` holds a second call that begins at the same place.
    seen = {scope.start for scope in outline.scopes[1:]}
    for node in root.find_all(any=any_kind(rules.calls), regex=f"^(?:{rules.checks})"):
        start, end = span_of(node)
        if start in seen or is_idle(code[start:end]):
            continue
        seen.add(start)
        left = [condition for first, last, condition in exits if first <= start < last]
        guards, disarmed = _surroundings(node, rules)
        if "" in left:
            disarmed = "the test returns before it"
        elif _always_holds(node, code[start:end], code[end : end + 200]):
            disarmed = "it holds whatever the code does"
        guards += (f"not ({condition})" for condition in left)
        text, is_loose = "".join(_TELLING.findall(code, start, end)), _LOOSE.search(code[start:end])
        yield start, Check(text, tuple(guards), disarmed, bool(is_loose))


def _surroundings(check: SgNode, rules: Rules) -> tuple[list[str], str]:
    """The conditions around it, and what keeps it from failing, if anything does."""
    guards, inner = [], check
    for outer in check.ancestors():
        kind = outer.kind()
        if kind.startswith("if") and (condition := outer.field("condition")):
            is_else = any(it.range() == inner.range() for it in outer.field_children("alternative"))
            if truth_of(condition.text()) is is_else:
                return [], f"it stands under `{one_line(condition.text())}`"
            guards.append(one_line(condition.text()))
        elif _drops_failure(outer, inner, rules):
            return [], "its failure is caught and dropped"
        inner = outer
    return guards, ""


def _drops_failure(outer: SgNode, inner: SgNode, rules: Rules) -> bool:
    if outer.kind() == "with_statement":
        return bool(_SUPPRESSES.match(outer.text()))
    if outer.kind() not in _TRIES or inner.kind().startswith((*_HANDLERS, "el", "finally", "ens")):
        return False
    return any(
        re.match(rules.catches_failures, handler) and not _PASSES_ON.search(handler)
        for handler in (without_strings(it.text()) for it in children(outer, *_HANDLERS))
    )


def _always_holds(check: SgNode, text: str, following: str) -> bool:
    if check.kind() == "assert_statement":
        claim = check.child(1)
        if claim and (claim.kind() == "tuple" or truth_of(text_of(claim))):
            return True
    has_no_matcher = _NO_MATCHER.fullmatch(text) and not following.lstrip().startswith((".", "{"))
    return bool(has_no_matcher or _WITH_ITSELF.fullmatch(text))
