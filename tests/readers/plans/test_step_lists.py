import pytest

from support.plans import plan_of, titles
from tallymark.readers.plans.detect import step_lists

pytestmark = pytest.mark.covers("REQ-060")

TWO = ["Add the model", "Add the view"]
SHAPES = {
    "task headings hold their checkboxes": """
        # Orders
        ### Task 1: Add the model
        - [ ] **Step 1: Write the test**
        - [ ] **Step 2: Commit**
        ### Task 2: Add the view
        - [ ] **Step 1: Write the test**
    """,
    "units as list items with fields after them": """
        ## Implementation Units
        - U1. **Add the model**

        **Goal:** Store orders.

        **Approach:**
        1. Subclass the base
        2. Register it

        - U2. **Add the view**

        **Goal:** Show them.
    """,
    "bold lines as headings": """
        **Step 1: Add the model**

        In the usual place.

        **Step 2: Add the view**
    """,
    "numbered boxes under phases": """
        ## Phase 1: Setup
        - [ ] T001 [P] [US1] Add the model
          - [ ] with a name
        ## Phase 2: Views
        - [ ] T002 Add the view
        ## Checklist for review
        - [ ] CHK001 It is clear
    """,
    "a parent box only groups": """
        - [ ] 1. Orders
        - [ ] 1.1 Add the model
        - [ ]* 1.2 Add the view
    """,
    "boxes in backticks, and one under way": """
        - `[x]` Add the model
        - `[>]` Add the view
    """,
    "an empty list in code is no box": """
        ## Steps
        1. Add the model
           - `[]` is its default
        2. Add the view
    """,
    "numbered boxes under a heading named as criteria are": """
        ## 1. Acceptance helpers
        - [ ] 1.1 Add the model
        ## 2. Pages
        - [ ] 2.1 Add the view
    """,
    "one task of the series under a heading of criteria": """
        ## Phase 1: Setup
        - [ ] T001 Add the model
        ### Acceptance
        - [ ] T002 Add the view
        ## Definition of done
        - [ ] T001 is merged
    """,
    "numbers that carry on under a heading of tests": """
        # Orders
        ## Changes
        ### Code
        1. Add the model
        ### Tests
        2. Add the view
    """,
    "one ticked item in a numbered list": """
        ## Steps
        1. [x] Add the model
        2. Add the view
    """,
    "a milestone's own gate": """
        # Orders
        ## Implementation plan
        ### M-2.1 Add the model
        ### M-2.2 Add the view
        ### M-2 verification gate
    """,
    "numbered decisions are no steps": """
        # Orders
        ## Design decisions
        ### 1. Use one table
        ### 2. Keep it simple
        ### 3. Add no cache
        ## Changes
        ### 1. Add the model
        ### 2. Add the view
    """,
    "numbered sections are no steps": """
        # Orders
        ## 1. Overview
        Text.
        ## 2. Steps
        1. Add the model
        2. Add the view
        ## 3. Risks
        1. Drop in speed
    """,
    "acceptance boxes and the progress log are no steps": """
        # Orders
        ## Progress
        - [x] (2026-01-02) Wrote this plan
        ## Concrete steps
        1. Add the model
        2. Add the view
        ## Acceptance criteria
        - [ ] Orders are shown
    """,
    "the fuller of two candidate lists": """
        # Orders
        ## Implementation plan
        1. Add the model
           - with a name, a price and a date
        2. Add the view
        ## Next steps
        1. Review this
        2. Merge
    """,
    "a phase with only bullets is a step": """
        ## Phase 1: Add the model
        - name
        **Success criteria:**
        ## Phase 2: Add the view
        ### Success criteria
        - [ ] It renders
    """,
    "any word with a number": """
        # Orders
        ## Component 1: Add the model
        ## Component 2: Add the view
        ## Option 1: Add nothing
    """,
    "lettered headings within a numbered one are its parts": """
        ## Changes
        ### 1. Add the model
        #### A. Its name
        #### B. Its price
        ### 2. Add the view
    """,
    "phases told twice, as a design and as work": """
        ## Approach
        ### Phase 1: The model, with a long account of what it is for and how it came about
        ### Phase 2: The view, with a long account of what it is for and how it came about
        ## Implementation phases
        ### Phase 1
        1. Add the model
        ### Phase 2
        1. Add the view
    """,
    "a table": """
        ## Work items
        | # | Task | Owner |
        |---|---|---|
        | 1 | Add the model | A |
        | 2 | Add the view | B |
    """,
    "a table under any heading": """
        ## Sources
        A long account of where the orders come from, and of what each source is like.
        ## Delivery
        | # | PR |
        |---|---|
        | 1 | Add the model |
        | 2 | Add the view |
    """,
    "numbered things in phases are details": """
        ## Milestone 1: Add the model
        Create two tables:
        1. Orders
        2. Lines
        ## Milestone 2: Add the view
    """,
    "paragraphs of work": """
        # Orders
        ## Plan of work
        Add the model. It has a name.

        Add the view.
        ## Context
        Add nothing here.
    """,
    "front matter": """
        ---
        todos:
          - content: Add the model
          - content: Add a cache
            status: cancelled
          - content: Add the view
        ---
        ## Steps
        1. Something else
    """,
    "tasks in front matter": "---\ntasks:\n- title: Add the model\n- title: Add the view\n---\n",
    "bold changes within a numbered heading are its parts": """
        ## Changes
        ### 1. Add the model
        - [ ] **Change 1a**: a name
        - [ ] **Change 1b**: a price
        ### 2. Add the view
    """,
    "a letter after the number": """
        ## Phase 5: Add the model
        ## Phase 5A: Add the view
    """,
    "a letter within the number": """
        ### Task 2.1: Add the model
        ### Task 2B.1: Add the view
    """,
    "numbers in words": "## Step one: Add the model\n## Step two: Add the view\n",
    "numbers as key caps": "## Changes\n### 1️⃣ Add the model\n### 2️⃣ Add the view\n",
    "numbered bold lines": """
        ## Changes
        **1. Add the model**

        - with a name

        **2. Add the view**
    """,
    "boxes and ticks as symbols": "## Orders\n- ✅ Add the model\n- 🔲 Add the view\n",
    "a heading about a phase is no phase": """
        ## Phase 1: Add the model
        ## Phase 1 exit criteria
        - [ ] Orders are stored, each with its name, its price and its date
        ## Phase 2: Add the view
    """,
    "a bare list": "- Add the model\n- Add the view\n",
    "bare sentences": "Add the model.\n\nAdd the view.\n",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_steps_are_found(shape):
    assert titles(plan_of(SHAPES[shape])) == TWO


@pytest.mark.parametrize("inner", ["```bash\nls\n```", "Run:\n```\nls\n```"])
def test_a_fence_within_a_fence_neither_shows_nor_swallows_a_task(inner):
    fenced = f"```markdown\n{inner}\n\n### Task 9: Only an example\n```\n"
    plan = plan_of(f"### Task 1: Add the model\n{fenced}\n### Task 2: Add the view\n")
    assert titles(plan) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "# 订单\n## 背景\n1. 很慢\n## 步骤一\uff1a模型\n## 步骤二\uff1a视图\n",
        "# Pedidos\n## Riesgos\n1. Uno\n2. Dos\n3. Tres\n## Pasos\n1. Modelo\n2. Vista\n",
        "# Заказы\n### Задача 1. Модель\n### Задача 2. Вид\n",
        "# 計画\n## タスク一覧\n- [ ] モデル\n- [ ] ビュー\n",
        "# Tilaukset\n\n1. Lisää malli\n2. Lisää näkymä\n",
    ],
)
def test_other_languages(text):
    assert len(plan_of(text).steps) == 2


def test_a_decision_record_is_one_step():
    plan = plan_of("# ADR 3\n## Context\nSlow.\n## Decision\nRemove the cache. Now:\n1. A\n2. B\n")
    assert titles(plan) == ["Remove the cache"]


def test_a_note_on_one_task_is_one_step():
    plan = plan_of("# Task 4: Fix it\n## Goal\nMend the export.\n## Files\n- Modify: `a/b.py`\n")
    assert [step.paths("changes") for step in plan.steps] == [["a/b.py"]]
    assert plan.goal == "Mend the export."


def test_a_wish_has_no_steps():
    assert plan_of("# Speed\n\nThe app should feel much faster.\n").steps == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            "## Changes\n1. Add the view\n2. Add the link\n"
            "## Rollback\n### Steps\n1. Remove the link from each page\n2. Remove the view again",
            ["Add the view", "Add the link"],
            id="work under a section that is left out",
        ),
        pytest.param(
            "## Phase 1: Model\n### Touch points\n- [ ] The admin\n### Changes\nAdd it.\n"
            "## Phase 2: View\n### Touch points\n- [ ] The menu\n### Changes\nShow it.",
            ["Model", "View"],
            id="boxes beside a phase's work",
        ),
        pytest.param(
            "## Step 1: Look at how it stands today\n## Tasks\n1. Add the view\n2. Add the link",
            ["Add the view", "Add the link"],
            id="a stray first step",
        ),
        pytest.param(
            "## Phase 1: Model\n### 1. Idea\n### 2. Sample\n"
            "## Phase 2: View\n### 1. Idea\n### 2. Sample",
            ["Model", "View"],
            id="the same headings in each phase",
        ),
        pytest.param(
            "1. Add the view\n2. Add the link\n## Notes\nNone.\n## To do\n- Ask about the colours",
            ["Add the view", "Add the link"],
            id="orders straight under the title",
        ),
        pytest.param(
            "## Scope\n- Add the view\n- Add the link\n## Files to change\n- `a/b.py`\n- `a/c.py`",
            ["Add the view", "Add the link"],
            id="a scope beside bare paths",
        ),
        pytest.param(
            "## Design\nUse a table.\n## Layout\nKeep the grid.\n## Colours\nBlue.",
            [],
            id="the sections of a design",
        ),
        pytest.param(
            "## 1 Background\n- [ ] It is slow\n## 2 Design\n1. Add an index\n2. Add a cache",
            ["Add an index", "Add a cache"],
            id="a design that gives orders",
        ),
        pytest.param(
            "## Servidor\n### 1. Crear el modelo\n### 2. Añadir la vista\n## Riesgos\nNinguno.",
            ["Crear el modelo", "Añadir la vista"],
            id="orders in Spanish",
        ),
        pytest.param(
            "## 一、后端\n- [ ] 新增模型\n- [ ] 新增视图\n## 二、验证\n- [ ] 页面可以打开",
            ["新增模型", "新增视图"],
            id="sections numbered in Chinese",
        ),
    ],
)
def test_candidate_lists(text, expected):
    assert titles(plan_of(f"# Export\n\n{text}")) == expected


def test_a_list_may_start_at_any_number_straight_after_text():
    text = (
        "## Phase 1: Model\n**Tasks:**\n0. Add the table\n1. Add the model\n"
        "## Phase 2: View\n**Tasks:**\n2. Add the view\n3. Add the link\n"
    )
    assert titles(plan_of(text)) == ["Add the table", *TWO, "Add the link"]


def test_bullets_between_numbers_need_no_indent():
    text = "## Steps\n1. Add the model\n- Edit `a/b.py`\n2. Add the view\n- Edit `a/c.py`\n"
    plan = plan_of(text)
    assert titles(plan) == TWO
    assert [step.paths("changes") for step in plan.steps] == [["a/b.py"], ["a/c.py"]]


def test_bullets_after_a_whole_list_are_no_part_of_it():
    plan = plan_of("## Steps\n1. Add the model\n2. Add the view\n\n- Edit `a/c.py` some day\n")
    assert [step.files for step in plan.steps] == [(), ()]


def test_a_heading_for_each_file_is_a_step_whatever_the_file_is_called():
    text = (
        "# Export\n## Proposed changes\n### Server\n#### [NEW] `shop/export.py`\nWrite the rows.\n"
        "#### [MODIFY] `requirements.txt`\nAdd the library.\n"
        "### Pages\n#### [MODIFY] `docs/notes.md`\nAdd a line on it.\n"
    )
    assert titles(plan_of(text)) == ["`shop/export.py`", "`requirements.txt`", "`docs/notes.md`"]


def test_numbered_tasks_may_be_about_criteria():
    notes = "  - It is kept beside the task, and shown when that is begun.\n" * 8
    boxes = f"- [ ] 7. Criteria\n- [ ] 7.1 Add the model\n{notes}- [ ] 7.2 Add the view\n{notes}"
    assert titles(plan_of(f"## Support acceptance criteria\n{boxes}")) == TWO


def test_the_heading_of_a_checkpoint_among_tasks_is_no_step():
    phases = (
        f"## Phase {n}: Part {n}\n- [ ] **Task {n}** — Page {n}, with its form and `app/p{n}.py`\n"
        f"### Checkpoint {mark}\n- [ ] Page {n} opens\n"
        for n, mark in enumerate("ABCD", 1)
    )
    labels = [step.label for step in plan_of("# Todo\n" + "".join(phases)).steps]
    assert [label for label in labels if label] == ["Task 1", "Task 2", "Task 3", "Task 4"]


def test_a_task_that_a_summary_heads_again_is_one_step():
    tasks = "### Task 1: Add the model\nWith a name.\n### Task 2: Add the view\nWith a link.\n"
    summary = "## Summary\n### Task 1: Add the model ✅\n### Task 2: Add the view (done)\n"
    assert [step.line for step in plan_of(tasks + summary).steps] == [1, 3]


def test_a_word_that_begins_as_a_label_does_is_kept_whole():
    plan = plan_of("- [ ] PROBE-7 gets a fixture\n- [ ] E2E test of the cart\n")
    assert titles(plan) == ["PROBE-7 gets a fixture", "E2E test of the cart"]


def test_a_plain_line_on_a_phase_does_not_end_a_task():
    text = (
        "**Task 1: Add the model**\n\nPhase 2: later on.\n\nUpdate `a/b.py` too.\n\n"
        "**Task 2: Add the view**\n"
    )
    assert [step.paths("changes") for step in plan_of(text).steps] == [["a/b.py"], []]


def test_a_close_call_names_the_other_list():
    first = "### Screen 1: Add the model\n### Screen 2: Add the view\n"
    second = "### Module 1: Add the table\n### Module 2: Add the link\n"
    plan = plan_of(f"# Export\n## Work\n{first}## Work\n{second}")
    assert titles(plan) == TWO
    assert "could also be read as 2 steps from line 6" in plan.doubt
    assert plan_of(f"# Export\n## Work\n{first}").doubt is None


@pytest.mark.parametrize(("lead", "is_named"), [(1.5, True), (2.5, False)])
def test_finding_no_steps_names_a_list_that_came_near(monkeypatch, lead, is_named):
    monkeypatch.setattr(step_lists, "_points", lambda: {"no list": 1 + lead, "numbered": 1})
    problem = "The totals are summed again on each request. " * 20
    plan = plan_of(f"# Totals\n## Problem\n{problem}\n## Outline\n1. A spike\n2. The cache\n")
    assert plan.steps == ()
    assert ("could also be read as 2 steps from line 5" in (plan.doubt or "")) is is_named


def test_the_list_of_one_phase_does_not_stand_for_the_plan():
    phases = [
        f"## Phase {number}: Part {number}\nA long account of what this part is for, and why.\n"
        for number in (7, 8, 9, 10)
    ]
    phases[1] += "### Steps\n1. Add `a/b.py`\n2. Add `a/c.py`\n3. Add `a/d.py`\n"
    found = titles(plan_of("# Export\n" + "".join(phases)))
    assert (found[0], found[-1]) == ("Part 7", "Part 10")


def test_boxes_under_a_heading_such_as_defaults_are_still_work():
    text = "# To do\n## Mail defaults\n- [ ] Add the model\n## Pages\n- [ ] Add the view\n"
    assert titles(plan_of(text)) == TWO


def test_bold_labels_on_lines_that_touch_are_each_a_step():
    assert titles(plan_of("## Work\n**Task 1. Add the model**\n**Task 2. Add the view**\n")) == TWO


def test_numbered_boxes_under_a_heading_such_as_sources_are_still_work():
    text = (
        "# Build\n## Engine\n- [ ] E1. Add the model of an order\n"
        "## Sources\n- [ ] S1. Add the reader of the feed\n"
        "## Plugin\n- [ ] P1. Add the command that shows it\n- [ ] P2. Add the page of help\n"
    )
    assert [step.label for step in plan_of(text).steps] == ["E1", "S1", "P1", "P2"]


def test_bold_numbers_in_an_approach_do_not_hide_the_checklist():
    reasons = "The index is dropped and made again, since a deleted row still holds its label. " * 3
    approach = f"## Approach\n\n**1. Labels**\n\n{reasons}\n\n**2. Deletes**\n\n{reasons}\n"
    work = ["Add the index", "Update `db/schema.sql`", "Add a test of deletes"]
    boxes = "".join(f"- [ ] {step}\n" for step in work)
    assert titles(plan_of(f"# Harden the schema\n\n{approach}\n## Steps\n\n{boxes}")) == work


def test_future_work_is_the_plan_where_there_is_no_other():
    later = "## Future work\n\n1. Add the model\n2. Add the view\n"
    assert titles(plan_of(f"# TODO\n\n{later}")) == ["Add the model", "Add the view"]
    assert titles(plan_of(f"# TODO\n\n## Steps\n\n1. Add a test\n\n{later}")) == ["Add a test"]


def test_an_unnumbered_box_among_numbered_tasks_holds_its_parts_as_they_do():
    parts = "  - [ ] Write the test\n  - [ ] Make it pass\n"
    tasks = ("Task 1: Add the model", "Task 2: Add the view", "Harden both")
    plan = plan_of("# Export\n\n" + "".join(f"- [ ] {task}\n{parts}" for task in tasks))
    assert titles(plan) == ["Add the model", "Add the view", "Harden both"]


@pytest.mark.parametrize("second", ["Update the view", "添加视图"])
def test_a_number_may_have_no_space_after_it(second):
    plan = plan_of(
        f"# Export\n## Changes\n### 1.1 Add the model\n### 1.2{second}\n### 1.3 Add a test\n"
    )
    assert [(step.label, step.title) for step in plan.steps][1] == ("1.2", second)
