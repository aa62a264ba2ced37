"""The JSON of Mocha's own reporter, and of Mochawesome."""

from collections.abc import Iterator
from typing import Any

from tallymark.core.loose_json import object_of, objects_of, text_of
from tallymark.evidence.cases import Status
from tallymark.readers.results.messages import failure_message
from tallymark.readers.results.names import in_package
from tallymark.readers.results.report import Outcome, ParsedResults, latest_time, seconds_of
from tallymark.readers.results.stream import ResultFile

Json = dict[str, Any]
Listed = Iterator[tuple[Json, Status, str]]

_LISTS: dict[str, Status] = {"passes": "pass", "failures": "fail", "pending": "blocked"}
_FLAGS: dict[str, Status] = {"fail": "fail", "pass": "pass", "pending": "blocked"}


def recognises(file: ResultFile) -> bool:
    document = object_of(file.json_if(r'"stats"\s*+:\s*+\{[^{}]{,400}"passes"'))
    return "passes" in object_of(document.get("stats")) and any(
        isinstance(document.get(key), list) for key in ("passes", "results")
    )


def read(file: ResultFile) -> ParsedResults:
    document = file.json
    tests = _by_list(document) if "passes" in document else _by_suite(document["results"], "")
    outcomes = [
        _outcome(test, status, in_package(path, file.package)) for test, status, path in tests
    ]
    return ParsedResults("mocha", outcomes, latest_time([text_of(document["stats"].get("end"))]))


def _by_list(document: Json) -> Listed:
    """`tests` does not say which were skipped, and leaves out the hooks that failed."""
    for key, status in _LISTS.items():
        for test in objects_of(document.get(key)):
            yield test, status, text_of(test.get("file"))


def _by_suite(suites: Any, around: str) -> Listed:
    for suite in objects_of(suites):
        path = text_of(suite.get("file") or suite.get("fullFile")) or around
        hooks = objects_of(suite.get("beforeHooks")) + objects_of(suite.get("afterHooks"))
        for test in objects_of(suite.get("tests")) + [hook for hook in hooks if hook.get("fail")]:
            yield test, next((_FLAGS[flag] for flag in _FLAGS if test.get(flag)), "open"), path
        yield from _by_suite(suite.get("suites"), path)


def _outcome(test: Json, status: Status, place: str) -> Outcome:
    title = text_of(test.get("title"))
    groups = text_of(test.get("fullTitle")).removesuffix(title).strip()
    was_retried = text_of(test.get("currentRetry")) not in ("", "0")
    return Outcome(
        place or groups,
        (f"{groups}::{title}" if place and groups else title) or "(no name)",
        "flaky" if status == "pass" and was_retried else status,
        failure_message(text_of(object_of(test.get("err")).get("message"))),
        seconds=seconds_of(test.get("duration"), per_second=1000),
    )
