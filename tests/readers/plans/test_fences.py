import pytest

from support.plans import plan_of, titles

pytestmark = pytest.mark.covers("REQ-060")

TWO = ["Add the model", "Add the view"]
TASKS = "### Task 1: Add the model\n```python\nrows = []\n```\n### Task 2: Add the view\n"


@pytest.mark.parametrize("end", ["```\n", "```\n\nShall I begin?\n", ""])
def test_a_plan_quoted_whole_after_a_line_of_chat_is_read(end):
    plan = plan_of(f"Here is the plan:\n\n```markdown\n# Orders\n{TASKS}{end}")
    assert [(step.title, step.line) for step in plan.steps] == [(TWO[0], 5), (TWO[1], 9)]
    assert plan.steps[0].code == "rows = []\n"


def test_a_step_that_writes_a_plan_is_not_that_plan():
    plan = plan_of(f"1. Add a sample plan\n2. Add this to it:\n\n```markdown\n{TASKS}```\n")
    assert titles(plan) == ["Add a sample plan", "Add this to it"]


@pytest.mark.parametrize("before", ["", "```\n# a comment\n```\n\n"])
def test_a_stray_fence_hides_no_step(before):
    tasks = TASKS.replace("python", "")
    assert titles(plan_of(f"# Orders\n\n{before}So it stands.\n```\n\n{tasks}")) == TWO


def test_a_last_block_left_open_stays_code():
    plan = plan_of(f"{TASKS}```markdown\n### Task 9: Only an example\n")
    assert titles(plan) == TWO
