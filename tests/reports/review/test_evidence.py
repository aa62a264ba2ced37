"""The findings that draw on results, specs and plans, in Python, TypeScript and Go."""

import json
import os
import time

import pytest

from support.languages import LANGUAGES, TESTS

pytestmark = pytest.mark.slow

SPEC, TASKS, PLAN = "specs/cart/spec.md", "specs/cart/tasks.md", "docs/plans/cart.md"
PROMISES = "# Cart\n\n- **FR-001**: The cart MUST add prices.\n- **FR-002**: It MUST refund.\n"
PASSING = {name: "pass" for name, *_ in TESTS}


def _junit(classname, prefix):
    def write(verdicts):
        cases = "".join(
            f'<testcase classname="{classname}" name="{prefix}{name}">'
            + {"pass": "", "fail": '<failure message="off by one"/>', "skip": "<skipped/>"}[verdict]
            + "</testcase>"
            for name, verdict in verdicts.items()
        )
        return {"junit.xml": f"<testsuites><testsuite>{cases}</testsuite></testsuites>"}

    return write


def _go_events(verdicts):
    events = (
        {"Action": it, "Package": "example.com/shop/cart", "Test": f"Test_{name}"}
        for name, it in verdicts.items()
    )
    return {"go-test.json": "".join(json.dumps(event) + "\n" for event in events)}


RUNNERS = {
    "python": (_junit("tests.test_cart", "test_"), "#"),
    "typescript": (_junit("src/cart.test.ts", "Cart &gt; "), "//"),
    "go": (_go_events, "//"),
}


class Project:
    def __init__(self, repo, name):
        self.repo, self.language = repo, LANGUAGES[name]
        self._results, self._comment = RUNNERS[name]
        self.first, *self.others = self.language.tests()
        self.code = self.language.code_path
        self.suffix = self.code.rpartition(".")[2]

    def tests(self, *tests):
        return {self.language.path: self.language.holding([*tests, *self.others])}

    def citing(self, test, promise="FR-001"):
        return f"{self._comment} Validates: {promise}\n{test}"

    def ran(self, files=None, **verdicts):
        """Writes the files, and then the results of a run on them."""
        self.repo.write(files or {})
        results = self._results({k: v for k, v in (PASSING | verdicts).items() if v})
        self.repo.write(results)
        later = time.time() + 2
        for name in results:
            os.utime(self.repo.path / name, (later, later))
        return {}

    def edited_code(self):
        return {self.code: self.language.code(["total", "refund", "freight", "more"])}


@pytest.fixture(params=RUNNERS)
def shop(request, repo):
    it = Project(repo, request.param)
    files = {it.code: it.language.code(["total", "refund", "freight"]), SPEC: PROMISES}
    ignored = {".gitignore": "junit.xml\ngo-test.json\n.tallymark/\n"}
    repo.commit("Start", files | ignored | it.tests(it.citing(it.first)))
    return it


@pytest.fixture
def reckoned(shop):
    shop.ran(ships="skip", refunds="fail")
    assert shop.repo.run("reckon").code == 0
    return shop


def test_a_failure_blocks_where_the_test_passed_before(reckoned, review):
    found = review(reckoned.ran(reckoned.edited_code(), adds="fail", refunds="fail"))
    assert found == [("test-broken", True), ("promise-unproved", True)]
    assert [it["subject"][-4:] for it in review.findings] == ["adds", "-001"]


def test_an_old_failure_is_silent_and_gains_are_told(reckoned, review):
    assert review(reckoned.ran(reckoned.edited_code(), refunds="fail")) == []
    assert len(review.record["gained"]["causes_removed"]) == 1

    new = reckoned.citing(reckoned.language.one("pays", "pay", 5), "FR-002")
    files = reckoned.tests(reckoned.citing(reckoned.first), new)
    assert review(reckoned.ran(files, pays="pass")) == []
    assert review.record["gained"]["promises_proved"] == ["FR-002"]


def test_with_no_earlier_run_a_failure_blocks_only_in_a_test_of_the_change(shop, review):
    assert review(shop.ran(shop.edited_code(), adds="fail")) == [("test-broken", False)]

    edited = shop.tests(shop.first.replace("110", "111"))
    assert review(shop.ran(edited, adds="fail")) == [("test-broken", True)]


def test_a_new_test_needs_a_verdict(shop, review):
    files = shop.tests(shop.first, shop.language.one("rounds", "rounded", 41))
    assert review(shop.ran(files)) == [("test-not-run", False)]
    assert review(shop.ran(rounds="pass")) == []


def test_a_promise_loses_its_proof_with_its_citation(reckoned, review):
    assert review(reckoned.ran(reckoned.tests(reckoned.first))) == [("promise-unproved", True)]


def test_a_promise_loses_its_proof_with_its_test_even_with_no_results(reckoned, review):
    skipped = reckoned.citing(reckoned.first.replace(*reckoned.language.skipped, 1))
    gone = dict.fromkeys(reckoned._results({}))
    found = review(reckoned.tests(skipped) | gone)
    assert found == [("test-skipped", True), ("promise-unproved", True)]


def test_a_partial_run_takes_no_proof_away(reckoned, review):
    assert review(reckoned.ran(reckoned.edited_code(), adds=None)) == []
    assert any("FR-001" in gap for gap in review.record["unchecked"])


def test_a_review_moves_no_baseline(reckoned, review):
    for _ in range(2):
        assert ("test-broken", True) in review(reckoned.ran(reckoned.edited_code(), adds="fail"))


def test_a_reworded_or_removed_promise_is_noted_and_a_moved_or_new_one_is_not(shop, review):
    assert review({SPEC: PROMISES.replace("MUST add", "MAY add")}) == [("promise-changed", False)]
    assert (review.findings[0]["subject"], review.findings[0]["line"]) == ("FR-001", 3)

    assert review({SPEC: PROMISES.rpartition("- ")[0]}) == [("promise-changed", False)]
    assert "removed" in review.findings[0]["text"]

    longer = PROMISES.replace("The cart MUST", "The cart\n  MUST") + "- **FR-003**: It MUST ship.\n"
    assert review({SPEC: None, "specs/basket/spec.md": longer}) == []


def test_a_tick_needs_work_behind_it(shop, review):
    def tasks(first=" ", second=" "):
        made = f"- [{first}] T001 Create `lib/ledger_export.{shop.suffix}`\n"
        return {TASKS: f"{made}- [{second}] T002 Round the total in `{shop.code}`\n"}

    def ticks(files):
        return [it for it in review(files) if it[0] == "tick-unsupported"]

    shop.repo.commit("Plan", tasks())
    assert ticks(tasks(first="x")) == [("tick-unsupported", True)]
    assert review.findings[0]["subject"] == f"{TASKS}#T001"
    assert ticks(tasks(second="x")) == [("tick-unsupported", False)]
    assert ticks(shop.edited_code()) == []

    shop.repo.commit("Work, not yet ticked", tasks() | shop.edited_code())
    assert ticks(tasks(second="x")) == []


def test_a_change_is_held_to_its_plans_files(shop, review):
    money, stray = f"lib/money.{shop.suffix}", f"lib/login.{shop.suffix}"
    steps = (
        f"### Task 1: Round\n\nModify `{shop.code}`.\n\n### Task 2: Money\n\nCreate `{money}`.\n"
    )
    shop.repo.commit("Plan", {PLAN: f"# Rounding\n\n{steps}"})
    assert review({stray: "\n"}) == []

    assert review(shop.edited_code()) == [("plan-strayed", False)] * 2
    assert {it["subject"] for it in review.findings} == {money, stray}
    assert review({stray: None, money: "\n"}) == []


def test_stale_results_break_nothing_and_prove_nothing(reckoned, review):
    reckoned.repo.write(reckoned.edited_code())
    later = time.time() + 60
    os.utime(reckoned.repo.path / reckoned.code, (later, later))
    assert review({}) == []
    assert "stale" in review.record["unchecked"][0]


def test_a_trailer_accepts_no_failure_of_later_code(reckoned, review):
    reckoned.repo.git("checkout", "-q", "-b", "work")
    reckoned.repo.commit("Known\n\nTallymark-Accept: Upstream is down", {"notes.md": "Down\n"})
    assert review(reckoned.ran(adds="fail")) == [
        ("test-broken", False),
        ("promise-unproved", False),
    ]
    assert ("test-broken", True) in review(reckoned.ran(reckoned.edited_code(), adds="fail"))


def test_a_new_tie_is_noted(reckoned, review):
    tie = "- {promise: FR-002, test: ships, by: Ada}\n"
    assert review({"ties.yml": tie}) == [("promise-changed", False)]
    assert "by Ada" in review.findings[0]["text"]

    cited = reckoned.tests(reckoned.citing(reckoned.first, "FR-001, FR-002"))
    assert review(reckoned.ran(cited | {"ties.yml": None})) == [("promise-changed", False)]
    assert review.findings[0]["subject"] == "FR-002"


def test_a_task_list_names_what_the_design_beside_it_does(shop, review):
    money, stray = f"lib/money.{shop.suffix}", f"lib/login.{shop.suffix}"
    design = {"specs/cart/plan.md": f"# Plan\n\nThe rounding is kept in `{money}`.\n"}
    shop.repo.commit("Plan", design | {TASKS: "- [ ] T001 Round the total\n"})
    work = {TASKS: "- [x] T001 Round the total\n", money: "\n", "docs/guide.md": "Rounds.\n"}
    assert review(work) == []
    assert review({stray: "\n"}) == [("plan-strayed", False)]


@pytest.mark.parametrize("shop", ["python"], indirect=True)
@pytest.mark.parametrize(
    ("case", "expected"),
    [
        (
            'classname="tests.test_cart" name="test_adds"><error message="failed on setup with '
            '&quot;RuntimeError: no client&quot;"/>',
            [("test-broken", True), ("promise-unproved", True)],
        ),
        (
            'classname="" name="tests.test_cart"><error message="collection failure">'
            "ImportError while importing test module '/ci/tests/test_cart.py'.\n"
            "tests/test_cart.py:1: in &lt;module&gt;\nE   ImportError: no cart</error>",
            [("test-broken", True), ("promise-unproved", True)],
        ),
        (
            'classname="tests.test_cart" name="test_adds"><skipped message="by a hook"/>',
            [("test-skipped", False)],
        ),
    ],
    ids=["set-up", "import", "hook"],
)
def test_a_test_that_passed_and_cannot_run_now(reckoned, review, case, expected):
    reckoned.repo.write(reckoned.edited_code())
    results = f'<testsuite name="pytest"><testcase {case}</testcase></testsuite>'
    assert review({"junit.xml": results}) == expected


def test_results_that_git_does_not_ignore_are_no_part_of_the_change(shop, review):
    shop.repo.commit("Ignore nothing", {".gitignore": ""})
    assert review(shop.ran()) == []
    assert review.record["changed_files"] == 0


def test_a_waived_failure_and_its_waived_promise_show_with_the_reason(reckoned, review):
    waiver = "- {ids: [FR-001, '*adds'], reason: Upstream is down, who: Ada}\n"
    found = review(reckoned.ran(reckoned.edited_code() | {"waivers.yml": waiver}, adds="fail"))
    assert not any(blocks for _, blocks in found)
    lifted = {it["kind"] for it in review.findings if "Upstream" in (it["lifted"] or "")}
    assert lifted == {"test-broken", "promise-unproved"}
