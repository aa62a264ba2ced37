"""Citations in the source of tests: in comments, docstrings, titles and wrappers' strings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from tallymark.evidence.source import Annotation, SourceFile, SourceTest
from tallymark.readers.citations.catalogue import Catalogue, Meaning, Scope
from tallymark.readers.citations.references import is_task_number

_SCENARIO = re.compile(r"^\W*Scenario\s*:\s*(.+)", re.M)
_GIVES_INPUT = re.compile(r"parametri[sz]e|each|patch|(?:Source|Data|DataRow|TestCase)$|example")
# How a test begins, in each language whose source is read.
_DECLARES_A_TEST = re.compile(
    r"""(?mx) ^[ \t]* (?:
        (?:async\ )?def\ test\w*(?:\(|$) | func\ Test\w*\( | t\.Run\(
        | (?:it|test|describe|context)(?:\.\w+)*(?:\(["'`]|\ ["'].*\ do$)
        | @(?:Parameterized)?Test\b | \[(?:Fact|Theory|Test|TestMethod)\b | \#?\[(?:\w+::)?test\]
    )"""
)
_SHORTEST_TITLE = 3


@dataclass(frozen=True, slots=True)
class Citation:
    name: str
    line: int
    scope: Scope | None = None
    """The specs that are named right beside it."""
    is_title: bool = False
    is_firm: bool = True
    """If not, it is no fault when it ties nothing."""


@dataclass(frozen=True, slots=True)
class _Level:
    """What is written on one test, group or file."""

    citations: tuple[Citation, ...]
    scopes: tuple[Scope, ...]


class SourceCitations:
    """What the tests of one file cite."""

    def __init__(self, file: SourceFile, catalogue: Catalogue, of_tasks: Scope | None) -> None:
        """`of_tasks` are the specs whose tasks name the file."""
        self._catalogue = catalogue
        self._level = cache(self._read_level)
        self._meaning = cache(self._settle)
        self._header = self._level("", 0, file.annotations)
        self._outer = (*self._header.scopes, *self._pointed([Annotation("comment", file.path, 0)]))
        # Files grow at their end, so a spec that a later test names says nothing of those above.
        self._so_far: dict[int, Scope] = {}
        named = of_tasks or Scope()
        for test in sorted(file.tests, key=lambda test: test.line):
            named = named.union(*(s for level in self._levels_of(test) for s in level.scopes))
            self._so_far[test.line] = named
        # A header that gives its ids line by line is a table of contents. What a test takes up
        # from it is not about the other tests.
        if len({each.line for each in self._header.citations}) > 1:
            levels = (level for test in file.tests for level in self._levels_of(test))
            taken = {each.name for level in levels for each in level.citations}
            rest = tuple(each for each in self._header.citations if each.name not in taken)
            self._header = _Level(rest, self._header.scopes)

    def of(self, test: SourceTest) -> Iterator[tuple[Citation, Meaning]]:
        """Those of the nearest level that cites a requirement. Tasks are cited beside them."""
        levels = self._levels_of(test)
        for at, level in enumerate((*levels, self._header)):
            scopes = self._scopes(test, levels[at:])
            found = [(each, self._meaning(each, scopes)) for each in level.citations]
            found = [(each, meant) for each, meant in found if meant.ids or meant.fault]
            yield from (pair for pair in found if pair[0].is_firm or not pair[1].fault)
            if any(not is_task_number(each.name) for each, _ in found):
                return

    def settle(self, test: SourceTest, name: str) -> Meaning:
        """What a name means that the test's results give."""
        return self._meaning(Citation(name, 0), self._scopes(test, self._levels_of(test)))

    def _scopes(self, test: SourceTest, levels: Sequence[_Level]) -> tuple[Scope, ...]:
        own = (scope for level in levels for scope in level.scopes)
        return (*own, *self._outer, *filter(None, [self._so_far.get(test.line)]))

    def _levels_of(self, test: SourceTest) -> list[_Level]:
        own = self._level(test.name, test.line, test.annotations)
        return [own, *(self._level(g.name, g.line, g.annotations) for g in reversed(test.groups))]

    def _settle(self, citation: Citation, scopes: tuple[Scope, ...]) -> Meaning:
        name, beside = citation.name, citation.scope
        if citation.is_title:
            meaning = self._catalogue.titled(name, scopes)
            near = (
                () if meaning.ids or not citation.is_firm else self._catalogue.nearest_title(name)
            )
            return Meaning(near, "unknown") if near else meaning
        if beside is not None:
            scopes = (beside, *(beside & scope for scope in scopes))
        return self._catalogue.meaning(name, scopes)

    def _read_level(self, name: str, line: int, annotations: tuple[Annotation, ...]) -> _Level:
        texts = list(_labels(annotations))
        title = Annotation("comment", name, line)
        citations = [each for text in (*texts, title) for each in self._citations(text)]
        quoted = [each for each in texts if each.kind == "string"]
        citations += (Citation(each.text, each.line, is_title=True) for each in quoted)
        if len(name.split()) >= _SHORTEST_TITLE:
            citations.append(Citation(name, line, is_title=True, is_firm=False))
        outside = [title, *(each for each in texts if each.kind != "inner-comment")]
        inside = [each for each in texts if each.kind == "inner-comment"]
        return _Level(tuple(citations), (*self._pointed(outside), *self._pointed(inside)))

    def _citations(self, annotation: Annotation) -> Iterator[Citation]:
        text = annotation.text
        for each, scope in self._catalogue.cited_in(text):
            line = annotation.line + text.count("\n", 0, each.start)
            yield Citation(each.name, line, scope, is_firm=each.is_firm)
        for found in _SCENARIO.finditer(text):
            line = annotation.line + text.count("\n", 0, found.start(1))
            yield Citation(found[1], line, is_title=True)

    def _pointed(self, annotations: Iterable[Annotation]) -> list[Scope]:
        found = [each for text in annotations for each in self._catalogue.pointers.find(text.text)]
        return [Scope().union(*(each.specs for each in found))] if found else []


def _labels(annotations: Iterable[Annotation]) -> Iterator[Annotation]:
    """Without tests that are commented out, and without the strings that are a test's input:
    results say which parameter cites what."""
    is_input = False
    for each in annotations:
        if each.kind == "tag":
            is_input = bool(_GIVES_INPUT.search(each.text))
        elif each.kind.endswith("comment") and _DECLARES_A_TEST.search(each.text):
            continue
        elif each.kind != "string" or not (is_input or "\n" in each.text.strip()):
            yield each
