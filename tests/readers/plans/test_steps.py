import pytest

from support.plans import plan_of, step_of, steps_plan

pytestmark = pytest.mark.covers("REQ-060")


def test_a_step_knows_its_place_and_its_parts():
    plan = plan_of("# P\n\n## Phase 1: Base\n\n### Task 1.1: Add it\n- [ ] One\n- [ ] Two\n")
    (step,) = plan.steps
    assert (step.line, step.label, step.group) == (5, "Task 1.1", "Phase 1: Base")
    assert step.parts == ("One", "Two")


@pytest.mark.parametrize(
    ("body", "done"),
    [
        ("- [x] a\n- [X] b", True),
        ("- [x] a\n- [ ] b", False),
        ("**Status**: ✅ Completed", True),
        ("**Status**: not done", False),
        ("Nothing ticked.", False),
    ],
)
def test_done(body, done):
    assert step_of(body).done is done


@pytest.mark.parametrize(
    ("body", "size"),
    [
        ("```python\n" + "x\n" * 19 + "```", "S"),
        ("```python\n" + "x\n" * 20 + "```", "M"),
        ("```python\n" + "x\n" * 100 + "```", "M"),
        ("```python\n" + "x\n" * 101 + "```", "L"),
        ("```bash\nls\n```", "unknown"),
        ("**Size:** large", "L"),
        ("A new module (~60 lines).", "M"),
    ],
)
def test_size(body, size):
    assert step_of(body).size == size


@pytest.mark.parametrize(
    ("body", "check"),
    [
        ("**Verification:** The page loads.", "The page loads."),
        ("Add it. Run `pytest tests/a.py`.", "Run `pytest tests/a.py`."),
        ("```sh\ngo test ./...\n```", "`go test ./...`"),
        ("Add it. Confirm that it is shown.", "Confirm that it is shown."),
        ("**Verification:** none needed", None),
        ("Add a checkbox.", None),
    ],
)
def test_check(body, check):
    assert step_of(body).check == check


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("The slowness comes from the join.", "cause"),
        ("The Stripe API retries failed charges.", "outside"),
        ("Call the Stripe API `charges.create`; it returns 402 on a decline.", "outside"),
        ("Assumes that ids are unique.", "stated"),
        ("If the Stripe API returns an error, stop.", None),
        ("Expected: PASS (assuming a clean tree).", None),
    ],
)
def test_assumption(body, kind):
    found = step_of(body).assumption
    assert (found and (found.kind, found.quote)) == (kind and (kind, body))


@pytest.mark.parametrize(
    ("title", "mechanical"),
    [
        ("Run the tests: ./scripts/test.sh", True),
        ("Run the linter and fix any findings", True),
        ("Rename `old_name` to `new_name`", True),
        ("Final verification", True),
        ("Commit and push", True),
        ("Test that the old export still works", True),
        ("Watch CI; iterate on failures", True),
        ("Gates: go test ./...", True),
        ("Validate changes", True),
        ("Execute `tool validate --strict`", True),
        ("`tool validate --strict` passes", True),
        ("Perform a manual smoke test", True),
        ("Test the handling of new files", True),
        ("Final cleanup and verification", True),
        ("Rebase on `main`", True),
        ("Test fixtures for the export", False),
        ("Run the survey and rewrite the parser", False),
        ("Validate the address on sign-up", False),
        ("Add a test", False),
    ],
)
def test_mechanical(title, mechanical):
    assert steps_plan(title).steps[0].mechanical is mechanical


def test_a_step_with_no_file_mentions_those_of_its_phase():
    plan = plan_of(
        "## Phase 1\n**Files to modify:** `a/b.py`\n- [ ] Add it\n## Phase 2\n- [ ] More\n"
    )
    assert [step.paths("mentions") for step in plan.steps] == [["a/b.py"], []]


def test_steps_write_to_the_file_that_their_parent_names():
    plan = plan_of("- [ ] 1.1 Create `a/b.py`\n  - [ ] 1.1.1 Add a\n  - [ ] 1.1.2 Edit `a/c.py`\n")
    assert [step.paths("changes") for step in plan.steps] == [["a/b.py"], ["a/c.py"]]
    assert not plan.steps[0].files[0].plainly


def test_a_step_of_tests_is_the_check_of_a_plan_that_has_no_other():
    assert steps_plan("Add it", "Add tests for it", "Document it").check == "Add tests for it"


def test_a_change_of_one_line_is_small():
    assert steps_plan("Change one line in `a.py`").steps[0].size == "S"


def test_a_file_that_is_written_is_likely_new():
    assert steps_plan("Write a migration `m/001.py`").steps[0].paths("creates") == ["m/001.py"]


def test_names_are_identifiers_only():
    text = "Call `load_user(id)` from OrderView with `--dry-run`, `true`, `a/b_c.py`, on GitHub."
    assert set(step_of(text).names) == {"load_user", "OrderView", "--dry-run"}


@pytest.mark.parametrize(
    ("says", "needs"),
    [
        ("Depends on step 1", (1,)),
        ("Dependencies: 1, 3", (1, 3)),
        ("Do it after steps 1-3", (1, 2, 3)),
        ("Builds on the previous step", (3,)),
        ("Retry after 2 seconds", ()),
        ("Does not depend on step 1", ()),
        ("Depends on step 9", ()),
    ],
)
def test_dependencies(says, needs):
    assert steps_plan("Add a", "Add b", "Add c", says).steps[3].depends_on == needs


def test_dependencies_go_by_the_plans_own_labels():
    plan = plan_of("- [ ] T010 Add a\n- [ ] T020 Add b\n- [ ] T030 Add c (depends on T020)\n")
    assert plan.steps[2].depends_on == (2,)
