"""Finds the line numbers that a sentence gives."""

import re
from collections.abc import Iterator

from tallymark.evidence.planning.statements import LineRange
from tallymark.readers.plans.statements.prose import FILE, Sentence

_RANGE = r"(\d{1,7})(?: ?(?:[-\u2013—]|\.\.|to|through) ?[Ll~]?(\d{1,7}))?\b"
_AFTER_A_PATH = re.compile(rf"\.\w+(?::~?L?|#L){_RANGE}")
_IN_WORDS = re.compile(rf"(?<![\w-])(?:lines? ~?l?|l(?=\d{{2}})){_RANGE}(?! ?(?:%|char|col|px))")
_THEN_ITS_FILE = re.compile(rf"\)? (?:of|in|from) (?:the file )?{FILE}")
_AFTER_ITS_FILE = re.compile(rf"{FILE}[ ,:(]*(?:(?:at|around|near|on|about) )?$")


def ranges_in(sentence: Sentence) -> Iterator[LineRange]:
    for span in sentence.spans:
        if span.path and (found := _AFTER_A_PATH.search(span.text)):
            yield _range(found, sentence.line, span.path)
    for found in _IN_WORDS.finditer(sentence.words):
        before, after = sentence.words[: found.start()], sentence.words[found.end() :]
        if _THEN_ITS_FILE.match(after):
            yield _range(found, sentence.line, sentence.files[before.count(FILE)])
        elif FILE in before and (_AFTER_ITS_FILE.search(before) or sentence.only_file):
            yield _range(found, sentence.line, sentence.files[before.count(FILE) - 1])
        # After a method of some other class, there is no telling whose lines they are.
        elif not any("." in span.text for span in sentence.spans):
            yield _range(found, sentence.line, None)


def _range(found: re.Match[str], line: int, file: str | None) -> LineRange:
    first = int(found[1])
    return LineRange(first, max(first, int(found[2] or 0)), line, file)
