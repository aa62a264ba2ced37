"""Cucumber Messages: one JSON event on each line."""

import re
from collections import defaultdict
from typing import Any

from tallymark.core.loose_json import object_of, objects_of, text_of, texts_of
from tallymark.evidence.cases import Status
from tallymark.readers.results.formats.cucumber import step_verdict, worst
from tallymark.readers.results.messages import failure_message
from tallymark.readers.results.names import portable
from tallymark.readers.results.report import (
    Outcome,
    ParsedResults,
    epoch_stamp,
    last_attempt,
    latest_time,
    seconds_of,
    total_seconds,
)
from tallymark.readers.results.stream import ResultFile

Json = dict[str, Any]

_EVENT = re.compile(
    r'^\{ ?"(?:meta": ?\{.{,600}"protocolVersion"|gherkinDocument"|pickle"|testRunStarted")', re.M
)
# The messages that are kept, each by the key that others refer to it by.
_KEYS = {
    "pickle": "id",
    "testCase": "pickleId",
    "testCaseStarted": "testCaseId",
    "testStepFinished": "testCaseStartedId",
    "testCaseFinished": "testCaseStartedId",
    "testRunFinished": "",
    "parseError": "",
}
Messages = dict[str, dict[str, list[Json]]]


def recognises(file: ResultFile) -> bool:
    return _EVENT.search(file.head) is not None


def read(file: ResultFile) -> ParsedResults:
    messages: Messages = {kind: defaultdict(list) for kind in _KEYS}
    for number, line in enumerate(file.lines(), 1):
        for kind, body in file.event(line, number).items() if line.startswith("{") else ():
            if kind in _KEYS and isinstance(body, dict):
                messages[kind][text_of(body.get(_KEYS[kind]))].append(body)
    # A scenario that a filter left out has a pickle and no test case.
    outcomes = [
        _outcome(pickle, case, messages)
        for name, (pickle, *_) in messages["pickle"].items()
        for case in messages["testCase"][name]
    ]
    for error in messages["parseError"][""]:
        place = portable(text_of(object_of(error.get("source")).get("uri")))
        outcomes.append(Outcome(place, "", "blocked", text_of(error.get("message"))))
    ends = messages["testRunFinished"][""]
    stamps = [epoch_stamp(object_of(end.get("timestamp")).get("seconds")) for end in ends]
    interrupted = "" if ends else "the run did not finish"
    if any(end.get("success") is False for end in ends) and all(
        outcome.status == "pass" for outcome in outcomes
    ):
        interrupted = failure_message(
            *texts_of(ends, "message"), "the run failed outside its tests"
        )
    return ParsedResults(
        "cucumber-messages", outcomes, latest_time(stamps), interrupted=interrupted
    )


def _outcome(pickle: Json, case: Json, messages: Messages) -> Outcome:
    def outcome(status: Status, reason: str, seconds: float | None = None) -> Outcome:
        place, name = portable(text_of(pickle.get("uri"))), text_of(pickle.get("name"))
        steps = "\n".join(texts_of(pickle.get("steps"), "text"))
        tags = texts_of(pickle.get("tags"))
        return Outcome(place, name or "(no name)", status, reason, (), tags, steps, seconds)

    attempts = []
    for started in messages["testCaseStarted"][text_of(case.get("id"))]:
        attempt = text_of(started.get("id"))
        results = {
            text_of(each.get("testStepId")): object_of(each.get("testStepResult"))
            for each in messages["testStepFinished"][attempt]
        }
        if messages["testCaseFinished"][attempt]:
            seconds = total_seconds(map(_duration, results.values()))
            attempts.append(outcome(*_verdict(pickle, case, results), seconds))
        else:
            attempts.append(outcome("inconclusive", "started and never ended"))
    return last_attempt(attempts) if attempts else outcome("open", "the run ended first")


def _duration(result: Json) -> float:
    duration = object_of(result.get("duration"))
    nanos = seconds_of(duration.get("nanos"), per_second=10**9)
    return (seconds_of(duration.get("seconds")) or 0) + (nanos or 0)


def _verdict(pickle: Json, case: Json, results: dict[str, Json]) -> tuple[Status, str]:
    texts = {text_of(step.get("id")): step.get("text") for step in objects_of(pickle.get("steps"))}
    verdicts, has_begun = [], False
    for step in objects_of(case.get("testSteps")):
        result = results.get(text_of(step.get("id")), {})
        text = text_of(texts.get(text_of(step.get("pickleStepId"))))
        message = text_of(result.get("message")) or text_of(
            object_of(result.get("exception")).get("message")
        )
        status, reason = step_verdict(text_of(result.get("status")), message, text)
        has_begun |= "pickleStepId" in step
        if status == "fail" and not has_begun:
            return "blocked", reason
        verdicts.append((status, reason))
    return worst(verdicts, has_steps=has_begun)
