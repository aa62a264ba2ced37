"""Judges what a test's body does."""

import re
from collections.abc import Iterator

from ast_grep_py import SgNode

from tallymark.readers.source.nodes import children, first_child, one_line, truth_of

_BLOCKS = frozenset(
    """
    block statement_block statement_list function_body statements lambda_literal
    arrow_expression_clause do_block body_statement block_body
    """.split()  # noqa: SIM905
)
# An empty Ruby method has no body but its `end`.
_NO_STATEMENTS = ("block_parameters", "lambda_parameters", "end")
# A closed list: a project's own `assertParses("1 + 1")` checks something.
_IDLE_WORDS = frozenset(
    """
    true false none null nil undefined pass return await not is and or self this t
    assert assertions expect asserttrue assertfalse assertequal assertequals assertis
    assertisnone assertnull assertnotnull assertthat assert_eq assert_ne assert_equal assert_nil
    refute equal equals strictequal deepequal areequal istrue isfalse isequalto that equalto to be
    eq be_truthy tobe toequal tostrictequal tobetruthy tobefalsy tobedefined tobenull shouldbe
    print println printf console logf fmt puts writeline runtest runblocking
    """.split()  # noqa: SIM905
)
_PLAIN_STRING = re.compile(r'"""[\s\S]*?"""|"[^"{$\n]*"|\'[^\'{$\n]*\'')
# Alone, each of these words may name a value of the test's own.
_IDLE_PHRASE = re.compile(
    r"\b(?:System\.out|require(?=\.)|done(?=\(\))|(?:[oO]k|[lL]og|Helper|Parallel)(?=\())"
)
_WORD = re.compile(r"\b[^\W\d]\w*")
EXIT = re.compile(r"\breturn\b|\bnext\b(?= *$| +(?:if|unless)\b)", re.M)
_EXIT_WORDS = re.compile(r"\b(?:if|unless|next|end)\b|@\w+")


def is_hollow(body: SgNode) -> bool:
    for statement in _statements(body):
        text = statement.text()
        if EXIT.match(text) and is_idle(_EXIT_WORDS.sub("", text)):
            return True
        if not is_idle(text):
            return False
    return True


def early_exits(body: SgNode) -> Iterator[tuple[int, str]]:
    """Where each statement ends that leaves the test, with its condition. Empty for always."""
    for statement in _statements(body):
        text, end = statement.text(), statement.range().end.index
        if not EXIT.search(text):
            continue
        branch = first_child(statement) if statement.kind() == "expression_statement" else statement
        condition = (
            branch and branch.kind().startswith(("if", "unless")) and branch.field("condition")
        )
        if branch and condition:
            when = condition.text() if branch.kind()[0] == "i" else f"not {condition.text()}"
            if is_idle(_EXIT_WORDS.sub("", text.replace(condition.text(), "", 1))):
                yield end, "" if truth_of(when) else one_line(when)
        elif EXIT.match(text):
            yield end, ""


def is_idle(statement: str) -> bool:
    """It names nothing but constants, and ways to assert or print them."""
    words = _WORD.finditer(_IDLE_PHRASE.sub("", without_strings(statement)))
    return all(word[0].lower() in _IDLE_WORDS for word in words)


def without_strings(code: str) -> str:
    """Less those that are constant."""
    return _PLAIN_STRING.sub("", code)


def _statements(node: SgNode) -> Iterator[SgNode]:
    if node.kind() in _BLOCKS:
        for child in children(node):
            yield from _statements(child)
    elif node.kind() not in _NO_STATEMENTS:
        yield node
