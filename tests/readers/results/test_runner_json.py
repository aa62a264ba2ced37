"""Jest, Mocha, Playwright, RSpec and Cucumber Messages."""

import json

import pytest

from support.inputs import cases_in, gathered, statuses, verdicts_in

pytestmark = pytest.mark.covers("REQ-040")


def jest(*tests, name="/ci/shop/tests/cart.test.js", **suite):
    results = [{"name": name, "assertionResults": list(tests)} | suite]
    return json.dumps({"numTotalTests": len(tests), "testResults": results})


@pytest.mark.parametrize(
    ("test", "verdict"),
    [
        ({"status": "passed", "invocations": 1}, ("pass", "")),
        ({"status": "passed", "invocations": 2}, ("flaky", "")),
        ({"status": "passed", "failureMessages": ["late"]}, ("flaky", "late")),
        ({"status": "passed", "failing": True}, ("known-fail", "")),
        ({"status": "failed", "failureMessages": ["no card\n at x"]}, ("fail", "no card")),
        ({"status": "pending"}, ("blocked", "")),
        ({"status": "todo"}, ("unoracled", "todo")),
    ],
)
def test_jest(tmp_path, test, verdict):
    document = jest({"ancestorTitles": ["Cart"], "title": "pays"} | test)
    assert verdicts_in(tmp_path, document) == {"tests/cart.test.js::Cart pays": verdict}


def test_a_jest_file_that_did_not_load_is_named_by_its_place_in_the_checkout(tmp_path):
    document = jest(name=r"C:\ci\src\a\index.test.js", status="failed", message="No module")
    inputs = gathered(tmp_path, {"jest.json": document, "src/a/index.test.js": ""})
    assert statuses(inputs) == {"src/a/index.test.js": "blocked"}


def test_mocha(tmp_path):
    def test(title, **more):
        return {"title": title, "fullTitle": f"Cart {title}", "file": "a.js"} | more

    document = {
        "stats": {"passes": 2},
        "passes": [test("adds", duration=20), test("ships", currentRetry=1)],
        "pending": [test("prints")],
        "failures": [test("pays", err={"message": "no"}), test('"before all" hook')],
    }
    assert {
        case.title: case.status for case in cases_in(tmp_path, json.dumps(document)).values()
    } == {
        "Cart::adds": "pass",
        "Cart::ships": "flaky",
        "Cart::prints": "blocked",
        "Cart::pays": "fail",
        'Cart::"before all" hook': "blocked",
    }


def test_mochawesome(tmp_path):
    tests = [{"title": "adds", "pass": True}, {"title": "pays", "skipped": True}]
    hooks = [{"title": "fine"}, {"title": '"after each" hook', "fail": True}]
    results = [{"file": "a.js", "suites": [{"tests": tests, "afterHooks": hooks}]}]
    assert verdicts_in(tmp_path, json.dumps({"stats": {"passes": 1}, "results": results})) == {
        "a.js::adds": ("pass", ""),
        "a.js::pays": ("open", ""),
        'a.js::"after each" hook': ("fail", ""),
    }


def playwright(*tests, errors=()):
    suites = [{"file": "a.spec.js", "specs": [{"title": "pays", "tests": list(tests)}]}]
    return json.dumps({"config": {}, "suites": suites, "errors": list(errors)})


def run(status, expected, *attempts, **notes):
    errors = {"failed": {"message": "no button"}}
    return {
        "status": status,
        "expectedStatus": expected,
        "results": [{"status": each, "error": errors.get(each)} for each in attempts],
        "annotations": [{"type": key, "description": text} for key, text in notes.items()],
    }


@pytest.mark.parametrize(
    ("test", "verdict"),
    [
        (run("expected", "passed", "passed"), ("pass", "")),
        (run("unexpected", "passed", "failed"), ("fail", "no button")),
        (run("flaky", "passed", "failed", "passed"), ("flaky", "no button")),
        (run("expected", "failed", "failed", fail="not built"), ("known-fail", "not built")),
        (run("unexpected", "failed", "passed"), ("fail", "expected to fail, but passed")),
        (run("skipped", "skipped", "skipped", skip="no printer"), ("blocked", "no printer")),
        (run("skipped", "passed"), ("open", "")),
        (run("skipped", "passed", "interrupted"), ("inconclusive", "the run was interrupted")),
    ],
)
def test_playwright(tmp_path, test, verdict):
    assert verdicts_in(tmp_path, playwright(test)) == {"a.spec.js::pays": verdict}


def test_playwright_names_the_browser_and_an_error_outside_tests(tmp_path):
    tests = [
        run("expected", "passed", "passed") | {"projectName": "webkit"},
        run("unexpected", "passed", "failed") | {"projectName": "firefox"},
    ]
    cases = cases_in(tmp_path, playwright(*tests, errors=[{"message": "Timed out"}])).values()
    assert [(case.title, case.status) for case in cases] == [
        ("pays [firefox]", "fail"),
        ("pays [webkit]", "pass"),
        ("run.out", "inconclusive"),
    ]


@pytest.mark.parametrize(
    ("example", "verdict"),
    [
        ({"status": "passed"}, ("pass", "")),
        ({"status": "failed", "exception": {"message": "\nno card"}}, ("fail", "no card")),
        ({"pending_message": "no printer"}, ("blocked", "no printer")),
        ({"pending_message": "Not yet implemented"}, ("unoracled", "Not yet implemented")),
        ({"pending_message": "bug", "exception": {"class": "E"}}, ("known-fail", "bug")),
    ],
)
def test_rspec(tmp_path, example, verdict):
    known = {"id": "./spec/a_spec.rb[1:1]", "full_description": "Cart pays", "status": "pending"}
    document = json.dumps({"examples": [known | example], "summary": {}})
    assert verdicts_in(tmp_path, document) == {"spec/a_spec.rb::Cart pays": verdict}


def test_an_rspec_file_that_did_not_load_is_a_row(tmp_path):
    document = {
        "messages": ["An error occurred while loading a_spec.rb.\nLoadError"],
        "examples": [],
        "summary": {"errors_outside_of_examples_count": 1},
    }
    assert list(verdicts_in(tmp_path, json.dumps(document)).values()) == [
        ("inconclusive", "An error occurred while loading a_spec.rb.")
    ]


def messages(*attempts, ended=True):
    """Each attempt is the statuses of a hook and of a step."""
    steps = [{"id": "0", "hookId": "h"}, {"id": "1", "pickleStepId": "s"}]
    pickle = {
        "id": "p",
        "uri": "a.feature",
        "name": "pays",
        "steps": [{"id": "s", "text": "I pay"}],
    }
    events = [
        {"pickle": pickle},
        {"pickle": {"id": "filtered out"}},
        {"testCase": {"id": "c", "pickleId": "p", "testSteps": steps}},
    ]
    for number, words in enumerate(attempts):
        events.append({"testCaseStarted": {"id": number, "testCaseId": "c"}})
        of = {"testCaseStartedId": number}
        for step, word in enumerate(words.split()):
            result = {"status": word, "message": "no" if word == "FAILED" else ""}
            events.append({"testStepFinished": of | {"testStepId": step, "testStepResult": result}})
        events += [{"testCaseFinished": of}] * ended
    return "\n".join(map(json.dumps, events + [{"testRunFinished": {}}] * ended))


@pytest.mark.parametrize(
    ("stream", "verdict"),
    [
        (messages("PASSED PASSED"), ("pass", "")),
        (messages("PASSED FAILED"), ("fail", "no")),
        (messages("FAILED SKIPPED"), ("blocked", "no")),
        (messages("PASSED UNDEFINED"), ("unoracled", "undefined step: I pay")),
        (messages("PASSED FAILED", "PASSED PASSED"), ("flaky", "no")),
        (messages("PASSED", ended=False), ("inconclusive", "started and never ended")),
        (messages(ended=False), ("open", "the run ended first")),
    ],
)
def test_cucumber_messages(tmp_path, stream, verdict):
    assert verdicts_in(tmp_path, stream) == {"a.feature::pays": verdict}
