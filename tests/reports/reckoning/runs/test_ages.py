def test_five_alternating_runs_of_the_same_code_end_as_flaky(shop):
    shop.declare(test_req_001="pass")
    seen = []
    for verdict in ("pass", "fail", "pass", "fail", "pass"):
        shop.report(test_req_001=verdict)
        run = shop.reckon()
        seen.append(run["test_req_001"]["status"])
    assert seen == ["pass", "fail", "flaky", "flaky", "flaky"]
    assert run["REQ-001"]["class"] == "unmeasured"
    assert shop.step(test_req_001="pass", test_b="pass")["REQ-001"]["class"] == "verified-done"


def test_breaking_and_mending_the_code_is_not_flaky(shop):
    runs = [shop.step(test_a=verdict) for verdict in ("pass", "fail", "pass")]
    assert runs[-1]["test_a"]["status"] == "pass"


def test_a_row_says_since_when_through_a_run_that_left_it_out(shop):
    shop.step(on="2026-03-01", test_a="pass", test_b="pass")
    shop.step(on="2026-03-02", test_a="fail", test_b="pass")
    shop.report(test_b="pass")
    shop.reckon(on="2026-03-03")
    run = shop.step(on="2026-03-04", test_a="fail", test_b="pass")
    assert (run["test_a"]["since"], run["REQ-001"]["since"]) == ("2026-03-02", "2026-03-01")
    assert "since" not in run["test_b"]


def test_on_day_one_blame_dates_a_skip(shop):
    shop.declare(test_a="pass")
    shop.commit(date="2025-01-05")
    shop.declare(test_a="skip")
    skipping = shop.commit(date="2025-06-07")
    for day in ("2026-03-01", "2026-03-02"):
        row = shop.step(on=day, test_a="skip")["test_a"]
        assert (row["since"], row["since_commit"]) == ("2025-06-07", skipping)
