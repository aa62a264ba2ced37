import pytest

from support.specs import CART, KIRO, TASKS, python_tests, reckon, rows_of

pytestmark = pytest.mark.covers("REQ-052")

SOURCE = python_tests(
    "test_csv: Requirements 1.1", "test_commas: Requirements 1.2", header="Feature: cart-export"
)
FILES = KIRO | {"tests/test_cart.py": SOURCE, "shop/export.py": "def run(): ..."}
RESULTS = {"test_csv": "pass", "test_commas": "fail"}
CLASSES = {
    "[x] 1. Write CSV\n  - _Requirements: 1.1_": "verified-done",
    "[x] 2. Quote\n  - _Requirements: 1.1, 1.2_": "undecided",
    "[x] 3. Create `shop/ledger_feed.py`\n  - _Requirements: 1.1_": "undecided",
    "[x] 4. Create `shop/export.py`": "unmeasured",
    "[x] 5. Refuse\n  - _Requirements: 1.1, 1.3_": "unmeasured",
    "[x] 6. Cite what is not there\n  - _Requirements: 1.1, 9.9_": "unmeasured",
    "[x] 7. Add `test_csv`": "verified-done",
    "[x] 7a. Write CSV, as `test_header_row` shows\n  - _Requirements: 1.1_": "unmeasured",
    "[ ] 8. Refuse\n  - _Requirements: 1.3_": "unbuilt",
    "[ ] 9. Write CSV\n  - _Requirements: 1.1_": "retirable",
}
LIST = "".join(f"- {task}\n" for task in CLASSES)


def test_each_tick_is_judged_by_what_it_names(repo):
    ledger = reckon(repo, FILES | {TASKS: LIST}, RESULTS)
    tasks = [row for row in ledger["rows"] if row["entity"] == "task"]
    assert [row["class"] for row in tasks] == list(CLASSES.values())
    assert f"{CART}#1.2" in tasks[1]["why"]
    assert tasks[2]["never_made"] == ["shop/ledger_feed.py"]
    assert {job["id"] for job in ledger["jobs"]} == {f"{CART}#1.2", f"{TASKS}#8"}


def test_untied_promises_are_one_untimed_item_for_each_spec(repo):
    ledger = reckon(repo, KIRO)
    assert [(each["kind"], len(each["members"])) for each in ledger["asides"]] == [
        ("untied", 3),
        ("untied", 2),
    ]
    assert ledger["waves"] == []


def test_a_long_list_is_cut_into_jobs_of_even_size(repo):
    tasks = "".join(f"- [ ] {n}. Step\n" for n in range(1, 22))
    jobs = reckon(repo, KIRO | {TASKS: tasks})["jobs"]
    assert [len(job["rows"]) for job in jobs] == [6, 6, 6]
    assert jobs[0]["title"] == "cart-export: 1 to 7 of 21 open tasks"


def test_a_failure_comes_before_open_tasks_which_keep_their_order(repo):
    tasks = "".join(f"- [ ] {n}. Step\n" for n in range(2, 21))
    [wave] = reckon(repo, FILES | {TASKS: tasks}, RESULTS)["waves"]
    assert wave["jobs"] == [f"{CART}#1.2", f"{TASKS}#2", f"{TASKS}#11"]


def test_an_unchecked_tick_may_go_without_tripping_the_ratchet(repo):
    reckon(repo, FILES | {TASKS: "- [x] 1. Tidy\n- [x] 2. Polish\n"}, RESULTS)
    assert repo.run("reckon").code == 0
    repo.commit(files={TASKS: "- [ ] 1. Tidy\n"})
    assert repo.run("reckon").code == 0


def test_the_open_tasks_of_an_archived_spec_are_no_work(repo):
    path = ".kiro/specs/_archived/old/tasks.md"
    assert rows_of(reckon(repo, {path: "- [ ] 1. Tidy\n"}))[f"{path}#1"]["class"] == "waived"


def test_what_one_fix_settles_is_one_job(repo):
    source = python_tests(
        "test_csv: Requirements 1.1, 1.2", "test_q", header="Feature: cart-export"
    )
    results = dict.fromkeys(["test_csv", "test_q[a]", "test_q[b]"], "fail")
    jobs = reckon(repo, KIRO | {"tests/test_cart.py": source}, results)["jobs"]
    assert {job["id"]: job["rows"] for job in jobs} == {
        f"{CART}#1.1": ["tests/test_cart.py::test_csv", f"{CART}#1.2"],
        "tests/test_cart.py::test_q[a]": ["tests/test_cart.py::test_q[b]"],
    }


@pytest.mark.parametrize("commit", [False, True])
def test_a_report_that_repeats_a_task_does_not_make_what_it_names(repo, commit):
    site = {"mkdocs.yml": "site_name: Shop\nplugins: [tallymark]\n", "docs/index.md": "# Shop\n"}
    task = {TASKS: "- [x] 1. Create `shop/ledger_feed.py` with `push_entries()`\n"}
    before = rows_of(reckon(repo, FILES | site | task, RESULTS))[f"{TASKS}#1"]
    repo.write({"site/search/search_index.json": '{"text": "push_entries"}'})
    if commit:
        repo.git("add", "-f", "site")
        repo.commit()
    after = rows_of(repo.run("reckon", "--json").json)[f"{TASKS}#1"]
    assert before["class"] == after["class"] == "undecided"
