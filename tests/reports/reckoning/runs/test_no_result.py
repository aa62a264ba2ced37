import json

import pytest

from support.hostile import PAYLOADS
from support.project import junit

pytestmark = pytest.mark.covers("REQ-043", "REQ-054")


def test_a_deselected_test_is_a_row_and_leaves_its_promise_unproved(shop):
    shop.declare(test_req_001_card="pass", test_req_001_refund="fail", test_mail="skip")
    shop.pytest("-k", "card")
    run = shop.reckon()
    refund, mail = run["test_req_001_refund"], run["test_mail"]
    assert (refund["status"], refund["no_result"], refund["line"]) == ("open", True, 7)
    assert (mail["status"], mail["reason"]) == ("blocked", "needs Redis")
    assert run["REQ-001"]["class"] == "unmeasured"
    (cause,) = run.ledger["causes"]
    assert (cause["kind"], len(cause["cases"])) == ("no-result", 2)
    assert [job["id"] for job in run.ledger["jobs"]] == [cause["id"]]


def test_they_fold_by_folder_and_a_setting_leaves_paths_out(shop):
    test = "def test_it():\n    assert open('x')\n"
    paths = ("tests/e2e/a/test_a.py", "tests/e2e/b/test_b.py", "tools/test_tool.py")
    shop.repo.write(dict.fromkeys(paths, test))
    causes = shop.step(test_a="pass").ledger["causes"]
    assert [(c["reason"].split()[-1], len(c["cases"])) for c in causes] == [
        ("tests/e2e/", 2),
        ("tools/", 1),
    ]
    settings = "site_name: x\nplugins:\n  - tallymark: {not_tests: [tools, 'tests/e2e/*']}\n"
    shop.repo.write({"mkdocs.yml": settings})
    assert shop.reckon().ledger["causes"] == []


def test_many_folders_fold_into_one_cause_for_their_runner(shop):
    shop.repo.write({f"p{n}/test_a.py": "def test_it():\n    assert open('x')\n" for n in range(5)})
    (cause,) = shop.step(test_a="pass").ledger["causes"]
    assert cause["reason"] == "Tests with no result from pytest"


def test_a_failed_set_up_is_told_from_a_skip(shop):
    shop.declare(test_a="skip")
    shop.repo.write({"tests/test_b.py": "def test_b(absent):\n    assert absent\n"})
    shop.pytest()
    rows = [row for row in shop.reckon().ledger["rows"] if row.get("status") == "blocked"]
    assert {row["title"]: row.get("errored") for row in rows} == {"test_a": None, "test_b": True}


def test_a_base_that_may_be_either_of_two_gives_only_the_tests_of_both(shop):
    def holding(*names):
        return "class Base:\n" + "".join(
            f"    def {n}(self):\n        assert self\n" for n in names
        )

    files = {"test_a.py": holding("test_both", "test_one"), "test_b.py": holding("test_both")}
    shop.repo.write(files | {"test_c.py": "class TestC(Base):\n    pass\n"})
    assert [row["title"] for row in shop.reckon().ledger["rows"] if row.get("no_result")] == [
        "TestC::test_both"
    ]


def test_an_empty_test_proves_nothing(shop):
    shop.repo.write({"tests/test_cart.py": "def test_req_001():\n    assert True\n"})
    shop.report(test_req_001="pass")
    run = shop.reckon()
    assert (run["test_req_001"]["status"], run["REQ-001"]["class"]) == ("unoracled", "unmeasured")


_TS = "test('adds', () => { expect(add(1)).toBe(1) })\n"
_GO = 'package a\nimport "testing"\nfunc TestAdd(t *testing.T) { t.Fatal(add()) }\n'
_JAVA = "class ATest { @Test void adds() { assertEquals(1, add()); } }"
RUNNERS = {
    "npx vitest run": {"package.json": '{"devDependencies": {"vitest": "3"}}', "a.test.ts": _TS},
    "(cd './my web/' && npx jest": {
        "my web/package.json": '{"scripts": {"test": "jest --ci"}}',
        "my web/a.test.js": _TS,
    },
    "go test -json": {"go.mod": "module a\n", "a_test.go": _GO},
    "mvn clean test": {"pom.xml": "", "a/pom.xml": "", "a/src/test/java/ATest.java": _JAVA},
    "pytest": {"test_a.py": "def test_a():\n    assert add()\n", "package.json": '{"jest": {}}'},
}


@pytest.mark.parametrize("command", RUNNERS)
def test_with_no_results_it_gives_the_command_of_the_projects_own_runner(repo, command):
    repo.commit(files=RUNNERS[command])
    (advice,) = repo.run("reckon", "--json", "--no-save").json["source"]["commands"]
    assert advice["command"].startswith(command)
    said = repo.run("reckon", "--no-save").out
    assert f"The source has 1 test in 1 file. Run: {command}" in said


def test_with_no_results_it_says_how_many_files_of_tests_it_could_not_read(repo):
    repo.commit(files={"a.test.ts": _TS, "tests/cart_test.cpp": "", "test/Cart.t.sol": ""})
    assert "Could not read 2 files that may hold tests." in repo.run("reckon", "--no-save").out


def test_a_test_keeps_its_runners_id_when_it_is_left_out(repo):
    tests = "describe('cart', () => {\n" + _TS + _TS.replace("adds", "saves") + "})\n"
    repo.commit(files={"a.test.ts": tests})
    repo.write({"junit.xml": junit({"cart > adds": "pass", "cart > saves": "fail"}, "a.test.ts")})
    whole = repo.run("reckon", "--json").json
    repo.write({"junit.xml": junit({"cart > adds": "pass"}, "a.test.ts")})
    partial = repo.run("reckon", "--json").json
    assert [row["id"] for row in partial["rows"]] == [row["id"] for row in whole["rows"]]
    assert (partial["changes"]["gone"], partial["changes"]["not_read"]) == ([], 1)


def test_titles_and_reasons_from_the_source_are_redacted_and_stay_text(repo):
    token = "ghp_" + "a1B2" * 9
    titles = [*PAYLOADS, f"signs in with {token}"]
    tests = "".join(f"test.skip({json.dumps(title)}, () => {{ go() }})\n" for title in titles)
    repo.commit(files={"a.test.js": tests})
    repo.write({"junit.xml": junit({"test_a": "pass"})})
    done = repo.run("reckon", "--brief")
    assert done.code == 0
    assert "\x1b" not in done.out
    assert not [
        p for p in repo.archive.rglob("*") if p.is_file() and token.encode() in p.read_bytes()
    ]


def test_brief_gives_the_verdict_and_where_to_look(shop):
    failing = {f"test_tax_{n}": "fail" for n in range(9)}
    shop.step(test_req_001="skip", **failing)
    lines = shop.repo.run("reckon", "--brief").out.splitlines()
    assert lines[0] == "1 of 10 tests gave no verdict, and 9 failed."
    assert lines[2].startswith("broken tests/test_cart.py:8 test_tax_0: Failed")
    assert "broken: 4 more in --json" in lines
    assert lines[-1].startswith("unproved requirements.md:1 REQ-001: No verdict")
    assert shop.repo.run("reckon", "--brief", "--json").code == 64
