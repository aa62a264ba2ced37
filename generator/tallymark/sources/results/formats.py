"""Tells the formats of results apart by their content, and reads a file in the right one."""

import re
from collections.abc import Callable

from tallymark.errors import InputError
from tallymark.sources.results import ctrf, cucumber, gotest, junit, tap, trx
from tallymark.sources.results.report import NotResultsError, Report
from tallymark.sources.results.stream import ResultFile
from tallymark.sources.text import check_size, unreadable

KNOWN = "JUnit XML, TRX, TAP, Cucumber JSON, CTRF JSON or `go test -json`"

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_FIRST_TAG = re.compile(r"<(?:[\w.-]++:)?([A-Za-z_][\w.-]*+)")
_JSON_START = re.compile(r'\{\s*+["}]|\[\s*+[{\[\]]')
_JSON_SIGNS = re.compile(
    r'\[.*?"(?:elements|keyword)"\s*+:|\{.*?(?:"reportFormat"|"results"\s*+:\s*+\{)', re.S
)
# Results that would go unseen if they were passed over as somebody else's XML.
_OTHER_RESULTS = {"test-run": "NUnit", "test-results": "NUnit", "assemblies": "xUnit.net"}


def read_report(file: ResultFile, *, expected: bool = True) -> Report:
    """Raises `NotResultsError` for a file of something else. Unless results are `expected` of the
    file, its beginning must look like them: a folder of reports holds much that is large."""
    try:
        read = _reader_for(file, expected)
        _check_size(file)
        return read(file)
    except OSError as error:
        raise unreadable(error, file.name) from None
    except UnicodeError as error:
        raise InputError(f"its text cannot be decoded: {error}", path=file.name) from None


def _check_size(file: ResultFile) -> None:
    check_size(file.path.stat().st_size, file.name, file.limits.result_bytes, "result_bytes")


def _reader_for(file: ResultFile, expected: bool) -> Callable[[ResultFile], Report]:
    head = file.head().lstrip("\ufeff \t\n")
    if head.startswith("<"):
        return junit.read if _root_of(head, file, expected) in junit.ROOTS else trx.read
    if gotest.looks_like(head):
        return gotest.read
    if _JSON_START.match(head) and (expected or _JSON_SIGNS.match(head)):
        return _read_json
    if tap.looks_like(head, beyond_doubt=not expected):
        return tap.read
    if not expected:
        raise NotResultsError
    _check_size(file)
    raise InputError(f"this is not {KNOWN}" if head else "the file is empty", path=file.name)


def _root_of(head: str, file: ResultFile, expected: bool) -> str:
    found = _FIRST_TAG.search(_COMMENT.sub("", head))
    if found is None and expected:
        return junit.ROOTS[0]  # Its reader will say what is wrong with the XML.
    root = found[1] if found else ""
    if root in _OTHER_RESULTS:
        raise InputError(
            f"{_OTHER_RESULTS[root]}'s own XML is not read",
            path=file.name,
            remedy="Write TRX instead: dotnet test --logger trx",
        )
    if root not in (*junit.ROOTS, *trx.ROOTS):
        raise NotResultsError
    return root


def _read_json(file: ResultFile) -> Report:
    document = file.json()
    if ctrf.holds(document):
        return ctrf.read(document)
    if cucumber.holds(document):
        return cucumber.read(document)
    raise NotResultsError
