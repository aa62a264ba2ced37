"""The events that `go test -json` prints, one on each line."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from tallymark.core.errors import InputError
from tallymark.core.loose_json import text_of
from tallymark.readers.results.messages import failure_message, skip_reason
from tallymark.readers.results.report import (
    Outcome,
    ParsedResults,
    declared_by,
    last_attempt,
    latest_time,
    seconds_of,
    status_of,
)
from tallymark.readers.results.stream import ResultFile

_EVENT = re.compile(r'^\{.{0,500}"Action": ?"(?:start|run|output|pass|fail|skip|build-\w+)"', re.M)
# Before Go 1.24 a package that did not compile was only a line of plain text among the events.
_BUILD_FAILED = re.compile(r"FAIL\s++(\S++) \[(?:build|setup) failed\]")
_LINES_KEPT = 20


@dataclass
class _Running:
    """A test or package that has begun and not ended."""

    output: deque[str] = field(default_factory=lambda: deque(maxlen=_LINES_KEPT))
    first_words: str = ""
    properties: list[tuple[str, str]] = field(default_factory=list)
    announced: bool = False


def recognises(file: ResultFile) -> bool:
    return _EVENT.search(file.head) is not None


def read(file: ResultFile) -> ParsedResults:
    running: dict[tuple[str, str], _Running] = defaultdict(_Running)
    attempts: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
    build_errors: dict[str, str] = {}
    stamp = ""
    for event in _events(file):
        action, output = event.get("Action"), text_of(event.get("Output"))
        key = text_of(event.get("Package")), text_of(event.get("Test"))
        stamp = text_of(event.get("Time")) or stamp
        if action == "output":
            running[key].output.append(output)
            running[key].first_words = running[key].first_words or failure_message(output)
        elif action in ("run", "start"):
            running[key] = _Running(announced=True)
        elif action == "attr":
            running[key].properties.append((text_of(event.get("Key")), text_of(event.get("Value"))))
        elif action == "build-output" and not output.startswith("#"):
            build_errors.setdefault(text_of(event.get("ImportPath")), output)
        elif action in ("pass", "fail", "skip"):
            outcome = _ended(key, action, running.pop(key, _Running()))
            outcome.seconds = seconds_of(event.get("Elapsed"))
            if failed_build := text_of(event.get("FailedBuild")):
                outcome.reason = failure_message(build_errors.get(failed_build), "build failed")
            attempts[key].append(outcome)
    interrupted = ""
    for key, unfinished in running.items():
        # A benchmark is announced like a test, but Go reports no end for one that went well.
        if unfinished.announced and not key[1].startswith("Benchmark"):
            interrupted = "the run did not finish"
            attempts[key].append(Outcome(*key, "inconclusive", "started and never ended"))
    outcomes = _without_explained_packages([last_attempt(each) for each in attempts.values()])
    block_skipped_parents(outcomes)
    return ParsedResults("gotest", outcomes, latest_time([stamp]), interrupted=interrupted)


def block_skipped_parents(outcomes: list[Outcome]) -> None:
    """Go passes a test whose subtests were all skipped, though nothing in it ran."""
    subtests: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
    for outcome in sorted(outcomes, key=lambda outcome: -outcome.name.count("/")):
        inner = subtests.pop((outcome.suite, outcome.name), [])
        if inner and outcome.status == "pass" and all(each.status == "blocked" for each in inner):
            outcome.status, outcome.reason = "blocked", min(each.reason for each in inner)
        # A subtest's own name may hold slashes, so it is handed to each test that may be above it.
        for slash in re.finditer("/", outcome.name[:1000]):
            subtests[outcome.suite, outcome.name[: slash.start()]].append(outcome)


def _events(file: ResultFile) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(file.lines(), 1):
        if line.startswith('{"'):
            yield file.event(line, number)
        elif found := _BUILD_FAILED.match(line):
            yield {"Action": "fail", "Package": found[1], "FailedBuild": found[1]}
        elif line.strip() == "{":
            raise InputError("the events are cut off", path=file.name, line=number)


def _ended(key: tuple[str, str], action: str, test: _Running) -> Outcome:
    reason = ""
    if action == "fail":
        reason = test.first_words
    elif action == "skip":
        reason = skip_reason("\n".join(test.output))
    return Outcome(*key, status_of(action), reason, declared_by(test.properties))


def _without_explained_packages(outcomes: list[Outcome]) -> list[Outcome]:
    """A package is a row only where it went wrong and none of its tests did."""
    wrong = ("fail", "flaky", "inconclusive")
    explained = {outcome.suite for outcome in outcomes if outcome.name and outcome.status in wrong}
    return [
        outcome
        for outcome in outcomes
        if outcome.name or (outcome.status in wrong and outcome.suite not in explained)
    ]
