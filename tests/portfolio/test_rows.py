"""What a project's row says, above all when its figures cannot be trusted."""

import json

import pytest

from support.portfolio import TODAY
from support.project import CASES, PLAN
from support.remote import ARCHIVE
from tallymark.collect import collect
from tallymark.project.workspace import Workspace
from tallymark.startup import open_session

pytestmark = pytest.mark.covers("REQ-089")

PASSING = dict.fromkeys(CASES, "pass")


def test_tests_are_counted_apart_from_promises(lead, service):
    shop = service("shop")
    ledger = shop.reckon()

    row = lead.read(shop.publish())["shop"]

    assert (row["status"], row["error"], row["ratchet"]) == ("current", None, "first run")
    assert row["counts"] == ledger["counts"] | {
        "broken_tests": 1,
        "unmeasured_tests": 2,
        "promises": 2,
        "promises_proved": 1,
        "plans_on_hold": 0,
    }
    assert ledger["counts"]["unmeasured"] == 3


def test_no_project_drops_out_or_looks_healthy(lead, service, tmp_path):
    old, empty, blind, good = map(service, ("old", "empty", "blind", "good"))
    old.reckon("2026-05-01", PASSING)
    blind.repo.run("reckon")
    good.reckon()
    gone = (tmp_path / "gone.git").as_uri()

    rows = lead.read(good.publish(), old.publish(), empty, blind.publish(), gone, "../nowhere")

    assert {name: row["status"] for name, row in rows.items()} == {
        "good": "current",
        "old": "stale",
        "empty": "silent",
        "blind": "silent",
        "gone": "unreachable",
        "nowhere": "unreachable",
    }
    assert "19 days old" in rows["old"]["why"]
    assert rows["blind"]["counts"]["broken_tests"] is None
    for name in "empty", "gone", "nowhere":
        assert rows[name]["error"]
        assert set(rows[name]["counts"].values()) == {None}
    table = [line for line in lead.page().splitlines() if line.startswith("| [")]
    assert (len(table), table[-1][:8]) == (6, "| [good]")
    assert str(tmp_path).encode() not in lead.everything()


def test_what_was_read_before_is_not_shown_once_out_of_reach(lead, service):
    shop = service("shop")
    shop.reckon()
    lead.read(shop.publish())
    shop.forge.bare.path.rename(shop.forge.bare.path.with_name("moved"))

    assert lead.read(shop)["shop"]["counts"]["broken_tests"] is None
    assert b"test_discount" not in lead.everything()


def test_a_partial_run_is_no_improvement(lead, service):
    source = "def test_one(): assert 1\ndef test_two(): assert 0\n"
    shop = service("shop", {"tests/test_cart.py": source})
    shop.reckon("2026-05-12", {"test_one": "pass", "test_two": "fail"})
    shop.reckon(TODAY, {"test_one": "pass"})

    assert lead.read(shop.publish())["shop"]["status"] == "partial"
    assert "broken," not in lead.page()
    assert "No longer" not in lead.page("digests/2026-05-18.md")


def test_a_tripped_ratchet_and_the_trend(lead, service):
    shop = service("shop")
    shop.reckon("2026-04-01", PASSING)
    shop.reckon("2026-04-20", CASES | {"test_old": "fail"})
    shop.reckon("2026-05-10", CASES | {"test_old": "pass"})
    assert lead.read(shop.publish())["shop"]["ratchet"] == "held"
    assert "+1 broken, +2 unmeasured<br><small>in 39 days" in lead.page()

    shop.reckon(TODAY, {name: how for name, how in CASES.items() if "export" not in name})
    assert lead.read(shop.publish())["shop"]["ratchet"] == "tripped"


def test_a_newer_record_that_cannot_be_read_makes_the_row_stale(lead, service):
    shop = service("shop")
    ledger = shop.reckon("2026-05-19", PASSING)
    later = json.dumps(ledger | {"format": 99})
    shop.publish().forge.put(ARCHIVE, {f"reckonings/{TODAY}-abcdef/ledger.json": later})

    row = lead.read(shop)["shop"]

    assert row["status"] == "stale"
    assert "format 99" in row["why"]


def test_only_the_default_branch_is_followed(lead, service):
    shop = service("shop")
    shop.reckon("2026-05-19")
    shop.repo.git("checkout", "-q", "-b", "mend")
    shop.reckon(TODAY, PASSING)
    shop.publish()

    assert lead.read(shop)["shop"]["counts"]["broken_tests"] == 1
    assert lead.read(shop.source | {"branch": "mend"})["shop"]["counts"]["broken_tests"] == 0


def test_reports_of_a_side_branch_alone_or_of_a_wrong_clock_are_marked(lead, service):
    shop = service("shop")
    shop.repo.git("checkout", "-q", "-b", "mend")
    shop.reckon("2031-01-01", PASSING)
    assert lead.read(shop.publish())["shop"]["status"] == "stale"
    assert "<small>on mend</small>" in lead.page()


def test_a_plan_is_on_hold_until_a_build_finds_it_gone(lead, service):
    path = "docs/plans/cache.md"
    shop = service("shop", {path: PLAN})
    record = shop.repo.run("prospect", path, "--json", on="2026-05-18").json
    collect(open_session(Workspace.open(shop.repo.path), in_a_build=True))
    held = {f"prospects/{record['id']}/record.json": json.dumps(record | {"verdict": "HOLD"})}
    shop.publish().forge.put(ARCHIVE, held)
    assert lead.read(shop)["shop"]["counts"]["plans_on_hold"] == 1

    shop.repo.commit("Drop the plan", {path: None}, date="2026-05-19")
    collect(open_session(Workspace.open(shop.repo.path), in_a_build=True))
    shop.publish().forge.put(ARCHIVE, held)
    assert lead.read(shop)["shop"]["counts"]["plans_on_hold"] == 0
