"""NUnit's own XML, in versions 2 and 3, which Pester and Unity also write."""

from xml.etree.ElementTree import Element

from tallymark.evidence.cases import Status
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

_METHOD_GROUPS = ("ParameterizedMethod", "ParameterizedTest", "GenericMethod", "Theory")
_SET_UP = ("OneTimeSetUp:", "SetUp :", "TestFixtureSetUp failed")


def recognises(file: ResultFile) -> bool:
    # Allure 1 has a `test-suite` too, which lists its cases under `test-cases`.
    is_lone_suite = file.root == "test-suite" and "<test-cases" not in file.head
    return is_lone_suite or file.root in ("test-run", "test-results")


def read(file: ResultFile) -> ParsedResults:
    outcomes: list[Outcome] = []
    firsts: list[int] = []  # For each open suite, where its outcomes begin.
    stamp, interrupted = "", ""
    for starts, element, parents in events(file):
        if starts:
            if element.tag == "test-suite":
                firsts.append(len(outcomes))
            if not parents:
                stamp = element.get("end-time") or f"{element.get('date')} {element.get('time')}"
            if element.get("label") == "Cancelled":
                interrupted = "the run was cancelled"
            continue
        if element.tag == "test-case":
            outcomes.append(_outcome(element, parents))
        elif element.tag == "test-suite":
            outcomes += _close_suite(element, outcomes[firsts.pop() :])
        else:
            continue
        if parents:
            parents[-1].remove(element)
    return ParsedResults("nunit", outcomes, latest_time([stamp]), interrupted=interrupted)


def _outcome(case: Element, parents: list[Element]) -> Outcome:
    name = case.get("name", "").strip()
    suites = [each for each in parents if each.tag == "test-suite"]
    fixture = next((s for s in reversed(suites) if s.get("type") not in _METHOD_GROUPS), case)
    suite = "" if fixture is case else fixture.get("fullname") or fixture.get("name", "")
    # Version 2 gives only the full name: `Shop.CartTests.Pays("a.b")`.
    before, found, after = f".{name}".partition(f".{suite}.")
    if found and "fullname" not in case.attrib:
        suite, name = f"{before}.{suite}".lstrip("."), after
    seconds = seconds_of(case.get("duration") or case.get("time"))
    outcome = Outcome(suite, name or "(no name)", *_verdict(case), *_marks(case), seconds=seconds)
    outcome.errored = outcome.status == "blocked" and status_of(case.get("result", "")) == "fail"
    return outcome


def _verdict(element: Element) -> tuple[Status, str]:
    failure = failure_message(element.findtext("failure/message"))
    reason = skip_reason(element.findtext("reason/message"), failure).removeprefix("OneTimeSetUp: ")
    word, label = element.get("result", ""), element.get("label")
    if element.get("executed", "").lower() == "false":
        return "blocked", reason
    if "Cancelled" in (word, label):
        return "inconclusive", reason or "cancelled"
    success = element.get("success", "").lower()
    status = status_of(word or {"true": "pass", "false": "fail"}.get(success, ""))
    if status != "fail":
        return status, "" if status == "pass" else reason
    never_ran = label == "Invalid" or element.get("site") in ("Parent", "SetUp")
    return "blocked" if never_ran or failure.startswith(_SET_UP) else "fail", failure or reason


def _marks(element: Element) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What the properties cite, and the categories."""
    properties = [
        (each.get("name", ""), each.get("value", ""))
        for each in element.iterfind("properties/property")
    ]
    categories = [each.get("name", "") for each in element.iterfind("categories/category")]
    categories += [value for name, value in properties if name == "Category"]
    return declared_by(properties), tuple(categories)


def _close_suite(suite: Element, inside: list[Outcome]) -> list[Outcome]:
    """Hands the suite's marks to its tests. It is a row itself if they do not show its fault."""
    declared, tags = _marks(suite)
    for outcome in inside:
        outcome.declared += declared
        outcome.tags += tags
    status, reason = _verdict(suite)
    went_wrong = suite.get("result") in ("Failed", "Failure", "Error")
    is_shown = suite.get("site") != "TearDown" and any(each.status != "pass" for each in inside)
    if not went_wrong or is_shown:
        return []
    is_assembly = suite.get("type") == "Assembly"
    name = (not is_assembly and suite.get("fullname")) or suite.get("name", "")
    return [Outcome(name.replace("\\", "/").rpartition("/")[2], "", status, reason)]
