"""Judges what a test's body does."""

import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from ast_grep_py import SgNode

from tallymark.readers.source.nodes import children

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
_RETURN = re.compile(r"return(?: None| nil| Ok\(\(\)\))?;?")


def is_hollow(body: SgNode) -> bool:
    return all(is_idle(statement.text()) for statement in takewhile(_goes_on, _statements(body)))


def unreached(body: SgNode) -> Iterator[SgNode]:
    """Its statements from a bare `return` on."""
    return dropwhile(_goes_on, _statements(body))


def is_idle(statement: str) -> bool:
    """It names nothing but constants, and ways to assert or print them."""
    words = _WORD.finditer(_IDLE_PHRASE.sub("", _PLAIN_STRING.sub("", statement)))
    return all(word[0].lower() in _IDLE_WORDS for word in words)


def _statements(node: SgNode) -> Iterator[SgNode]:
    if node.kind() in _BLOCKS:
        for child in children(node):
            yield from _statements(child)
    elif node.kind() not in _NO_STATEMENTS:
        yield node


def _goes_on(statement: SgNode) -> bool:
    return not _RETURN.fullmatch(statement.text())
