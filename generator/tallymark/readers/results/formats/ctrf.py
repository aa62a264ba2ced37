"""CTRF, the Common Test Report Format."""

from typing import Any

from tallymark.core.loose_json import object_of, objects_of, text_of, texts_of
from tallymark.evidence.cases import Status
from tallymark.readers.results import names
from tallymark.readers.results.messages import failure_message, skip_reason
from tallymark.readers.results.report import (
    Outcome,
    ParsedResults,
    declared_by,
    epoch_stamp,
    latest_time,
    seconds_of,
    status_of,
)
from tallymark.readers.results.stream import ResultFile


def recognises(file: ResultFile) -> bool:
    document = object_of(file.json_if(r'"reportFormat"|"results"\s*+:\s*+\{'))
    return isinstance(object_of(document.get("results")).get("tests"), list)


def read(file: ResultFile) -> ParsedResults:
    document = file.json
    results = document["results"]
    outcomes = [_outcome(object_of(test)) for test in results["tests"]]
    summary = object_of(results.get("summary"))
    stamps = [epoch_stamp(summary.get("stop")), text_of(document.get("timestamp"))]
    commit = text_of(object_of(results.get("environment")).get("commit"))
    return ParsedResults("ctrf", outcomes, latest_time(stamps), commit or None)


def _outcome(test: dict[str, Any]) -> Outcome:
    file = names.portable(text_of(test.get("filePath")))
    # Reporters put the file at the head of the suite: `login.test.js > with a token`.
    path = [part for each in texts_of(test.get("suite")) for part in each.split(" > ")]
    groups = [part for part in path if not (file and file.endswith(names.portable(part)))]
    suite, name = names.suite_and_name([file, *groups], text_of(test.get("name")))
    labels = object_of(test.get("extra")) | object_of(test.get("labels"))
    declared = declared_by((key, ",".join(texts_of(values))) for key, values in labels.items())
    browser, tags = text_of(test.get("browser")), texts_of(test.get("tags"))
    context = f"{browser} {text_of(test.get('line')).zfill(9)}"
    seconds = seconds_of(test.get("duration"), per_second=1000)
    return Outcome(suite, name, *_verdict(test), declared, tags, context, seconds, browser)


def _verdict(test: dict[str, Any]) -> tuple[Status, str]:
    status = status_of(text_of(test.get("status")))
    message = text_of(test.get("message"))
    if status == "fail":
        return status, failure_message(message, text_of(test.get("trace")))
    if status != "pass":
        return status, skip_reason(message)
    failures = [
        text_of(attempt.get("message"))
        for attempt in objects_of(test.get("retryAttempts"))
        if status_of(text_of(attempt.get("status"))) == "fail"
    ]
    retried = text_of(test.get("retries") or test.get("retry")) not in ("", "0")
    if failures or retried or test.get("flaky") is True:
        return "flaky", failure_message(*failures, message)
    return "pass", ""
