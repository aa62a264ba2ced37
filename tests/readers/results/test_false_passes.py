"""What runners write as a pass, or leave out, though nothing was proved."""

import json

import pytest

from support.inputs import case, cases_in, gathered, junit, statuses, verdicts_in

pytestmark = pytest.mark.covers("REQ-040")


@pytest.mark.parametrize(
    ("document", "hidden"),
    [
        (junit(case("a"), attributes='tests="1" errors="1"'), ["inconclusive"]),
        (junit(case("a"), attributes='tests="2" skipped="1"'), ["open"]),
        (junit(attributes='tests="3"'), ["open"]),
        (junit(case("a"), attributes='tests="2"').replace("s>", 's skipped="1">', 1), ["open"]),
        (junit(case("a")).replace("s>", 's errors="1">', 1), ["inconclusive"]),
        (junit(case("a"), attributes='tests="40"'), []),  # Catch2 counts assertions.
        (junit(case("a", "<flakyFailure/>"), attributes='tests="1" failures="1"'), []),
        (junit(case("a", "<skipped/>"), attributes='tests="9" skipped="1"'), []),
    ],
)
def test_what_a_header_admits_and_no_case_shows_is_a_row(tmp_path, document, hidden):
    cases = cases_in(tmp_path, document).values()
    assert [each.status for each in cases if each.whole_suite] == hidden


@pytest.mark.parametrize(
    "content",
    [
        junit(case("test_a", classname="test_m"), '<testcase time="0"/>', suite="pytest"),
        junit(case("internal", "<error/>", classname="pytest"), suite="pytest"),
        "1..2\nok 1\n",
        "1..1\nok 1\nBail out! no db\n",
        '{"Action":"run","Package":"p","Test":"TestA"}\n',
        '<TestRun><ResultSummary outcome="Aborted"/></TestRun>',
        '{"numTotalTests": 0, "testResults": [], "wasInterrupted": true}',
    ],
)
def test_an_interrupted_run_says_so_and_is_not_clean(tmp_path, content):
    inputs = gathered(tmp_path, {"run": content}, results=["run"])
    assert inputs.files[0].interrupted
    assert {"open", "inconclusive"} & set(statuses(inputs).values())


def test_a_whole_run_with_failures_is_not_interrupted(tmp_path):
    files = {
        "junit.xml": junit(case("a", "<failure/>"), suite="pytest"),
        "a.tap": "not ok 1\n1..1\n",
    }
    assert [file.interrupted for file in gathered(tmp_path, files).files] == ["", ""]


def test_playwrights_annotations_and_browsers(tmp_path):
    def suite(browser, note, inside=""):
        properties = f'<properties><property name="{note}" value="why"/></properties>'
        test = case("pays", properties + inside, classname="a.spec.ts")
        return f'<testsuite name="a.spec.ts" hostname="{browser}">{test}</testsuite>'

    suites = suite("chromium", "fail") + suite("webkit", "skip", "<skipped/>")
    cases = cases_in(tmp_path, f"<testsuites>{suites}</testsuites>").values()
    assert [(each.title, each.status, each.reason) for each in cases] == [
        ("pays [chromium]", "known-fail", "why"),
        ("pays [webkit]", "blocked", "why"),
    ]


def test_cypress_names_the_file_ahead_of_its_suites(tmp_path):
    document = f"""<testsuites><testsuite name="Root Suite" file="e2e/a.cy.js"/>
        <testsuite name="Cart">{case("Cart pays", classname="pays")}</testsuite></testsuites>"""
    assert list(cases_in(tmp_path, document)) == ["e2e/a.cy.js::Cart pays"]


@pytest.mark.parametrize(("sibling", "status"), [("skip", "blocked"), ("pass", "pass")])
def test_a_go_test_whose_subtests_were_all_skipped_proves_nothing(tmp_path, sibling, status):
    ends = [("T/a/b", "skip"), ("T/a", "pass"), ("T/c", sibling), ("T", "pass")]
    stream = "\n".join(json.dumps({"Action": end, "Package": "p", "Test": t}) for t, end in ends)
    assert verdicts_in(tmp_path, stream)["p::T"][0] == status


def test_behaves_undefined_step_is_no_failure(tmp_path):
    step = {"name": "I pay", "result": {"status": "undefined"}}
    features = [{"name": "F", "elements": [{"name": "a", "status": "error", "steps": [step]}]}]
    verdict = ("unoracled", "undefined step: I pay")
    assert verdicts_in(tmp_path, json.dumps(features)) == {"F::a": verdict}


def test_tap_numbers_outside_the_plan_do_not_fill_it(tmp_path):
    verdicts = verdicts_in(tmp_path, "1..3\nok 1 - a\nok 1 - b\nok 5 - c\n")
    assert [name for name in verdicts if verdicts[name][0] == "open"] == [
        "run::test 2",
        "run::test 3",
    ]


def test_tap_details_may_follow_a_comment(tmp_path):
    stream = "1..1\nnot ok 1 - a\n# c\n  ---\n  out: |\n    ok 7 - b\n  ...\n"
    assert list(verdicts_in(tmp_path, stream)) == ["a"]


@pytest.mark.parametrize(("last", "status"), [("out/a.trx", "flaky"), ("other/a.trx", "fail")])
def test_dotnets_retry_folders_hold_earlier_attempts(tmp_path, last, status):
    trx = '<TestRun><Results><UnitTestResult testName="Pays" outcome="{}"/></Results></TestRun>'
    files = {"out/Retries/x/1/a.trx": trx.format("Failed"), last: trx.format("Passed")}
    assert statuses(gathered(tmp_path, files)) == {"Pays": status}


@pytest.mark.covers("REQ-008")
def test_results_in_other_formats_are_named(tmp_path):
    allure = '{"fullName": "pays", "status": "failed"}'
    files = {f"allure/{number}-result.json": allure for number in range(9)} | {
        "reports/dart.json": '{"protocolVersion":"0.1.1"}\n{"type":"done"}',
        "reports/qt.xml": '<TestCase name="a"><Incident type="fail"/></TestCase>',
        "test-results/.last-run.json": '{"status": "failed", "failedTests": []}',
    }
    unread = [each.path for each in gathered(tmp_path, files).unreadable]
    assert unread == [*list(files)[:5], "reports/dart.json", "reports/qt.xml"]


@pytest.mark.parametrize(
    ("content", "seconds"),
    [
        (junit(case("a", attributes='time="1.5"')), 1.5),
        (junit(case("a", attributes='time="nan"')), None),
        ('{"Action":"pass","Package":"p","Test":"T","Elapsed":1.5}', 1.5),
        ('<TestRun><Results><UnitTestResult duration="00:01:01.5"/></Results></TestRun>', 61.5),
        ('{"results": {"tests": [{"duration": 1500}]}}', 1.5),
        ('[{"elements": [{"steps": [{"result": {"duration": 1500000000}}]}]}]', 1.5),
        ("ok 1 - a\n  ---\n  duration_ms: 1500\n  ...\n1..1\n", 1.5),
    ],
)
def test_durations_are_kept_in_seconds(tmp_path, content, seconds):
    assert [each.seconds for each in cases_in(tmp_path, content).values()] == [seconds]
