"""Cucumber JSON, as the JVM, Ruby and JavaScript runners and behave write it."""

from collections.abc import Iterator
from typing import Any

from tallymark.core.loose_json import object_of, objects_of, text_of, texts_of
from tallymark.evidence.cases import Status
from tallymark.readers.results.messages import failure_message, skip_reason
from tallymark.readers.results.names import portable
from tallymark.readers.results.report import (
    Outcome,
    ParsedResults,
    last_attempt,
    latest_time,
    status_of,
    total_seconds,
)
from tallymark.readers.results.stream import ResultFile

Json = dict[str, Any]

_WORST_FIRST: tuple[Status, ...] = ("fail", "inconclusive", "unoracled", "blocked", "open")


def recognises(file: ResultFile) -> bool:
    document = file.json_if(r'(?s)\A\[.*?"(?:elements|keyword)"\s*+:')
    return isinstance(document, list) and all(
        isinstance(feature, dict) and ("elements" in feature or "keyword" in feature)
        for feature in document
    )


def read(file: ResultFile) -> ParsedResults:
    runs: list[list[Outcome]] = []
    failing: dict[object, list[Outcome]] = {}
    stamps = []
    for feature in file.json:
        for scenario, background in _scenarios(feature):
            outcome = _outcome(feature, scenario, background)
            key = text_of(feature.get("uri")), outcome.suite, outcome.name, outcome.context
            attempts = failing.pop(key, [])
            if not attempts:
                runs.append(attempts)
            attempts.append(outcome)
            if outcome.status == "fail" and scenario.get("line"):
                failing[key] = attempts
            stamps.append(text_of(scenario.get("start_timestamp")))
    return ParsedResults("cucumber", list(map(last_attempt, runs)), latest_time(stamps))


def _scenarios(feature: Json) -> Iterator[tuple[Json, Json]]:
    """Each with the run of the background that came before it."""
    background: Json = {}
    for element in objects_of(feature.get("elements")):
        if text_of(element.get("type") or element.get("keyword")).lower() == "background":
            background = element
        else:
            yield element, background
            background = {}


def _outcome(feature: Json, scenario: Json, background: Json) -> Outcome:
    # The rows of an outline may share a name and a line. Only a retry has the same steps as well.
    steps = "\n".join(texts_of(scenario.get("steps")))
    file = text_of(feature.get("uri")) or text_of(feature.get("location")).rpartition(":")[0]
    return Outcome(
        portable(file) or text_of(feature.get("name")),
        text_of(scenario.get("name")) or "(no name)",
        *_verdict(scenario, background),
        tags=(*texts_of(feature.get("tags")), *texts_of(scenario.get("tags"))),
        context=text_of(scenario.get("line")).zfill(9) + steps,
        seconds=_seconds(scenario),
    )


def _seconds(scenario: Json) -> float | None:
    """behave, which gives a scenario a status, counts in seconds, and the others in nanoseconds."""
    results = [object_of(step.get("result")) for step in objects_of(scenario.get("steps"))]
    per_second = 1 if "status" in scenario else 10**9
    return total_seconds((result.get("duration") for result in results), per_second)


def _verdict(scenario: Json, background: Json) -> tuple[Status, str]:
    steps = objects_of(scenario.get("steps"))
    # cucumber-js lists hooks as hidden steps. behave lists a background's steps twice, once unrun.
    own_steps = [step for step in steps if not step.get("hidden")]
    set_up = [
        *objects_of(background.get("before")),
        *objects_of(scenario.get("before")),
        *(step for step in steps if step.get("hidden") and step.get("keyword") == "Before"),
        *(step for step in objects_of(background.get("steps")) if "result" in step),
    ]
    for status, reason in map(_result, set_up):
        if status == "fail":
            return "blocked", reason
    step_hooks = [
        hook for step in steps for key in ("before", "after") for hook in objects_of(step.get(key))
    ]
    results = list(map(_result, [*set_up, *steps, *step_hooks, *objects_of(scenario.get("after"))]))
    # behave also calls a scenario an error when a step of it is undefined or pending.
    said = text_of(scenario.get("status"))
    if said and all(status != "unoracled" for status, _ in results):
        results.append((status_of(said), ""))
    return worst(results, has_steps=bool(own_steps))


def worst(results: list[tuple[Status, str]], *, has_steps: bool) -> tuple[Status, str]:
    """A scenario's verdict, from those of its steps and hooks."""
    for status in _WORST_FIRST:
        if found := [result for result in results if result[0] == status]:
            return next((result for result in found if result[1]), found[0])
    if not has_steps:
        return "unoracled", "the scenario has no steps"
    return next((result for result in results if result[0] != "pass"), ("pass", ""))


def _result(step: Json) -> tuple[Status, str]:
    result = object_of(step.get("result"))
    message = "\n".join(texts_of(result.get("error_message")))
    return step_verdict(text_of(result.get("status")), message, text_of(step.get("name")))


def step_verdict(word: str, message: str, step: str) -> tuple[Status, str]:
    status = status_of(word) if word else "open"
    if status in ("unoracled", "inconclusive"):
        return status, f"{word.lower()} step: {step}"
    return status, failure_message(message) if status == "fail" else skip_reason(message)
