"""Cuts a step's prose into sentences, and finds the paths and the code in each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.markup.sentences import sentences
from tallymark.readers.plans.words.paths import is_file_name, path_in
from tallymark.readers.plans.words.verbs import without_http_methods

FILE, CODE = "\1", "\2"
"""What stands for a file's path, and for any other code, in the words around a span."""

_SPAN_OR_WORD = re.compile(r"`([^`]+)`|[\w./@~$<{*-][\w./@:#>}*-]*(?:\(\))?")
_CODE_WORD = re.compile(r"[\w.]+\(\)|_?[a-z]+(?:_[a-z0-9]+)+|[a-z]{2,}(?:[A-Z][a-z]{2,})+")
_CLAUSE_END = re.compile(r"; | [—\u2013] | --? | \| ")
_NO_MARKS = str.maketrans(FILE + CODE, "  ")
_NEAR = 140
_LONGEST_SENTENCE = 2_000


@dataclass(frozen=True, slots=True)
class Span:
    """A path or a piece of code, in backticks or plainly not prose."""

    text: str
    path: str | None
    before: str
    """The sentence up to it, in lower case, with `FILE` and `CODE` for the other spans."""
    after: str

    @property
    def clause(self) -> str:
        """`before`, from the last semicolon or dash."""
        return _CLAUSE_END.split(self.before)[-1]


@dataclass(frozen=True, slots=True)
class Sentence:
    words: str
    """In lower case, with `FILE` and `CODE` for the spans."""
    spans: tuple[Span, ...]
    line: int

    @property
    def files(self) -> list[str]:
        return [span.path for span in self.spans if span.path]

    @property
    def only_file(self) -> str | None:
        return self.files[0] if len(set(self.files)) == 1 else None


def sentences_of(node: Node) -> list[Sentence]:
    if node.kind == "code":
        return []
    return [
        _sentence(text[:_LONGEST_SENTENCE].translate(_NO_MARKS), node.line)
        for text in sentences(without_http_methods(node.label.rest))
    ]


def _sentence(text: str, line: int) -> Sentence:
    words, last, found = "", 0, []
    for code, path, start, end in _spans(text):
        words += text[last:start].lower()
        found.append((code, path, len(words)))
        words += FILE if path else CODE
        last = end
    words += text[last:].lower()
    spans = (
        Span(code, path, words[max(0, at - _NEAR) : at], words[at + 1 : at + _NEAR])
        for code, path, at in found
    )
    return Sentence(words, tuple(spans), line)


def _spans(text: str) -> Iterator[tuple[str, str | None, int, int]]:
    for found in _SPAN_OR_WORD.finditer(text):
        code = found[1] or found[0].rstrip(".:")
        path = path_in(code)
        path = path if path and is_file_name(path) else None
        if found[1]:
            yield code.strip(), path, *found.span()
        elif path or _CODE_WORD.fullmatch(code):
            yield code, path, found.start(), found.start() + len(code)
