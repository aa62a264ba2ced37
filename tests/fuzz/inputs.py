"""Fuzz targets for all that a reckoning reads, each with the search for its citations."""

import json
import shlex
from types import SimpleNamespace

from tallymark.core.redaction.scrubber import Scrubber
from tallymark.core.structured import parse_json
from tallymark.core.text import decode, read_text
from tallymark.project.settings import Settings
from tallymark.readers import briefs, campaign, waivers
from tallymark.readers.citations.in_documents import Linker
from tallymark.readers.issues import exports
from tallymark.readers.markdown import parse_markdown
from tallymark.readers.results.cases import cases_of
from tallymark.readers.results.detect import read_report
from tallymark.readers.results.report import NotResultsError
from tallymark.readers.results.stream import ResultFile
from tallymark.readers.runners import find_runners
from tallymark.readers.specs.read import parse_specs

SETTINGS = Settings()
PREFIXES, TICKETS = SETTINGS.requirement_prefixes, SETTINGS.ticket_finder()
DEPTH = SETTINGS.limits.depth
LINKER = Linker([], [], [], PREFIXES, TICKETS)
SCRUB = Scrubber()

JUNIT = b"""<?xml version="1.0"?><testsuites>
<testsuite name="pytest" tests="1" timestamp="2026-01-05T10:00:00Z"><properties>
<property name="go.version" value="1"/><property name="commit" value="abcdef1"/></properties>
<testcase classname="tests.test_a.TestB" name="test_req_1[x]" file="a.py" status="run">
<flakyFailure/><properties><property name="covers" value="REQ-1, #2"/></properties></testcase>
<testcase classname="" name="m">
<skipped type="pytest.skip" message="collection skipped">('a', 1, "b")</skipped></testcase>
<testsuite name="a.test.js"><error message="collection failure">E  OSError&#27;[0m</error>
</testsuite></testsuite></testsuites>"""
TRX = b"""<TestRun xmlns="urn:x"><Times start="2026-01-05T10:00:00+02:00"/><Results>
<UnitTestResult testId="1" testName="A.b" outcome="Failed"><InnerResults>
<UnitTestResult outcome="NotExecuted"><Output><StdOut>x</StdOut>
<ErrorInfo><Message>y</Message></ErrorInfo></Output></UnitTestResult></InnerResults>
</UnitTestResult></Results><TestDefinitions><UnitTest id="1"><TestMethod className="A"/>
</UnitTest></TestDefinitions><ResultSummary outcome="Error"/></TestRun>"""
TAP = b"""TAP version 13
# Subtest: a
    ok 1 - b # SKIP c
    not ok 2 # TODO d
      ---
      failureType: 'hookFailed'
      error: |-
        e
      ...
    1..3
not ok 1 - a
ok 2 - f {
    1..0 # skip
}
1..4
Bail out! g
"""
STEP = {"name": "a", "hidden": True, "keyword": "Before", "result": {"status": "failed"}}
SCENARIO = {"name": "b", "line": 1, "tags": [{"name": "@REQ-1"}], "steps": [STEP], "after": [STEP]}
CUCUMBER = [{"uri": "a.feature", "elements": [{"type": "background", "steps": [STEP]}, SCENARIO]}]
TEST = {"name": "a", "status": "passed", "suite": ["b"], "retryAttempts": [{"status": "failed"}]}
CTRF = {"results": {"summary": {"stop": 1700000000}, "tests": [TEST | {"labels": {"req": "A-1"}}]}}
GO = [
    {"Time": "2026-01-05T10:00:00Z", "Action": action, "Package": "p", "Test": "T", "Output": "a"}
    for action in ("run", "output", "attr", "skip", "build-output", "fail")
]
NUNIT = b"""<test-run end-time="2026-01-05 10:00:00Z">
<test-suite type="TestFixture" name="A" result="Failed" site="TearDown"><properties>
<property name="Category" value="REQ-1"/></properties><results>
<test-case name="A.b" result="Failed" label="Cancelled" executed="True" duration="1">
<failure><message>c</message></failure></test-case></results></test-suite></test-run>"""
XUNIT = b"""<assemblies><assembly run-date="2026-01-05" run-time="10:00:00"><error type="fatal"/>
<test name="A.b" type="A" result="Skip" time="1"><reason>c</reason>
<trait name="issue" value="1"/></test></assembly></assemblies>"""
TESTNG = b"""<testng-results><suite finished-at="2026-01-05T10:00:00 UTC">
<group name="g"><method class="A" name="b"/></group><test><class name="A">
<test-method name="a" is-config="true" status="FAIL"><exception><message>c</message></exception>
</test-method><test-method name="b" retried="true" status="SKIP" duration-ms="1"/>
</class></test></suite></testng-results>"""
ROBOT = b"""<robot generator="R" generated="20260105 10:00:00.0"><suite name="A"><test name="b">
<tag>robot:exit</tag><status status="PASS" elapsed="1">Setup failed: c</status></test>
<kw type="TEARDOWN"><status status="FAIL">d</status></kw></suite></robot>"""
EXAMPLE = {"title": "a", "status": "passed", "duration": 1, "invocations": 2, "file": "/b/c.js"}
JEST = {"numTotalTests": 1, "testResults": [{"name": "/a", "assertionResults": [EXAMPLE]}]}
MOCHA = {"stats": {"passes": 1, "end": "2026-01-05"}, "passes": [EXAMPLE], "failures": [EXAMPLE]}
MOCHAWESOME = {"stats": {"passes": 1}, "results": [{"suites": [{"tests": [EXAMPLE]}]}]}
RUN = {"expectedStatus": "failed", "annotations": [{"type": "fail"}], "results": [EXAMPLE]}
PLAYWRIGHT = {"config": {}, "suites": [{"suites": [{"specs": [{"tests": [RUN, RUN]}]}]}]}
RSPEC = {
    "summary": {},
    "examples": [{"id": "a[1]", "status": "pending", "exception": {"class": 1}}],
}
ENDED = {"testCaseStartedId": 3, "testStepId": 4, "testStepResult": {"status": "FAILED"}}
MESSAGES = [
    {"pickle": {"id": 1, "uri": "a", "steps": [{"id": 5, "text": "b"}]}},
    {"testCase": {"id": 2, "pickleId": 1, "testSteps": [{"id": 4, "pickleStepId": 5}]}},
    {"testCaseStarted": {"id": 3, "testCaseId": 2}},
    {"testStepFinished": ENDED, "testCaseFinished": ENDED},
    {"parseError": {}, "testRunFinished": {"timestamp": {"seconds": 1700000000}}},
]
MARKDOWN = b"""---
status: done
sources: [REQ-1, "#2"]
depends_on: b
---
# REQ-1: a ~~REQ-3~~ <!-- REQ-4 --> <del>x</del>
**Status:** done | Size: L

Depends on:
- [x] **FR-2**: [b](b.md) `tests/test_a.py::test_b[c]` a.md#REQ-1 BRIEF-b #12

| ID | Text |
|---|---|
| SC-1 | blocked by ENG-1. |
"""
GITHUB = [
    {"number": 1, "title": "a", "body": None, "state": "open", "labels": ["b", {"name": "bug"}]}
]
JIRA = b'Title\nSummary;Issue key;Status;Labels;Labels;Description\na;ENG-1;Done;b;c;"{code}-d-"\n'
LINEAR = b"ID,Title,Status,Estimate,Completed,Blocked by\nENG-1,a,Done,3,2026-01-05,ENG-2\n"
ENTRY = {"id": "REQ-1", "text": "a", "req": ["REQ-2"], "evidence": ["b"], "note": "a.md #1"}
INVENTORY = {"requirement": [ENTRY], "surfaces": ["S"], "defect": {"DEF-1": ENTRY}}
WAIVERS = b"waivers:\n- ids: ['a*']\n  reason: b\n  who: c\n  until: 2026-01-05\n"

MANIFESTS = ("package.json", "composer.json", "go.mod")
PACKAGE = b'it\'s here\n{"scripts": {"test": "node a --test; bun test"}, "jest": 1, "phpunit": 1}'


def read_results(data, folder):
    (folder / "run").write_bytes(data)
    try:
        report = read_report(ResultFile(folder / "run", "run", SETTINGS.limits, package=folder))
    except NotResultsError:
        return
    cases = cases_of(report.with_interruption(), "run", "", LINKER.cited_by_test)
    assert len(cases) >= sum(bool(outcome.name) for outcome in report.outcomes)


def read_markdown(data, _):
    document = parse_markdown(decode(data, "a.md"), "a.md", DEPTH)
    paths = ("a.md", ".kiro/specs/a/requirements.md", "specs/a/tasks.md")
    parsed = parse_specs(dict.fromkeys(paths, decode(data, "a.md")), PREFIXES, DEPTH)
    found = [each for spec in parsed.specs for each in spec.requirements]
    brief = briefs.read(document, "BRIEF-a", "a.md", "a.md", TICKETS)
    linker = Linker(found, [brief], [], PREFIXES, TICKETS)
    linker.brief(brief)
    for requirement in found:
        linker.requirement(requirement)


def read_export(data, _):
    for issue in exports.read(decode(data, "export"), "export", DEPTH).issues:
        LINKER.brief(briefs.of_issue(issue, "export", SCRUB))


def read_campaign(data, _):
    document = parse_json(decode(data, "cases.json"), "cases.json", DEPTH)
    for entry in campaign.numbered(campaign.read_entries(document, "cases.json")):
        LINKER.entry(entry)
    campaign.read_header(document, "campaign.json")


def read_waivers(data, _):
    waivers.read(decode(data, "waivers.yml"), "waivers.yml", DEPTH)


def read_manifests(data, folder):
    """The first line names a package's folder, and the rest is each of its manifests."""
    name, _, text = data.partition(b"\n")
    package = name.decode("utf-8", "replace")
    (folder / "manifest").write_bytes(text)
    tree = SimpleNamespace(
        files=[f"{package}/{manifest}" for manifest in MANIFESTS],
        read=lambda path, limit: read_text(folder / "manifest", path, limit),
    )
    tests = [f"{package}/a_test{suffix}" for suffix in (".js", ".php", ".go")]
    for runner in find_runners(tree, tests):
        assert shlex.split(runner.command)[:3] == ["(cd", f"./{package}/", "&&"]


def as_json(*values):
    return "\n".join(map(json.dumps, values)).encode()


TARGETS = {
    "junit": (read_results, [JUNIT]),
    "trx": (read_results, [TRX]),
    "tap": (read_results, [TAP]),
    "cucumber": (read_results, [as_json(CUCUMBER)]),
    "ctrf": (read_results, [as_json(CTRF)]),
    "gotest": (read_results, [as_json(*GO)]),
    "nunit": (read_results, [NUNIT]),
    "xunit": (read_results, [XUNIT]),
    "testng": (read_results, [TESTNG]),
    "robot": (read_results, [ROBOT]),
    "jest": (read_results, [as_json(JEST)]),
    "mocha": (read_results, [as_json(MOCHA), as_json(MOCHAWESOME)]),
    "playwright": (read_results, [as_json(PLAYWRIGHT)]),
    "rspec": (read_results, [as_json(RSPEC)]),
    "cucumber-messages": (read_results, [as_json(*MESSAGES)]),
    "markdown": (read_markdown, [MARKDOWN]),
    "github": (read_export, [as_json(GITHUB), as_json(GITHUB, GITHUB)]),
    "csv": (read_export, [JIRA, LINEAR]),
    "campaign": (read_campaign, [as_json(INVENTORY)]),
    "waivers": (read_waivers, [WAIVERS]),
    "runners": (read_manifests, [PACKAGE]),
}
