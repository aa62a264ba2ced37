"""Finds a file's assertions, and says of each whether it is reached and can fail."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ast_grep_py import SgNode

from tallymark.evidence.source import Check
from tallymark.readers.source.bodies import EXIT, early_exits, is_idle, without_strings
from tallymark.readers.source.nodes import any_kind, children, one_line, span_of, text_of, truth_of
from tallymark.readers.source.outline import Outline
from tallymark.readers.source.rules import Rules

_TELLING = re.compile(r"\w+|[=<>!+*/-]")
_PASSES_ON = re.compile(
    r"\b(?:raise|throw|done|reject|expect|[aA]ssert(?!ion\w*Error)|[fF]ail(?!ed))"
)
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


@dataclass(frozen=True, slots=True)
class Stretch:
    """Code that is reached only under a condition, or that cannot fail a test."""

    start: int
    end: int
    guard: str = ""
    disarmed: str = ""


def find_stretches(outline: Outline, code: str) -> list[Stretch]:
    """In order. `code` is the file's text without its comments."""
    root, rules = outline.scopes[0].declared.node, outline.rules
    found = [
        Stretch(end, scope.end, when and f"not ({when})", "" if when else "the test returns first")
        for scope in outline.test_scopes()
        if scope.declared.body and EXIT.search(code, scope.start, scope.end)
        for end, when in early_exits(scope.declared.body)
    ]
    kinds = (*(kind for kind in rules.branches if kind.startswith("if")), *rules.handlers)
    for node in root.find_all(any=any_kind(kinds)):
        found += _handled(node, rules) if node.kind() in rules.handlers else _branches(node)
    return sorted(found, key=lambda it: it.start)


def find_checks(
    outline: Outline, code: str, stretches: Sequence[Stretch]
) -> Iterator[tuple[int, Check]]:
    """Each with where it begins, in order."""
    root, rules = outline.scopes[0].declared.node, outline.rules
    ahead, around = deque(stretches), list[Stretch]()
    # `expect(a).toBe(b)` holds a second call that begins at the same place.
    seen = {scope.start for scope in outline.scopes[1:]}
    for node in root.find_all(any=any_kind(rules.calls), regex=f"^(?:{rules.checks})"):
        start, end = span_of(node)
        if start in seen or is_idle(text := code[start:end]):
            continue
        seen.add(start)
        while ahead and ahead[0].start <= start:
            around.append(ahead.popleft())
        around = [it for it in around if start < it.end]
        disarmed = next((it.disarmed for it in around if it.disarmed), "")
        if _always_holds(node, text, code[end : end + 200]):
            disarmed = "it holds whatever the code does"
        guards = tuple(it.guard for it in around if it.guard)
        spelt = "".join(_TELLING.findall(text))
        yield start, Check(spelt, guards, disarmed, bool(_LOOSE.search(text)))


def _branches(node: SgNode) -> Iterator[Stretch]:
    condition = one_line(text_of(node.field("condition")))
    truth, never = truth_of(condition), f"it is ruled out by `{condition}`"
    for body in (*node.field_children("consequence"), *node.field_children("body")):
        yield Stretch(*span_of(body), "" if truth else condition, never * (truth is False))
    for body in node.field_children("alternative"):
        guard = f"not ({condition})" * (truth is None)
        yield Stretch(*span_of(body), guard, never * bool(truth))


def _handled(handler: SgNode, rules: Rules) -> Iterator[Stretch]:
    """What stands before a handler, or within a `with`, that catches a failure and drops it."""
    text, why = handler.text(), "its failure is caught and dropped"
    if not re.match(rules.catches_failures, text):
        return
    if handler.kind() == "with_statement":
        yield Stretch(*span_of(handler), disarmed=why)
    elif not _PASSES_ON.search(without_strings(text)) and (whole := handler.parent()):
        first = children(whole, handler.kind())[0]
        yield Stretch(span_of(whole)[0], span_of(first)[0], disarmed=why)


def _always_holds(check: SgNode, text: str, following: str) -> bool:
    if check.kind() == "assert_statement":
        claim = check.child(1)
        if claim and (claim.kind() == "tuple" or truth_of(text_of(claim))):
            return True
    has_no_matcher = _NO_MATCHER.fullmatch(text) and not following.lstrip().startswith((".", "{"))
    return bool(has_no_matcher or _WITH_ITSELF.fullmatch(text))
