"""TRX, which `dotnet test` and Visual Studio write."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from tallymark.evidence.cases import Status
from tallymark.readers.results.messages import failure_message, skip_reason
from tallymark.readers.results.report import (
    Outcome,
    ParsedResults,
    declared_by,
    latest_time,
    status_of,
)
from tallymark.readers.results.stream import ResultFile
from tallymark.readers.results.xml_events import events

_CUT_SHORT = ("Error", "Aborted", "Timeout")


@dataclass
class _Definition:
    classname: str = ""
    declared: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()


@dataclass
class _Run:
    results: list[tuple[str, Outcome]] = field(default_factory=list)
    """Each with the id of its definition, which may come later in the file."""
    definitions: dict[str, _Definition] = field(default_factory=dict)
    stamps: list[str] = field(default_factory=list)
    ending: str = ""
    complaint: str = ""


def recognises(file: ResultFile) -> bool:
    # CppUnit's root has the same name.
    return file.root == "TestRun" and "<SuccessfulTests" not in file.head


def read(file: ResultFile) -> ParsedResults:
    run = _Run()
    for starts, element, parents in events(file):
        if starts or not parents:
            continue
        parent = parents[-1]
        if parent.tag == "Results" and len(parents) == 2:
            run.results += _leaves(element)
        elif parent.tag == "TestDefinitions":
            run.definitions[element.get("id", "")] = _definition(element)
        elif element.tag == "Times":
            run.stamps += [element.get("start", ""), element.get("finish", "")]
        elif element.tag == "ResultSummary":
            run.ending = element.get("outcome", "")
            run.complaint = failure_message(element.findtext(".//RunInfo[@outcome='Error']/Text"))
        elif parent.tag != "TestEntries":
            continue
        del parent[:]
    # A test host that crashed leaves the outcome Failed, and says so only in a message.
    has_stopped = run.ending in _CUT_SHORT or "test run was aborted" in run.complaint
    interrupted = (run.complaint or "the run did not finish") if has_stopped else ""
    return ParsedResults("trx", _outcomes(run), latest_time(run.stamps), interrupted=interrupted)


def _leaves(top: Element) -> list[tuple[str, Outcome]]:
    """The rows of a data-driven test count, and the test itself only if it alone failed."""
    leaves = [
        each for each in top.iter() if _is_result(each) and not each.findall("InnerResults/*")
    ]
    found = [(leaf.get("testId", ""), _outcome(leaf)) for leaf in leaves]
    own = _outcome(top)
    if own.status == "fail" and all(outcome.status != "fail" for _, outcome in found):
        found.append((top.get("testId", ""), own))
    return found


def _is_result(element: Element) -> bool:
    return element.tag.endswith(("TestResult", "TestResultAggregation"))


def _outcome(result: Element) -> Outcome:
    # The schema's default outcome is Error, and writers leave a default out.
    word = result.get("outcome", "Error")
    message = result.findtext("Output/ErrorInfo/Message") or ""
    status: Status = "inconclusive" if word == "Completed" else status_of(word)
    if "Assert.Inconclusive" in message[:100] and status != "fail":
        status = "inconclusive"
    reason = ""
    if status == "fail":
        reason = failure_message(message)
    elif status != "pass":
        reason = skip_reason(message, result.findtext("Output/StdOut"))
    name = result.get("testName", "").strip() or "(no name)"
    row, seconds = result.get("dataRowInfo", ""), _seconds(result.get("duration", ""))
    return Outcome("", name, status, reason, context=row, seconds=seconds)


def _seconds(duration: str) -> float | None:
    found = re.fullmatch(r"(\d\d):(\d\d):(\d\d(?:\.\d+)?)", duration)
    return int(found[1]) * 3600 + int(found[2]) * 60 + float(found[3]) if found else None


def _definition(test: Element) -> _Definition:
    method = test.find("TestMethod")
    definition = _Definition("" if method is None else method.get("className", "").split(",")[0])
    definition.declared = declared_by(
        (item.findtext("Key", ""), item.findtext("Value", "")) for item in test.iter("Property")
    )
    definition.tags = tuple(item.get("TestCategory", "") for item in test.iter("TestCategoryItem"))
    return definition


def _outcomes(run: _Run) -> list[Outcome]:
    cut_short = run.ending in _CUT_SHORT
    outcomes = []
    for test_id, outcome in run.results:
        definition = run.definitions.get(test_id) or _Definition()
        outcome.suite = definition.classname
        outcome.name = outcome.name.removeprefix(f"{definition.classname}.") or outcome.name
        outcome.declared, outcome.tags = definition.declared, definition.tags
        # NotExecuted is the word for an ignored test, and for one that the run never reached.
        if outcome.status == "open" and (outcome.reason or not cut_short):
            outcome.status = "blocked"
        outcomes.append(outcome)
    explained = any(outcome.status in ("fail", "inconclusive") for outcome in outcomes)
    if (cut_short or run.ending == "Failed") and not explained:
        outcomes.append(Outcome("", "", "inconclusive", run.complaint or "the run did not finish"))
    return outcomes
