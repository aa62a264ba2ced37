import pytest

from support.plans import plan_of, titles

pytestmark = pytest.mark.covers("REQ-060")

PLAN = """\
# Export

<objective>
Let people download their orders.
</objective>

<context>
@shop/old.py
</context>

<tasks>

<task type="auto">
  <name>Task 1: Add the model</name>
  <files>shop/models.py, shop/admin.py</files>
  <read_first>
    - shop/base.py
  </read_first>
  <action>
    Create `shop/export.py`.

    1. Add a name
    2. Add a price

    ```xml
    <task><name>Only an example</name></task>
    ```
  </action>
  <verify>
    <automated>pytest tests/test_models.py</automated>
  </verify>
  <done>Orders are stored</done>
</task>

<task type="auto">
  <name>Add the view</name>
  <files>
    <file>shop/views.py</file>
  </files>
  <action>Update `shop/urls.py` to route to it.</action>
  <verify>pytest tests/test_views.py passes</verify>
</task>

</tasks>

<success_criteria>
- The file opens in a spreadsheet
</success_criteria>
"""


def test_each_task_is_a_step_on_its_own_line():
    plan = plan_of(PLAN)
    assert titles(plan) == ["Add the model", "Add the view"]
    assert all("<name>" in PLAN.split("\n")[step.line - 1] for step in plan.steps)


def test_the_tags_give_the_goal_the_files_and_the_checks():
    plan = plan_of(PLAN)
    model, view = plan.steps
    assert plan.goal == "Let people download their orders."
    assert plan.acceptance == ("The file opens in a spreadsheet",)
    assert model.paths("creates") == ["shop/export.py"]
    assert model.paths("changes") == ["shop/models.py", "shop/admin.py"]
    assert [file.path for file in view.files if file.plainly and file.intent == "changes"] == [
        "shop/urls.py"
    ]
    assert model.check == "pytest tests/test_models.py"


def test_tasks_shown_in_a_fence_are_no_steps():
    shown = "```xml\n<task>\n<name>Sample</name>\n</task>\n```\n"
    assert titles(plan_of(f"## Steps\n1. Add the parser\n2. Add a test\n\n{shown}")) == [
        "Add the parser",
        "Add a test",
    ]
