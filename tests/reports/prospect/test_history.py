import pytest

from support.prospects import SOUND, UNTESTED, plan_of, prospect_of

pytestmark = pytest.mark.covers("REQ-061")


@pytest.fixture
def attempt(shop):
    name = shop.commit("ENG-7 Round prices", {"src/shop/cart.py": "def total_price(): ...\n"})
    shop.git("revert", "--no-edit", name)
    return name


def advice(record):
    return [remark.text for step in record.steps for remark in step.advice]


def test_a_reverted_attempt_falsifies_by_ticket_or_commit(shop, attempt):
    for cited in ("ENG-7", attempt[:12]):
        step = prospect_of(shop, f"{SOUND}\nAs in {cited}.").steps[0]
        assert (step.action, step.sub_tag) == ("KILL", "prior-attempt-failed")
        assert step.evidence[0].citation.ref == shop.git("rev-parse", "HEAD")


def test_a_plans_ticket_falsifies_only_the_steps_in_the_reverted_files(shop, attempt):
    record = prospect_of(shop, SOUND, UNTESTED, goal="Finish ENG-7.")
    assert [step.action for step in record.steps] == ["KILL", "PROCEED"]


def test_a_revert_that_was_undone_falsifies_nothing(shop, attempt):
    shop.git("revert", "--no-edit", "HEAD")
    assert prospect_of(shop, f"{SOUND}\nAs in ENG-7.").steps[0].action == "PROCEED"


def test_an_uncited_revert_moves_nothing(shop, attempt):
    assert prospect_of(shop, SOUND).verdict == "PROCEED"


@pytest.mark.parametrize(("together", "told"), [(3, False), (4, True)])
def test_a_companion_needs_five_commits(shop, together, told):
    for number in range(together):
        shop.commit("Work", {"src/shop/report.py": f"{number}", "README.md": f"{number}"})
    assert any("leaves out `README.md`" in t for t in advice(prospect_of(shop, UNTESTED))) == told
    assert not advice(prospect_of(shop, UNTESTED, "Update `README.md`."))


def test_a_sweeping_commit_makes_no_companions(shop):
    for number in range(5):
        paths = ["src/shop/report.py", *(f"docs/{n}.md" for n in range(30))]
        shop.commit("Reformat", dict.fromkeys(paths, f"{number}"))
    assert not advice(prospect_of(shop, UNTESTED))


def test_work_on_the_same_file_elsewhere_is_pointed_out(shop, tmp_path):
    shop.git("worktree", "add", "-q", "-b", "coupons", tmp_path / "other")
    (tmp_path / "other/src/shop/cart.py").write_bytes(b"changed\n")
    shop.write({"docs/plans/tax.md": plan_of(SOUND)})
    assert advice(prospect_of(shop, SOUND)) == [
        "The worktree `coupons` also changes `src/shop/cart.py`.",
        "The open plan `docs/plans/tax.md` also changes `src/shop/cart.py`.",
    ]


def test_a_ticket_that_one_step_cites_falsifies_that_step_alone(shop, attempt):
    record = prospect_of(shop, f"{UNTESTED}\nAs in ENG-7.", SOUND)
    assert [step.action for step in record.steps] == ["KILL", "PROCEED"]


def test_a_step_that_sets_itself_apart_from_the_attempt_stands(shop, attempt):
    record = prospect_of(shop, f"{SOUND}\nUnlike ENG-7, which was reverted, it rounds last.")
    assert record.steps[0].action == "PROCEED"
