"""The JSON of `jest --json`, which Vitest's JSON reporter also writes."""

from typing import Any

from tallymark.core.loose_json import object_of, objects_of, text_of, texts_of
from tallymark.evidence.cases import Status
from tallymark.readers.results.messages import failure_message
from tallymark.readers.results.names import in_package
from tallymark.readers.results.report import (
    Outcome,
    ParsedResults,
    epoch_stamp,
    latest_time,
    seconds_of,
    status_of,
)
from tallymark.readers.results.stream import ResultFile


def recognises(file: ResultFile) -> bool:
    document = object_of(file.json_if('"numTotalTests"|"assertionResults"'))
    return isinstance(document.get("testResults"), list) and "numTotalTests" in document


def read(file: ResultFile) -> ParsedResults:
    outcomes: list[Outcome] = []
    for suite in objects_of(file.json["testResults"]):
        place = in_package(text_of(suite.get("name") or suite.get("testFilePath")), file.package)
        listed = objects_of(suite.get("assertionResults") or suite.get("testResults"))
        tests = [_outcome(test, place) for test in listed]
        has_failed = suite.get("status") == "failed" or suite.get("testExecError")
        if has_failed and all(test.status != "fail" for test in tests):
            message = text_of(suite.get("message") or suite.get("failureMessage"))
            tests.append(Outcome(place, "", "fail", failure_message(message)))
        outcomes += tests
    time = latest_time([epoch_stamp(file.json.get("startTime"))])
    interrupted = "the run was interrupted" if file.json.get("wasInterrupted") else ""
    return ParsedResults("jest", outcomes, time, interrupted=interrupted)


def _outcome(test: dict[str, Any], place: str) -> Outcome:
    # Each runner's own separator, so that a test has the id that its JUnit output gives it.
    separator = " > " if "meta" in test else " "
    name = separator.join([*texts_of(test.get("ancestorTitles")), *texts_of(test.get("title"))])
    return Outcome(
        place,
        name or "(no name)",
        *_verdict(test),
        tags=texts_of(test.get("tags")),
        seconds=seconds_of(test.get("duration"), per_second=1000),
    )


def _verdict(test: dict[str, Any]) -> tuple[Status, str]:
    word = text_of(test.get("status"))
    status = "blocked" if word == "pending" else status_of(word)  # Jest's word for `it.skip`.
    failures = [*texts_of(test.get("failureMessages")), *texts_of(test.get("retryReasons"))]
    if status == "pass" and test.get("failing") is True:
        return "known-fail", ""
    if status == "pass" and (failures or text_of(test.get("invocations")) not in ("", "0", "1")):
        return "flaky", failure_message(*failures)
    return status, "todo" if word == "todo" else failure_message(*failures)
