"""What Java and Kotlin share: the annotations of JUnit, TestNG and kotlin.test."""

import re
from collections.abc import Sequence

from ast_grep_py import SgNode

from tallymark.readers.source.nodes import Mark, line_of
from tallymark.readers.source.rules import Declaration, SkipRule

_PARAMETRISED = ("ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory")

TEST_PATHS = re.compile(r"(?:^|/|[a-z](?=T))[tT]ests?/|(?:Tests?|TestCase|IT|Spec)\.\w+$")
# Failsafe runs these, in a phase of its own.
COLLECTED_PATHS = re.compile(r"(?<!IT)\.\w+$")
SKIP_MARKS = (
    SkipRule(r"(?:[a-z.]+\.)?(?:Disabled|Ignore)"),
    SkipRule(r"(?:[a-z.]+\.)?(?:Disabled|Enabled)\w+", "environment"),
    SkipRule(r"(?:[a-z.]+\.)?Test\.enabled", "unless"),
)
SKIP_CALLS = (
    SkipRule(r"(?:Assume\.|Assumptions\.)?assumeTrue", "unless"),
    SkipRule(r"(?:Assume\.|Assumptions\.)?assumeFalse", "if"),
    SkipRule(r"(?:Assume\.|Assumptions\.)?assume(?:That|NotNull|NoException)", "environment"),
    SkipRule(r"Assumptions\.abort"),
)
CATCHES_FAILURES = r"catch *\([^)]*\b(?:Throwable|Error|Assertion\w*Error)\b"
CHECKS = r"(?:\w+\.)*(?:assert\w*|verify\w*|fail|expect\w*|should\w+)\s*[(<{]|assert\b"


def annotated_test(
    name: str, node: SgNode, at: SgNode, body: SgNode | None, marks: Sequence[Mark]
) -> Declaration | None:
    """None where no annotation makes the method a test. `at` is the node of its name."""
    names = {mark.last_name for mark in marks}
    if names.isdisjoint(("Test", *_PARAMETRISED)):
        return None
    options = [option for mark in marks if mark.last_name == "Test" for option in mark.options()]
    shown = (it.string for m in marks if m.last_name == "DisplayName" for it in m.arguments)
    # `@Test(expected = X.class)` checks something, whatever the body does.
    expects = any(option.last_name.startswith("expected") for option in options)
    return Declaration(
        "test", name, node, line_of(at), None if expects else body, (*marks, *options),
        parametrised=not names.isdisjoint(_PARAMETRISED), display_name=next(shown, "") or "",
    )  # fmt: skip


def why_not_run(name: str, is_abstract: bool) -> str:
    return f"`{name}` is only a base for other classes" if is_abstract else ""
