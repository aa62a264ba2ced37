"""Streams XML as test runners really write it, and refuses entities and great depth."""

import re
from collections.abc import Iterator
from typing import NoReturn, TextIO, cast
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from xml.parsers import expat

from tallymark.core.errors import InputError
from tallymark.core.structured import too_deep
from tallymark.readers.results.stream import ResultFile

_BLOCK = 1 << 16
_DECLARATION = re.compile(r"\A([\s\ufeff]*+)<\?xml\s[^>]*+>")
# XML forbids control characters, even as references, but messages are full of them.
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_ESCAPE_REFERENCE = re.compile(r"&#(?:0{0,6}27|x0{0,6}1[bB]);")
_FORBIDDEN_REFERENCE = re.compile(
    r"&#(?:0{0,6}(?:[0-8]|1[124-9]|2\d|3[01]|6553[45])"
    r"|x0{0,6}(?i:[0-8bcef]|1[0-9a-f]|d[89a-f][0-9a-f]{2}|fff[ef]));"
)
_LONGEST_REFERENCE = 14


def events(file: ResultFile) -> Iterator[tuple[bool, Element, list[Element]]]:
    """For each start and end of an element: whether it is the start, the element, and the open
    elements around it. Tags lose their namespace. The caller removes what it has done with."""
    parents: list[Element] = []
    most = file.limits.depth
    try:
        with file.open() as text:
            for batch in _batches(text, file.name):
                for event, element in batch:
                    if event == "end":
                        parents.pop()
                        yield False, element, parents
                        continue
                    if len(parents) >= most:
                        raise too_deep(file.name, most)
                    if element.tag[0] == "{":
                        element.tag = element.tag.rpartition("}")[2]
                    yield True, element, parents
                    parents.append(element)
    except ParseError as error:
        raise _malformed(file.name, error.code, error.position[0]) from None


def _batches(text: TextIO, name: str) -> Iterator[list[tuple[str, Element]]]:
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    prolog = _Prolog(name)
    block = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text.read(_BLOCK))
    size = _BLOCK
    while block:
        while "&" in block[-_LONGEST_REFERENCE:].rpartition(";")[2] and (more := text.read(1)):
            block += more
            if more == "&":  # Not XML, as the parser is about to say.
                break
        data = _legal(block)
        prolog.check(data)
        parser.feed(data)
        batch = cast("list[tuple[str, Element]]", list(parser.read_events()))
        yield batch
        # Expat reads an unfinished token again at each feed, which is quadratic unless feeds grow.
        size = _BLOCK if batch else size * 2
        block = text.read(size)
    prolog.check(b"", last=True)  # From 2.6, Expat may put off a block until the end.
    parser.close()
    yield cast("list[tuple[str, Element]]", list(parser.read_events()))


def _legal(block: str) -> bytes:
    if "&#" in block:
        block = _FORBIDDEN_REFERENCE.sub("", _ESCAPE_REFERENCE.sub("␛", block))
    block = block.replace("\x1b", "␛").replace("\ufffe", "").replace("\uffff", "")
    return block.encode("utf-8", "replace").translate(None, _CONTROLS)


class _RootReachedError(Exception):
    pass


class _Prolog:
    """Reads ahead as far as the root element, since ElementTree expands entities unasked."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._over = False
        self._parser = expat.ParserCreate()
        self._parser.EntityDeclHandler = self._refuse
        self._parser.StartElementHandler = self._stop

    def check(self, data: bytes, *, last: bool = False) -> None:
        try:
            if not self._over:
                self._parser.Parse(data, last)
        except _RootReachedError:
            self._over = True
        except expat.ExpatError as error:
            raise _malformed(self._name, error.code, error.lineno) from None
        except (LookupError, ValueError):
            raise InputError("not valid XML: a bad declaration", path=self._name, line=1) from None

    def _refuse(self, *_: object) -> NoReturn:
        raise InputError(
            "XML entity declarations are refused",
            path=self._name,
            line=self._parser.CurrentLineNumber,
            remedy="Remove the DOCTYPE. No test runner needs one.",
        )

    def _stop(self, *_: object) -> NoReturn:
        raise _RootReachedError


def _malformed(name: str, code: int, line: int) -> InputError:
    cause = expat.ErrorString(code)
    if cause.startswith(("no element found", "unclosed", "partial character")):
        return InputError(
            "the XML is cut off", path=name, line=line, remedy="Run the tests again, to their end."
        )
    return InputError(f"not valid XML: {cause}", path=name, line=line)
