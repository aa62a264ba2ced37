import json

import pytest

from support.ledgers import shop_campaign
from support.project import junit, stored
from tallymark.reports.reckoning.rules import classify
from tallymark.reports.reckoning.rules.classify.judgement import Judgement

SKIP = "skip: needs Redis"


def ledgers(repo):
    found = (json.loads(data) for data in stored(repo.archive).values())
    return sorted(found, key=lambda ledger: ledger["sequence"])


def page(repo, ledger):
    return (repo.archive / "reckonings" / f"{ledger['id']}.md").read_text("utf-8")


def reckon(repo, cases, *flags, day=1):
    repo.write({"junit.xml": junit(cases)})
    return repo.run("reckon", *flags, on=f"2026-03-{day:02}")


@pytest.mark.covers("REQ-046")
def test_the_worked_example(repo):
    repo.commit(files=shop_campaign())
    done = repo.run("reckon")
    (ledger,) = ledgers(repo)
    shares = ledger["denominators"]
    assert done.code == 0
    assert shares["cases_adjudicated"] == {"n": 25, "of": 58, "pct": 43.1, "floor": True}
    assert shares["requirements_observed"] == {"n": 2, "of": 15, "pct": 13.3, "floor": True}
    assert (shares["decisions_taken"]["n"], shares["briefs_joined"]["pct"]) == (1, None)
    assert [c["points"] for c in ledger["causes"] if len(c["cases"]) == 4] == [6.9]
    assert "32 of 58 tests gave no verdict, and 14 failed." in done.out.splitlines()[1]
    assert page(repo, ledger).index("32 of 58") < page(repo, ledger).index("14 failed")


@pytest.mark.covers("REQ-003")
def test_a_second_run_stores_nothing_and_no_save_writes_nothing(repo):
    assert reckon(repo, {"test_a": SKIP}, "--no-save", "--json").json["counts"]["unmeasured"] == 1
    assert not repo.archive.exists()
    reckon(repo, {"test_a": SKIP, "test_b": "fail: <Cart at 0x7f3a00112233> is empty"})
    again = reckon(repo, {"test_b": "fail: <Cart at 0x7f9b00445566> is empty", "test_a": SKIP})
    assert "Unchanged" in again.out
    assert len(ledgers(repo)) == 1


@pytest.mark.covers("REQ-048")
def test_deleting_a_skipped_test_trips_every_run_until_it_is_accepted(repo):
    left = {"test_a": "pass"}
    assert reckon(repo, left | {"test_b": SKIP}).code == 0
    tripped = reckon(repo, left)
    assert tripped.code == 3
    assert "tests/test_cart.py::test_b" in tripped.err
    assert "--accept" in tripped.err
    assert (reckon(repo, left).code, len(ledgers(repo))) == (3, 2)
    assert reckon(repo, left | {"test_c": "pass"}, day=2).code == 3
    first, second, third = ledgers(repo)
    assert second["baseline"] == third["baseline"] == first["id"]
    assert page(repo, third).index("The ratchet tripped") < page(repo, third).index(
        "gave no verdict"
    )
    assert "not with the run just before" in page(repo, third)

    assert reckon(repo, left, "--accept", "Redis is gone", day=2).code == 0
    assert reckon(repo, left, day=2).code == 0
    *_, accepted = all_runs = ledgers(repo)
    assert len(all_runs) == 4
    assert accepted["ratchet"]["accepted"]["reason"] == "Redis is gone"
    assert "Redis is gone" in page(repo, accepted)


def test_an_acceptance_needs_a_reason(repo):
    assert reckon(repo, {"test_a": "pass"}, "--accept", " ").code == 64


@pytest.mark.covers("REQ-048")
def test_a_partial_run_is_no_baseline_until_it_is_accepted(repo):
    cases = {"test_a": "pass"}
    repo.write({"jest-junit.xml": junit({"renders": SKIP}, "Cart")})
    reckon(repo, cases)
    repo.write({"jest-junit.xml": None})
    assert reckon(repo, cases, day=2).code == 0
    reckon(repo, cases, day=3)
    reckon(repo, cases, "--accept", "No more Jest", day=3)
    reckon(repo, cases, day=4)
    whole, partial, again, accepted, last = ledgers(repo)
    assert partial["ratchet"]["missing"] == ["jest-junit.xml"]
    assert "This run is partial" in page(repo, partial)
    assert (again["baseline"], last["baseline"]) == (whole["id"], accepted["id"])


@pytest.mark.slow
@pytest.mark.covers("REQ-048")
def test_a_month_of_everyday_change_does_not_jam_the_ratchet(repo):
    repo.commit(files={"requirements.md": "- REQ-001 Totals add up\n"})
    for day in range(1, 31):
        renamed = {f"test_req_001_total_v{day // 3}": SKIP, f"test_new_{day}": "pass"}
        parameters = {f"test_tax[{n}-{day // 4}]": "skip: no rates" for n in range(day % 4 + 1)}
        issue = {"number": 7, "title": "Totals are off", "body": "", "labels": [{"name": "bug"}]}
        repo.write(
            {
                "issues.json": json.dumps([issue | {"state": "OPEN" if day % 5 < 2 else "CLOSED"}]),
                "jest-junit.xml": None if day == 17 else junit({"renders": SKIP}, "Cart"),
            }
        )
        cases = renamed | parameters | {"test_issue_7": "skip: needs a browser"}
        done = reckon(repo, cases, "--issues", "issues.json", day=day)
        assert done.code == 0, (day, done.err)
    assert [run["date"] for run in ledgers(repo) if run["ratchet"]["missing"]] == ["2026-03-17"]


@pytest.mark.covers("REQ-047")
def test_a_ledger_that_the_gate_refuses_is_not_stored(repo, monkeypatch):
    monkeypatch.setattr(classify, "judge_case", lambda _: Judgement("verified-done", "Trust me."))
    done = reckon(repo, {"test_a": SKIP})
    assert done.code == 1
    assert "tests/test_cart.py::test_a" in done.err
    assert ledgers(repo) == []


@pytest.mark.covers("REQ-044")
def test_order_prefixes_and_fenced_ids_are_no_citations_and_the_line_offered_is_one(repo):
    name, text = "docs/features-to-triage/03-menu.md", "# Vegan menu\n\n```\nREQ-001 REQ-999\n```\n"
    repo.commit(files={"requirements.md": "- REQ-001 Totals\n- REQ-003 Taxes\n", name: text})
    cases = {"test_req_001": "pass", "test_req_003": "pass", "test_vegan_menu[a b]": "pass"}
    row = reckon(repo, cases, "--json").json["rows"][0]
    assert row["class"] == "unjoined"
    repo.write({name: f"{text}\n{row['near_misses'][0]['line']}\n"})
    assert reckon(repo, cases, "--json").json["rows"][0]["class"] == "retirable"


@pytest.mark.covers("REQ-044")
def test_a_test_whose_name_is_a_sentence_is_offered_a_tag(repo):
    repo.commit(files={"docs/features-to-triage/vegan-menu.md": "# Vegan menu\n"})
    (miss,) = reckon(repo, {"shows the vegan menu": "pass"}, "--json").json["rows"][0][
        "near_misses"
    ]
    assert miss["add_to"] == "the test's name"
    tagged = reckon(repo, {f"shows the vegan menu {miss['line']}": "pass"}, "--json")
    assert tagged.json["rows"][0]["class"] == "retirable"


def test_the_settings_give_tiers_and_slots(repo):
    settings = "{slots: 1, tiers: {M: {low: 30, median: 60, high: 90}}}"
    repo.commit(files={"mkdocs.yml": f"site_name: x\nplugins:\n  - tallymark: {settings}\n"})
    (wave,) = reckon(repo, {"test_a": "fail", "test_b": "fail"}, "--json").json["waves"]
    assert (wave["low_minutes"], wave["high_minutes"]) == (120, 180)


@pytest.mark.covers("REQ-046")
def test_the_projects_own_boards_calibrate_the_tiers(repo):
    events = [{"event": "board", "format": 1}]
    for n in range(20):
        card = {"actor": "a", "card": f"T-{n}", "ts": f"2026-01-{n + 1:02}T09:00:00Z"}
        moved = card | {"event": "moved", "ts": f"2026-01-{n + 1:02}T09:40:00Z"}
        events += [
            card | {"event": "created", "points": 3},
            card | {"event": "claimed"},
            moved | {"from": "claimed", "to": "done"},
        ]
    board = "".join(f"qstackBoardEvent({json.dumps(event)});\n" for event in events)
    plan = "qstack/compound_engineering/plans/cart"
    repo.commit(files={f"{plan}/plan.md": "# Cart\n", f"{plan}/board-events.js": board})
    ledger = reckon(repo, {"test_a": "fail"}, "--json").json
    assert ledger["waves"][0]["serial_minutes"] == 40
    assert "20 finished cards" in page(repo, ledger)


def test_with_no_evidence_the_page_says_so_and_shows_no_denominator(repo):
    repo.commit(files={"requirements.md": "- REQ-001 Totals add up\n"})
    ledger = repo.run("reckon", "--json").json
    letter = (repo.archive / "reckonings" / ledger["id"] / "reckoning.html").read_text("utf-8")
    for text in (page(repo, ledger), letter):
        assert "No test results were found" in text
        assert "write a results file" in text
        assert "0.0%" not in text
    assert "--results" in page(repo, ledger)


def test_a_discovered_file_that_cannot_be_read_comes_first(repo):
    repo.write({"cut-junit.xml": "<testsuite>\n<testcase name='a'"})
    done = reckon(repo, {"test_a": "pass"}, "--json")
    text = page(repo, done.json)
    assert (done.code, "cut-junit.xml:2" in done.err) == (0, True)
    assert text.index("cut-junit.xml:2") < text.index("1 of 1 test passed")
