import os
import shutil

import pytest

from support.repo import Repo
from tallymark.reports.reckoning import gate

pytestmark = pytest.mark.covers("REQ-043", "REQ-055")

PASSES = {"test_req_001": "pass"}


def test_a_stale_pass_keeps_its_row_proves_no_promise_and_is_no_baseline(shop):
    fresh = shop.step(**PASSES)
    shop.edit()
    stale = shop.reckon()
    assert (fresh["REQ-001"]["class"], stale["REQ-001"]["class"]) == ("verified-done", "unmeasured")
    assert (stale["test_req_001"]["status"], stale["test_req_001"]["stale"]) == ("pass", True)
    assert stale.ledger["fingerprint"] != fresh.ledger["fingerprint"]
    assert [(job["id"], job["rows"]) for job in stale.ledger["jobs"]] == [
        ("CAUSE-stale", ["REQ-001"])
    ]
    assert "cart.py changed after it was written" in shop.repo.run("reckon").out
    shop.report(**PASSES)
    again = shop.reckon()
    assert (again.ledger["stale"], again.ledger["baseline"]) == (False, fresh.ledger["id"])


@pytest.mark.parametrize("commit", [False, True])
@pytest.mark.parametrize("path", ["cart.py", "new.py"])
def test_code_that_changes_before_any_reckoning_makes_results_stale(shop, path, commit):
    shop.report(**PASSES)
    os.utime(
        shop.repo.path / "junit.xml", ns=(0, (shop.repo.path / "junit.xml").stat().st_mtime_ns - 1)
    )
    shop.edit(path)
    if commit:
        shop.commit()
    assert shop.reckon().ledger["stale"]


def test_results_of_an_edit_that_was_undone_are_stale(shop):
    shop.edit()
    shop.report(**PASSES)
    assert not shop.reckon().ledger["stale"]
    shop.repo.git("checkout", "cart.py")
    assert shop.reckon().ledger["stale"]


def test_committing_after_the_tests_or_editing_documents_does_not(shop):
    shop.edit()
    shop.report(**PASSES)
    before = shop.reckon().ledger
    for document in ("README.md", "docs/guide.html", "waivers.yml", "plans/a/board-events.js"):
        shop.edit(document)
    shop.commit()
    after = shop.reckon().ledger
    assert (before["uncommitted"], after["uncommitted"], after["stale"]) == (True, False, False)
    assert before["fingerprint"] == after["fingerprint"]


def test_scripts_in_a_tools_output_are_no_code(shop):
    shop.report(**PASSES)
    shop.edit("coverage/lcov-report/sorter.js")
    assert not shop.reckon().ledger["stale"]


def test_the_gate_refuses_a_promise_that_rests_on_a_stale_pass(shop):
    ledger = shop.step(**PASSES).ledger
    ledger["rows"][1]["stale"] = True
    assert [fault.subject for fault in gate.inspect(ledger)] == ["REQ-001"]


def test_a_later_job_that_checks_the_same_commit_out_is_not_stale(shop, tmp_path):
    shop.report(**PASSES)
    shop.repo.git("clone", "-q", "--depth=1", shop.repo.path.as_uri(), tmp_path / "job")
    shutil.copy2(shop.repo.path / "junit.xml", tmp_path / "job")
    assert not Repo(tmp_path / "job").run("reckon", "--json").json["stale"]


def test_another_branchs_results_are_stale_and_trip_nothing(shop):
    shop.repo.git("branch", "older")
    shop.step(test_a="pass", test_b="fail")
    shop.repo.git("switch", "-q", "older")
    shop.step(test_a="pass")
    shop.repo.git("switch", "-q", "main")
    run = shop.reckon()
    assert (run.code, run.ledger["stale"], run["test_b"]["no_result"]) == (0, True, True)


def test_a_stale_pass_is_not_freshened_by_a_skip_in_a_newer_file(shop):
    shop.step(**PASSES)
    (shop.repo.path / "junit.xml").rename(shop.repo.path / "junit-old.xml")
    shop.reckon()
    shop.edit()
    shop.report(test_req_001="skip")
    assert shop.reckon("--results", "junit*.xml")["REQ-001"]["class"] == "unmeasured"
