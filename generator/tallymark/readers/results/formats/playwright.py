"""The JSON of Playwright's test runner."""

from collections.abc import Iterator
from typing import Any

from tallymark.core.loose_json import object_of, objects_of, text_of, texts_of
from tallymark.evidence.cases import Status
from tallymark.readers.results.messages import failure_message
from tallymark.readers.results.names import portable
from tallymark.readers.results.report import (
    Outcome,
    ParsedResults,
    declared_by,
    latest_time,
    status_of,
    total_seconds,
)
from tallymark.readers.results.stream import ResultFile

Json = dict[str, Any]

_INTERRUPTED = "the run was interrupted"
_SEPARATOR = " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} "


def recognises(file: ResultFile) -> bool:
    document = object_of(file.json_if('"forbidOnly"|"expectedStatus"'))
    return "config" in document and isinstance(document.get("suites"), list)


def read(file: ResultFile) -> ParsedResults:
    outcomes = [
        outcome
        for suite in objects_of(file.json["suites"])
        for outcome in _outcomes(suite, portable(text_of(suite.get("file"))), ())
    ]
    # An error outside the tests: a file that did not load, the global set-up, a time limit.
    stop = failure_message(*texts_of(file.json.get("errors"), "message"))
    if any(outcome.reason == _INTERRUPTED for outcome in outcomes):
        stop = stop or _INTERRUPTED
    time = latest_time([text_of(object_of(file.json.get("stats")).get("startTime"))])
    return ParsedResults("playwright", outcomes, time, interrupted=stop)


def _outcomes(suite: Json, place: str, groups: tuple[str, ...]) -> Iterator[Outcome]:
    for spec in objects_of(suite.get("specs")):
        name = _SEPARATOR.join([*groups, *texts_of(spec.get("title"))]) or "(no name)"
        for test in objects_of(spec.get("tests")):
            notes = [
                (text_of(note.get("type")), text_of(note.get("description")))
                for note in objects_of(test.get("annotations"))
            ]
            attempts = objects_of(test.get("results"))
            project = text_of(test.get("projectName"))
            yield Outcome(
                place,
                name,
                *_verdict(test, attempts, dict(notes)),
                declared_by(notes),
                texts_of(spec.get("tags")),
                project,
                total_seconds((each.get("duration") for each in attempts), per_second=1000),
                project,
            )
    for inner in objects_of(suite.get("suites")):
        yield from _outcomes(inner, place, (*groups, *texts_of(inner.get("title"))))


def _verdict(test: Json, attempts: list[Json], notes: dict[str, str]) -> tuple[Status, str]:
    expected = test.get("expectedStatus")
    last = text_of(attempts[-1].get("status")) if attempts else "skipped"
    error = failure_message(*texts_of([each.get("error") for each in attempts], "message"))
    if last == "interrupted":
        return "inconclusive", _INTERRUPTED
    if test.get("status") == "unexpected":
        return "fail", error or "expected to fail, but passed"
    if test.get("status") == "flaky":
        return "flaky", error
    if last == "skipped":
        reason = notes.get("skip") or notes.get("fixme", "")
        return "blocked" if expected == "skipped" else "open", reason
    if expected == "failed":
        return "known-fail", notes.get("fail") or error
    return status_of(last), error
