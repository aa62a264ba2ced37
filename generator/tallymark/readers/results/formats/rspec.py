"""The JSON of `rspec --format json`."""

from typing import Any

from tallymark.core.loose_json import object_of, objects_of, text_of, texts_of
from tallymark.evidence.cases import Status
from tallymark.readers.results.messages import failure_message
from tallymark.readers.results.names import portable
from tallymark.readers.results.report import Outcome, ParsedResults, seconds_of, status_of
from tallymark.readers.results.stream import ResultFile


def recognises(file: ResultFile) -> bool:
    document = object_of(file.json_if('"full_description"|"example_count"'))
    return isinstance(document.get("examples"), list) and "summary" in document


def read(file: ResultFile) -> ParsedResults:
    outcomes = list(map(_outcome, objects_of(file.json["examples"])))
    if object_of(file.json["summary"]).get("errors_outside_of_examples_count"):
        said = [each for each in texts_of(file.json.get("messages")) if "error occurred" in each]
        reason = failure_message(*said, "an error occurred outside of examples")
        outcomes.append(Outcome("", "", "inconclusive", reason))
    return ParsedResults("rspec", outcomes)


def _outcome(example: dict[str, Any]) -> Outcome:
    # The id names the file that ran a shared example, and `file_path` the one that defines it.
    file, _, position = text_of(example.get("id")).rpartition("[")
    return Outcome(
        portable(file or text_of(example.get("file_path"))),
        text_of(example.get("full_description") or example.get("description")) or "(no name)",
        *_verdict(example),
        context=position,
        seconds=seconds_of(example.get("run_time")),
    )


def _verdict(example: dict[str, Any]) -> tuple[Status, str]:
    word, thrown = text_of(example.get("status")), object_of(example.get("exception"))
    if word != "pending":
        return status_of(word), failure_message(*texts_of([thrown.get("message"), thrown], "class"))
    reason = text_of(example.get("pending_message")).removeprefix("No reason given")
    if thrown:
        return "known-fail", reason
    return "unoracled" if reason == "Not yet implemented" else "blocked", reason
