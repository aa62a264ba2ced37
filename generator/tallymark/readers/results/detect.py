"""Tells a file's format by its content, and reads it or says why not."""

import re

from tallymark.core.errors import InputError
from tallymark.core.text import unreadable
from tallymark.readers.results.formats import FORMATS
from tallymark.readers.results.report import NotResultsError, ParsedResults
from tallymark.readers.results.stream import ResultFile

KNOWN = "in a format of test results that Tallymark reads"

# Formats with no reader: how a file begins, and how its runner writes one that is read.
_OTHERS = {
    "Dart's JSON": (r'\{"protocolVersion":', "Convert it with the package junitreport."),
    "Rust's JSON": (r'\{ ?"type": ?"suite", ?"event"', "Use the JUnit output of cargo nextest."),
    "pytest's JSON": (r'\{\s*+"(?:pytest_version"|created".{,99}"exitcode")', "Use --junitxml."),
    "GoogleTest's JSON": (r'\{\s*+"tests":.{,400}"testsuites"', "Use --gtest_output=xml."),
    "Catch2's XML": (r".{,200}<Catch(?:2TestRun)?\s", "Use --reporter junit."),
    "doctest's XML": (r".{,200}<doctest\s", "Use --reporters=junit."),
    "Boost.Test's XML": (r".{,200}<Test(?:Log|Result)>", "Use --log_format=JUNIT."),
    "CTest's XML": (r".{,200}<Site\s.*<Testing>", "Use ctest --output-junit."),
}
# Any other: a test or scenario, and a verdict. Playwright's note of its last run has no test.
_TEST = re.compile(
    r'<(?:\w++:)?(?:test|scenario|spec)|"(?:test|scenario|spec|nodeid|fullName)', re.I
)
_VERDICT = re.compile(
    r"""\b(?:status|result|outcome|state|type)"?\s*+[:=>]\s*+["']?(?:pass|fail|success)""", re.I
)


class OtherFormatError(InputError):
    """The file looks like test results, in a format that has no reader."""


def read_report(file: ResultFile) -> ParsedResults:
    """Raises `NotResultsError` for a file of something else."""
    try:
        _refuse_other_formats(file)
        for each in FORMATS:
            if each.recognises(file):
                file.check_size()
                return each.read(file)
    except OSError as error:
        raise unreadable(error, file.name) from None
    is_structured = file.head.startswith(("<", "{", "["))
    if is_structured and _TEST.search(file.head) and _VERDICT.search(file.head):
        cause = "it looks like test results, in a format that is not read"
        raise OtherFormatError(cause, path=file.name, remedy="Have the runner write JUnit XML.")
    if file.expected and not is_structured:
        file.check_size()
        cause = f"this is not {KNOWN}" if file.head else "the file is empty"
        raise InputError(cause, path=file.name)
    raise NotResultsError


def _refuse_other_formats(file: ResultFile) -> None:
    for name, (beginning, remedy) in _OTHERS.items():
        if re.match(beginning, file.head, re.S):
            raise OtherFormatError(f"{name} is not read", path=file.name, remedy=remedy)
