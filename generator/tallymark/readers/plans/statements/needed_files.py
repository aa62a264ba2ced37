"""Finds the files that a step does not edit, and still needs to be there."""

import re
from collections.abc import Iterator

from tallymark.evidence.file_kinds import is_source, is_test
from tallymark.evidence.planning.statements import NeededFile
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.statements.commands import shell_lines
from tallymark.readers.plans.statements.prose import Sentence
from tallymark.readers.plans.words.paths import path_in

_RUNS_TESTS = re.compile(r"\b(?:pytest|vitest|jest|rspec|bun test|npm test|node --test) ([^&|;#]+)")
_NEEDS_IT = re.compile(
    r"(?:^\W*(?:test|cover|run|read|open)|\btests? (?:for|of|covering)|\brun the tests? in"
    r"|\bexisting|\b(?:follow|mirror|copy)\w*(?: the)?(?: [\w-]+){0,3} (?:in|of|from)"
    r"|\b(?:defined|found|already|lives?|sits?) in"
    r"|^\W*(?:update|fix|remove|delete|strip|drop|move|extract) (?:(?!to |with )\S+ ){1,5}"
    r"(?:in|from|out of)) (?:the )?$"
)
_HEDGE = re.compile(r"\b(?:if|or|e\.g|such as|not|no|new|any)\b")


def needed_in(sentence: Sentence) -> Iterator[NeededFile]:
    for span in sentence.spans:
        if not span.path:
            yield from _tests_in(span.text, sentence.line)
        elif (
            is_source(span.path)
            and _NEEDS_IT.search(span.clause)
            and not _HEDGE.search(f"{span.clause} {span.after[:30]}")
        ):
            yield NeededFile(span.path, sentence.line)


def tests_run_by(block: Node) -> Iterator[NeededFile]:
    for number, line in shell_lines(block):
        yield from _tests_in(line, number)


def _tests_in(command: str, line: int) -> Iterator[NeededFile]:
    words = (word for found in _RUNS_TESTS.findall(command[:500]) for word in found.split())
    yield from (NeededFile(path, line) for path in map(path_in, words) if path and is_test(path))
