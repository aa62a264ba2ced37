import pytest

pytestmark = pytest.mark.covers("REQ-048", "REQ-056")

CARD = {"test_req_001_card": "pass"}
BOTH = CARD | {"test_req_001_refund": "fail"}
TRAILER = "Drop refunds\n\nTallymark-Accept: Refunds moved to the bank"


def test_a_deleted_failure_trips_and_stays_a_row_until_it_is_accepted(shop):
    shop.step(**BOTH)
    for run in (shop.step(**CARD), shop.step(**CARD, test_other="pass")):
        assert (run.code, run.tripped) == (3, ["test_req_001_refund"])
        assert run["test_req_001_refund"]["vanished"]
        assert run["REQ-001"]["class"] == "unmeasured"
        assert [change["title"] for change in run.ledger["changes"]["gone"]] == run.tripped
    accepted = shop.reckon("--accept", "Refunds are gone")
    assert (accepted.code, accepted["test_req_001_refund"]) == (0, None)
    assert accepted["REQ-001"]["class"] == "verified-done"
    assert shop.step(**CARD).code == 0


def test_a_waiver_accounts_for_it_too(shop):
    shop.step(**BOTH)
    shop.repo.write({"waivers.yml": "- {ids: ['*refund'], reason: Withdrawn, who: Product}\n"})
    assert [shop.step(**CARD).code, shop.step(**CARD, test_b="pass").code] == [0, 0]


def test_a_failure_that_was_only_not_run_makes_a_partial_run(shop):
    whole = shop.step(**BOTH)
    shop.edit()
    shop.report(**CARD)
    partial = shop.reckon()
    assert (partial.code, partial.not_run, partial["REQ-001"]["class"]) == (0, 1, "unmeasured")
    deleted = shop.step(**CARD)
    assert (deleted.code, deleted.ledger["baseline"]) == (3, whole.ledger["id"])


def test_a_failure_that_only_a_partial_run_saw_is_held(shop):
    shop.step(**CARD, test_b="pass")
    shop.declare(**CARD, test_b="fail")
    shop.report(test_b="fail")
    assert shop.reckon().not_run == 1
    assert shop.step(**CARD).tripped == ["test_b"]


def test_a_parameter_is_left_out_or_deleted_as_the_rest_of_the_run_tells(shop):
    shop.declare(test_req_001="pass", test_b="pass")
    shop.report(**{"test_req_001[1]": "pass", "test_req_001[2]": "fail"}, test_b="pass")
    shop.reckon()
    shop.edit()
    shop.report(**{"test_req_001[1]": "pass"})
    run = shop.reckon()
    assert (run.code, run.not_run, run["REQ-001"]["class"]) == (0, 2, "unmeasured")
    shop.edit()
    shop.report(**{"test_req_001[1]": "pass"}, test_b="pass")
    assert shop.reckon().tripped == ["test_req_001[2]"]


def test_a_test_is_known_by_its_body_when_it_is_renamed_and_the_product_mended(shop):
    shop.step(test_refund="fail")
    tests = shop.repo.path / "tests/test_cart.py"
    tests.write_text(tests.read_text("utf-8").replace("test_refund", "test_money_back"), "utf-8")
    shop.report(test_money_back="pass")
    assert shop.reckon().code == 0


def test_a_row_of_the_source_alone_is_held_only_where_a_promise_cites_it(shop):
    shop.declare(**CARD, test_req_001_refund="pass", test_other="pass")
    shop.report(**CARD)
    shop.reckon()
    assert shop.step(**CARD).tripped == ["test_req_001_refund"]


def test_a_cited_row_of_the_source_may_run_under_its_runners_id(repo):
    tests = "describe('cart', () => { it('[REQ-001] adds', () => { expect(a()).toBe(1) }) })\n"
    repo.commit(files={"a.test.ts": tests, "requirements.md": "- REQ-001 Adds\n"})
    repo.run("reckon")
    case = "<testcase classname='a.test.ts' name='cart > [REQ-001] adds'/>"
    repo.write({"junit.xml": f"<testsuite name='a.test.ts'>{case}</testsuite>"})
    done = repo.run("reckon")
    assert (done.code, "1 of 1 requirement is proved" in done.out) == (0, True)


def test_a_spike_neither_trips_nor_launders_main(shop):
    main = shop.step(**BOTH)
    spike = shop.worktree("spike")
    assert spike.step("--accept", "Only a spike", **CARD, test_spike="skip").code == 0
    run = shop.step(**CARD)
    assert (run.ledger["baseline"], run.tripped) == (main.ledger["id"], ["test_req_001_refund"])


def test_a_trailer_accepts_once_and_survives_a_squash_merge(shop):
    shop.step(**BOTH, test_mail="skip")
    feature = shop.worktree("feature")
    feature.declare(**CARD, test_mail="skip")
    feature.commit(TRAILER)
    shop.repo.git("merge", "-q", "--squash", "feature")
    shop.repo.git("commit", "-q", "--no-edit")
    shop.report(**CARD, test_mail="skip")
    run = shop.reckon()
    accepted = run.ledger["ratchet"]["accepted"]
    assert (run.code, accepted["reason"]) == (0, "Refunds moved to the bank")
    assert accepted["commits"] == [run.ledger["commit"]]
    assert shop.step(**CARD).tripped == ["test_mail"]


def test_a_rebase_does_not_make_a_used_trailer_new(shop):
    shop.step(**BOTH, test_mail="skip")
    feature = shop.worktree("feature")
    feature.declare(**CARD, test_mail="skip")
    feature.commit(TRAILER)
    feature.report(**CARD, test_mail="skip")
    assert feature.reckon().code == 0
    shop.edit()
    shop.commit()
    feature.repo.git("rebase", "-q", "main")
    assert feature.step(**CARD).tripped == ["test_mail"]


def test_an_interrupted_run_proves_nothing_and_trips_nothing_where_no_source_can_tell(shop):
    passed = "<testcase classname='tests.test_cart' name='test_req_001_card'/>"
    interrupted = {"junit.xml": f"<testsuite name='pytest'>{passed}<testcase/></testsuite>"}
    shop.repo.write(interrupted)
    assert shop.reckon()["REQ-001"]["class"] == "unmeasured"
    shop.report(**BOTH)
    assert shop.reckon().code == 0
    shop.repo.write(interrupted)
    run = shop.reckon()
    assert (run.code, run.not_run) == (0, 1)
    shop.report(**BOTH)
    assert shop.reckon().code == 0
