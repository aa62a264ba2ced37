"""xUnit.net's own XML."""

from xml.etree.ElementTree import Element

from tallymark.readers.results.messages import failure_message, skip_reason
from tallymark.readers.results.report import (
    Outcome,
    ParsedResults,
    declared_by,
    latest_time,
    seconds_of,
    status_of,
)
from tallymark.readers.results.stream import ResultFile
from tallymark.readers.results.xml_events import events


def recognises(file: ResultFile) -> bool:
    # Maven's and Windows' descriptors are called `assembly` too.
    return file.root == "assemblies" or (file.root == "assembly" and "run-date=" in file.head)


def read(file: ResultFile) -> ParsedResults:
    outcomes, stamps = [], []
    interrupted = ""
    for starts, element, parents in events(file):
        if starts:
            continue
        if element.tag == "assembly":
            begun = f"{element.get('run-date')} {element.get('run-time')}"
            stamps.append(element.get("finish-rtf") or begun)
        elif element.tag == "error":
            message = failure_message(element.findtext("failure/message"))
            name = element.get("name", "").replace("\\", "/").rpartition("/")[2]
            outcomes.append(Outcome(name, "", "fail", message))
            if element.get("type") == "fatal":
                interrupted = message or "the runner crashed"
        elif element.tag == "test":
            outcomes.append(_outcome(element))
            parents[-1].remove(element)
    return ParsedResults("xunit", outcomes, latest_time(stamps), interrupted=interrupted)


def _outcome(test: Element) -> Outcome:
    suite = test.get("type", "")
    status = status_of(test.get("result", ""))
    reason = failure_message(test.findtext("failure/message")) or skip_reason(
        test.findtext("reason/message"), test.findtext("reason")
    )
    is_of_fixture = "fixture type '" in reason and "threw in its constructor" in reason
    if errored := is_of_fixture and status == "fail":
        status = "blocked"
    traits = [(each.get("name", ""), each.get("value", "")) for each in test.iter("trait")]
    return Outcome(
        suite,
        test.get("name", "").removeprefix(f"{suite}.") or test.get("method") or "(no name)",
        status,
        reason,
        declared_by(traits),
        tuple(value for name, value in traits if name.lower() == "category"),
        seconds=seconds_of(test.get("time")),
        errored=errored,
    )
