import hashlib
import os
import time

import pytest

from support.inputs import case, gathered, junit, statuses
from tallymark.core.errors import InputError

pytestmark = pytest.mark.covers("REQ-040")

PASSED = junit(case("pays"))
FAILED = junit(case("pays", "<failure/>"))


def paths(inputs):
    return [file.path for file in inputs.files]


def age(path, minutes):
    moment = time.time() - minutes * 60
    os.utime(path, (moment, moment))


def test_discovery_reads_untracked_results_and_nothing_else(repo):
    repo.commit(files={".gitignore": "build\nreports\n", "tests/junit.xml": FAILED})
    wanted = [
        "a/surefire-reports/x.xml",
        "build/TEST-a.xml",
        "reports/b.xml",
        "test-results.xml",
    ]
    others = {
        "reports/coverage.xml": '<!DOCTYPE coverage SYSTEM "c.dtd"><coverage/>',
        "reports/eslint.json": '[{"filePath": "a.js", "messages": []}]',
        "reports/ruff.json": "[]",
        "reports/lint.sarif.json": '{"runs": [{"tool": {}, "results": [',
        "reports/search.jsonl": '{"keyword": "a"}\n{"keyword": "b"}\n',
        "reports/server.log": "ok 1 worker started\n",
        "reports/shot.png": b"\x89PNG\0",
        "reports/binary.out": bytes(range(256)),
        "lib/junit-4.12.xml": "<project/>",
        "node_modules/a/junit.xml": FAILED,
        "target/test-classes/TEST-fixture.xml": FAILED,
    }
    inputs = gathered(repo.path, dict.fromkeys(wanted, PASSED) | others)
    assert (paths(inputs), inputs.unreadable) == (wanted, ())
    assert inputs.files[0].sha256 == hashlib.sha256(PASSED.encode()).hexdigest()


@pytest.mark.covers("REQ-008")
def test_an_unreadable_file_is_listed_if_discovered_and_an_error_if_named(tmp_path):
    inputs = gathered(tmp_path, {"a.junit.xml": "<testsuite>\n<testcase", "b.junit.xml": PASSED})
    (fault,) = inputs.unreadable
    assert (fault.path, fault.line, statuses(inputs)) == ("a.junit.xml", 2, {"Shop::pays": "pass"})
    for place, cause in [("*.xml", "cut off"), ("gone.xml", "no such"), ("*.trx", "nothing match")]:
        with pytest.raises(InputError, match=cause):
            gathered(tmp_path, results=[place])


def test_named_folders_and_globs_give_each_file_once_in_any_order(tmp_path):
    files = {"out/a.xml": PASSED, "out/deep/b.xml": FAILED, "out/coverage.xml": "<coverage/>"}
    places = ["out", "out/**/*.xml", "./out/a.xml"]
    inputs = gathered(tmp_path, files, results=places)
    assert paths(inputs) == ["out/a.xml", "out/deep/b.xml"]
    assert gathered(tmp_path, results=places[::-1]) == inputs


def test_a_setting_is_relative_to_the_repository_wherever_the_command_runs(tmp_path, monkeypatch):
    gathered(tmp_path, {"out/a.xml": FAILED, "project/out/a.xml": PASSED})
    monkeypatch.chdir(tmp_path)
    settings = {"mkdocs.yml": "site_name: a\nplugins:\n- tallymark: {results: 'out/*.xml'}\n"}
    assert statuses(gathered(tmp_path / "project", settings)) == {"Shop::pays": "pass"}
    assert statuses(gathered(tmp_path / "project", results=["out"])) == {"Shop::pays": "fail"}


def test_it_says_where_it_looked(tmp_path):
    searches = {each.option: each for each in gathered(tmp_path, {"junit.xml": PASSED}).searches}
    assert len(searches) == 6
    assert (searches["--results"].found, searches["--briefs"].found) == (1, 0)
    assert searches["--briefs"].places == ("docs/features-to-triage/",)


@pytest.mark.parametrize(
    ("one", "other", "status"),
    [
        ("", "<failure/>", "fail"),
        ("", "<skipped/>", "pass"),
        ('<skipped message="waived: no"/>', "<skipped/>", "blocked"),
    ],
)
def test_a_matrix_is_one_case_with_each_result(tmp_path, one, other, status):
    files = {
        "reports/linux/a.xml": junit(case("t", one)),
        "reports/mac/a.xml": junit(case("t", other)),
    }
    (merged,) = gathered(tmp_path, files).cases
    assert (merged.status, [result.file for result in merged.results]) == (status, list(files))


def test_a_module_that_one_job_skips_whole_is_proved_by_the_job_that_ran_it(tmp_path):
    skipped = case("tests.test_db", '<skipped message="no driver"/>', classname="")
    files = {
        "junit-bare.xml": junit(skipped, suite="pytest"),
        "junit-full.xml": junit(case("test_a", classname="tests.test_db"), suite="pytest"),
    }
    inputs = gathered(tmp_path, files)
    assert statuses(inputs) == {"tests/test_db.py::test_a": "pass"}
    assert [result.status for result in inputs.cases[0].results] == ["blocked", "pass"]
    assert {file.ids for file in inputs.files} == {("tests/test_db.py::test_a",)}


def test_packages_hold_different_tests(tmp_path):
    files = {
        "web/package.json": "{}",
        "web/reports/junit.xml": PASSED,
        "packages/api/junit.xml": FAILED,
        "junit.xml": PASSED,
    }
    assert statuses(gathered(tmp_path, files)) == {
        "Shop::pays": "pass",
        "packages/api/Shop::pays": "fail",
        "web/Shop::pays": "pass",
    }


def test_age_alone_never_hides_a_failure(repo):
    repo.commit(date="2020-06-01")
    gathered(repo.path, {"linux.junit.xml": FAILED, "windows.junit.xml": PASSED})
    age(repo.path / "linux.junit.xml", 3000)
    assert statuses(gathered(repo.path)) == {"Shop::pays": "fail"}


def test_results_of_other_code_yield_for_the_tests_that_they_share(repo):
    repo.commit(date="2020-06-01")
    other = '<properties><property name="git.commit" value="abcdef0"/></properties>'
    old = junit(other, case("pays", "<failure/>"), case("ships"))
    inputs = gathered(repo.path, {"old.junit.xml": old, "new.junit.xml": PASSED})
    assert statuses(inputs) == {"Shop::pays": "pass", "Shop::ships": "pass"}
    assert (inputs.files[1].stale_cases, inputs.files[1].stale_against) == (1, ("new.junit.xml",))
    assert statuses(gathered(repo.path, results=["*.xml"]))["Shop::pays"] == "fail"


def test_results_from_before_the_commit_are_marked(repo):
    head = repo.commit(files={"app.py": "x = 1"}, date="2020-06-01")

    def of_commit(name):
        return junit(f'<properties><property name="git.commit" value="{name}"/></properties>')

    files = {
        "1.junit.xml": junit(attributes='timestamp="2020-05-01T00:00:00"'),
        "2.junit.xml": of_commit("abcdef0"),
        "3.junit.xml": of_commit(head),
        "4.junit.xml": junit(attributes='timestamp="2020-06-01T03:00:00"'),
    }
    older = [bool(file.stale) for file in gathered(repo.path, files).files]
    assert older == [True, True, False, False]
