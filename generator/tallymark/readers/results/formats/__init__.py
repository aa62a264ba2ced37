"""The formats of results. A new one is a module with `recognises` and `read`, and a line here."""

from collections.abc import Callable
from typing import NamedTuple

from tallymark.readers.results.formats import (
    ctrf,
    cucumber,
    cucumber_messages,
    gotest,
    jest,
    mocha,
    nunit,
    playwright,
    robot,
    rspec,
    testng,
    trx,
    xunit,
)
from tallymark.readers.results.formats.junit import reader as junit
from tallymark.readers.results.formats.tap import reader as tap
from tallymark.readers.results.report import ParsedResults
from tallymark.readers.results.stream import ResultFile


class Format(NamedTuple):
    recognises: Callable[[ResultFile], bool]
    read: Callable[[ResultFile], ParsedResults]


# The first that recognises a file reads it. Streams of JSON lines come before JSON documents,
# which they would fail to parse as, and TAP comes last, since other formats may quote it.
FORMATS = (
    Format(junit.recognises, junit.read),
    Format(trx.recognises, trx.read),
    Format(nunit.recognises, nunit.read),
    Format(xunit.recognises, xunit.read),
    Format(testng.recognises, testng.read),
    Format(robot.recognises, robot.read),
    Format(gotest.recognises, gotest.read),
    Format(cucumber_messages.recognises, cucumber_messages.read),
    Format(ctrf.recognises, ctrf.read),
    Format(cucumber.recognises, cucumber.read),
    Format(jest.recognises, jest.read),
    Format(playwright.recognises, playwright.read),
    Format(mocha.recognises, mocha.read),
    Format(rspec.recognises, rspec.read),
    Format(tap.recognises, tap.read),
)
