import json

import pytest

from support.inputs import cases_in, gathered, verdicts_in
from tallymark.core.errors import InputError

pytestmark = pytest.mark.covers("REQ-040")


def step(status, **more):
    return {"name": "I pay", "result": {"status": status, "error_message": "no till"}, **more}


def feature(*elements):
    return json.dumps([{"uri": "shop.feature", "tags": [{"name": "@REQ-1"}], "elements": elements}])


def scenario(*steps, line=3, **more):
    return {"type": "scenario", "name": "Pay", "line": line, "steps": steps, **more}


@pytest.mark.covers("REQ-043")
@pytest.mark.parametrize(
    ("elements", "status"),
    [
        ([scenario(step("passed"))], "pass"),
        ([scenario(step("failed"), step("skipped"))], "fail"),
        ([{"type": "background", "steps": [step("failed")]}, scenario(step("passed"))], "blocked"),
        ([scenario(step("passed"), before=[step("failed")])], "blocked"),
        ([scenario(step("failed", hidden=True, keyword="Before"), step("skipped"))], "blocked"),
        ([scenario(step("passed"), after=[step("failed")])], "fail"),
        ([scenario(step("passed", after=[step("failed")]))], "fail"),
        ([scenario(step("passed"), step("undefined"), step("skipped"))], "unoracled"),
        ([scenario(step("ambiguous"))], "inconclusive"),
        ([scenario({"name": "never run"})], "open"),
        ([scenario()], "unoracled"),
        ([scenario(step("failed")), scenario(step("passed"))], "flaky"),
    ],
)
def test_a_scenario_is_judged_with_its_background_and_hooks(tmp_path, elements, status):
    (found,) = cases_in(tmp_path, feature(*elements)).values()
    assert (found.id, found.status, found.cites) == ("shop.feature::Pay", status, ("REQ-1",))


@pytest.mark.parametrize("lines", [(9, 10), (5, 5)])
def test_the_rows_of_an_outline_are_no_retries_and_keep_their_numbers(tmp_path, lines):
    steps = step("failed", name="I pay 1"), step("passed", name="I pay 2")
    rows = [scenario(each, line=line) for each, line in zip(steps, lines, strict=True)]
    assert verdicts_in(tmp_path, feature(*rows)) == {
        "shop.feature::Pay": ("fail", "no till"),
        "shop.feature::Pay #2": ("pass", ""),
    }


@pytest.mark.parametrize(
    ("test", "verdict"),
    [
        ({"status": "passed", "retries": 0}, ("pass", "")),
        ({"status": "passed", "retries": 1}, ("flaky", "")),
        (
            {"status": "passed", "retryAttempts": [{"status": "failed", "message": "x"}]},
            ("flaky", "x"),
        ),
        ({"status": "failed", "message": "\x1b[31mno\x1b[0m"}, ("fail", "no")),
        ({"status": "skipped", "message": "no disk"}, ("blocked", "no disk")),
        ({"status": "pending"}, ("unoracled", "")),
        ({"status": "other"}, ("inconclusive", "")),
        ({}, ("inconclusive", "")),
    ],
)
def test_ctrf_statuses(tmp_path, test, verdict):
    place = {"name": "pays", "filePath": "src/a.test.js", "suite": "a.test.js > cart"}
    document = json.dumps({"results": {"tests": [place | test]}})
    assert verdicts_in(tmp_path, document) == {"src/a.test.js::cart::pays": verdict}


def test_ctrf_gives_its_time_and_commit(tmp_path):
    results = {"tests": [], "summary": {"stop": 1.7e12}, "environment": {"commit": "ABC1234"}}
    (file,) = gathered(tmp_path, {"ctrf/a.json": json.dumps({"results": results})}).files
    assert (file.time.isoformat(), file.commit) == ("2023-11-14T22:13:20+00:00", "abc1234")


def events(*steps):
    keys = ("Action", "Test", "Output")
    lines = ({"Package": "shop", **dict(zip(keys, step, strict=False))} for step in steps)
    return "".join(f"{json.dumps(line)}\n" for line in lines)


@pytest.mark.covers("REQ-043")
@pytest.mark.parametrize(
    ("stream", "verdicts"),
    [
        (events(["start"], ["skip"]), {}),
        (events(["start"], ["run", "T"]), {"shop::T": ("inconclusive", "started and never ended")}),
        (events(["start"]), {"shop": ("inconclusive", "started and never ended")}),
        (events(["fail", "T"], ["fail"], ["pass", "T"], ["pass"]), {"shop::T": ("flaky", "")}),
        (events(["pass", "T"], ["fail"]), {"shop": ("fail", ""), "shop::T": ("pass", "")}),
        (
            events(
                ["output", "T", " a.go:1: log\n"],
                ["output", "T", " a.go:2: no GPU\n"],
                ["skip", "T"],
            ),
            {"shop::T": ("blocked", "no GPU")},
        ),
        (
            "# other\nFAIL\tother [build failed]\n" + events(["skip"]),
            {"other": ("blocked", "build failed")},
        ),
    ],
)
def test_go_events(tmp_path, stream, verdicts):
    assert verdicts_in(tmp_path, stream) == verdicts


@pytest.mark.covers("REQ-008")
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (events(["start"], ["pass"])[:-9], "run.out:2: the events are cut off"),
        (feature(scenario())[:-9], "run.out:1: not valid JSON"),
        ("", "the file is empty"),
        ("<coverage/>", "not in a format of test results"),
        ('{"name": "shop"}', "not in a format of test results"),
        ('<Catch2TestRun name="a"/>', "Use --reporter junit"),
    ],
)
def test_refusals_name_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        cases_in(tmp_path, content)
