"""What a test cites, in its name, its tags and its properties."""

import re
from collections.abc import Iterable
from functools import lru_cache

from tallymark.readers.citations.vocabulary import Vocabulary
from tallymark.readers.results.report import Outcome

# `testReq012` and `TestREQ_012` have the words of `test_req_012`.
_WORD = re.compile(r"[A-Z]?[a-z]++|(?:[A-Z](?![a-z]))++|\d++")
# Looking behind only once a bracket is found is several times quicker.
_PARAMETERS = re.compile(r"\[(?<=\w.)|\((?<=\w.)| with data set ")
_ISSUE_ADDRESS = re.compile(r"/issues/(\d++)/?\Z")
_ISSUE_WORDS = ("gh", "issue")
_LONGEST_NAME = 1000


class NameReader:
    """`known` are the ids that a name may spell its own way, as `req_012` does `REQ-012`."""

    def __init__(self, vocabulary: Vocabulary, known: Iterable[str]) -> None:
        self._vocabulary = vocabulary
        self._by_words = {
            words: name
            for name in sorted(known, reverse=True)
            if len(words := _words(name)) > 1 and len(words[0]) > 1 and words[0].isalpha()
        }
        self._beginnings = {words[:end] for words in self._by_words for end in range(1, len(words))}
        first_words = {
            *_ISSUE_WORDS,
            *vocabulary.configured,
            *(words[0] for words in self._by_words),
        }
        numbered = "|".join(sorted(re.escape(word.lower()) for word in first_words))
        self._may_cite = re.compile(rf"[-#]\d|brief|(?:{numbered})\D{{0,30}}\d")
        self._in_name = lru_cache(maxsize=4096)(self._read_name)

    def cites(self, test: Outcome) -> tuple[str, ...]:
        found = [*self._in_name(test.suite.rpartition("/")[2])]
        split = _PARAMETERS.search(test.name)
        if split is None:
            found += self._in_name(test.name)
        else:
            found += self._in_name(test.name[: split.start()])
            if in_parameters := self._in_name(test.name[split.start() :]):
                found += filter(self._vocabulary.spelling, in_parameters)
        for tag in test.tags:
            found += self._in_name(tag)
        for value in test.declared:
            found += self.declared(value)
        return tuple(dict.fromkeys(found)) if found else ()

    def in_names(self, *names: str) -> list[str]:
        return [found for name in names for found in self._in_name(name)]

    def declared(self, value: str) -> list[str]:
        """A value that is there to cite. One word is an id, even if it is a look-alike."""
        if known := self._vocabulary.spelling(value):
            return [known]
        if address := _ISSUE_ADDRESS.search(value):
            return [f"GH-{address[1]}"]
        if re.fullmatch(r"[A-Za-z]++-\d++", value):
            return [value.upper().replace("ISSUE-", "GH-")]
        return list(self._in_name(value))

    def _read_name(self, name: str) -> tuple[str, ...]:
        name = name[:_LONGEST_NAME]
        if not self._may_cite.search(name.lower()):
            return ()
        found, position = [], 0
        for start, end, written in self._vocabulary.spans(name):
            found += [*self._spelt_loosely(name[position:start]), written]
            position = end
        return (*found, *self._spelt_loosely(name[position:]))

    def _spelt_loosely(self, text: str) -> list[str]:
        words = _words(text)
        found = []
        for start, word in enumerate(words[:-1]):
            number = words[start + 1]
            if known := self._longest_known(words, start):
                found.append(known)
            elif number.isdigit() and word in _ISSUE_WORDS and number[0] != "0":
                found.append(f"GH-{number}")
            elif number.isdigit() and word.upper() in self._vocabulary.configured:
                found.append(f"{word.upper()}-{number}")
        return found

    def _longest_known(self, words: tuple[str, ...], start: int) -> str | None:
        known, end = None, start + 1
        while end < len(words) and words[start:end] in self._beginnings:
            end += 1
            known = self._by_words.get(words[start:end], known)
        return known


def _words(text: str) -> tuple[str, ...]:
    return tuple(map(str.lower, _WORD.findall(text)))
