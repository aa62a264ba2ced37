"""Finds how a step or a plan is checked, and tells the steps that do nothing else."""

import re
from collections.abc import Iterable, Sequence

from tallymark.evidence.plan import FileUse, Step
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.markup.sentences import SPAN, quoted, sentences, value_of
from tallymark.readers.plans.words import verbs
from tallymark.readers.plans.words.paths import path_in
from tallymark.readers.plans.words.roles import name_of, role_of

_TEST_COMMAND = re.compile(
    r"\b(?:pytest|tox|nox|unittest|jest|vitest|rspec|phpunit|ctest|mypy|tsc|playwright test"
    r"|(?:go|cargo|dotnet|swift|mix|deno|flutter|mvn|gradlew?|rails|bazel) (?:test|build|vet|check)"
    r"|(?:npm|pnpm|yarn|bun|make|just)(?: run)? (?:test|check|lint|build|typecheck)|node --test"
    r"|(?:tests?/[\w/-]{1,80}|(?:run-)?tests?[\w-]{0,40})\.sh)\b"
)
_RUNS_TESTS = re.compile(rf"{_TEST_COMMAND.pattern}|(?i:\brun\b[^.]{{0,40}}\btests?\b)")
_IS_TESTING = re.compile(
    r"^(?:verify|assert|test)\b|^(?:write|add|extend|update|create|cover)\b[^.]{0,40}\btests?\b",
    re.IGNORECASE,
)
_SAYS_A_CHECK = re.compile(
    r"^(?:verify|confirm|assert|check that|test|expect(?:ed)?|validate (?:that|changes))\b"
    r"|\bsmoke[- ]test\b|\bwalk-?through\b|^`[^`]{1,200}` passes\b"
    r"|\b(?:and|then|to) (?:verify|confirm|assert)\b|\b(?:must|should|tests?) (?:still )?pass"
    r"|\b(?:write|add|extend|update|create|run|with)\b[^.]{0,40}\btests?\b",
    re.IGNORECASE,
)
_ON_METHOD = re.compile(r"approach|strategy|framework|^testing$")
_NOT_A_CHECK = re.compile(r"(?:none|n/a|tbd)\b", re.IGNORECASE)
_ONLY_CHECKS = re.compile(
    r"(?:perform |do )?(?:an? )?(?:`[^`]{1,80}` )?"
    r"(?:(?:clean-?up and|final|full|manual|automated|live"
    r"|end-to-end|e2e|local|quality|regression) )*"
    r"(?:verification|validation|smoke tests?|walk-?through|qa|gates?:|gates$|checks?$|testing$)"
    r"(?!\w)|execute `|`[^`]{1,200}` passes\b"
    r"|(?:open|create|submit|merge) (?:a |the )?(?:pr|pull request|(?:feature )?branch)\b"
    r"|test (?!cases?\b|files?\b|suite|set-?up|infra|helpers?|fixtures?|coverage|harness|data)"
    r"|regenerate (?:the )?lock ?file"
    r"|(?:watch|monitor|wait for) (?:the )?(?:ci|pr|build|checks)\b",
    re.IGNORECASE,
)
_AND_THEN = re.compile(r"(?:\band|\bthen|;) ([a-z]+)\b(?! any\b)")
_PROVES = re.compile(
    r"\b(?:pass\w*|works?|tests?|lint\w*|builds?|ci|criteria|code|changes|release|manually|that)\b",
    re.IGNORECASE,
)


def check_in(nodes: list[Node]) -> str | None:
    """A labelled check, else a test command, else a sentence that checks."""
    labelled = (
        value_of(node)
        for node in nodes
        if role_of(node) in ("checks", "acceptance") and not _ON_METHOD.search(name_of(node))
    )
    said = [sentence for node in nodes if node.kind != "code" for sentence in _said(node)]
    commands = (
        f"`{line.strip()}`"
        for node in nodes
        if node.kind == "code" and not node.is_source
        for line in node.text.split("\n")
        if _TEST_COMMAND.search(line)
    )
    choices: list[Iterable[str]] = [
        filter(_is_telling, labelled),
        filter(_TEST_COMMAND.search, said),
        commands,
        filter(_SAYS_A_CHECK.search, said),
    ]
    found = (check for choice in choices for check in choice if not _NOT_A_CHECK.match(check))
    return quoted(next(found, "")) or None


def closing_check(steps: Sequence[Step]) -> str | None:
    """A last step that only verifies, else the last run of tests, else the last step of tests."""
    closing = [step.check for step in reversed(steps[-3:]) if step.mechanical]
    runs = [step.check for step in reversed(steps) if _RUNS_TESTS.search(step.check or "")]
    tests = [step.check for step in reversed(steps) if _IS_TESTING.match(step.title)]
    return next(filter(None, [*closing, *runs, *tests]), None)


def _said(node: Node) -> list[str]:
    return list(filter(_is_telling, sentences(node.label.rest)))


def _is_telling(text: str) -> bool:
    """It is more than a word, a label or a file's name."""
    is_path = path_in(text.rpartition(": ")[2].strip("`")) is not None
    is_phrase = " " in text or "`" in text or not text.isascii()
    return is_phrase and not is_path and not text.endswith(":")


def is_mechanical(title: str, parts: tuple[str, ...], files: tuple[FileUse, ...]) -> bool:
    """It only runs, verifies, commits or renames."""
    verb = verbs.first_word(title)
    if verb not in verbs.MECHANICAL and not _ONLY_CHECKS.match(title):
        return False
    further = [*_AND_THEN.findall(SPAN.sub("", title)), *map(verbs.first_word, parts)]
    if not (verbs.EDITING - {"build", "rename", "make", "return"}).isdisjoint(further):
        return False
    # `Validate the input in forms.py` is a feature, as `Validate the release` is not.
    if verb in ("validate", "check", "format") and not _PROVES.search(title):
        return False
    return verb == "rename" or all(file.intent == "mentions" for file in files)
