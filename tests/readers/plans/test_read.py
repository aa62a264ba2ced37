import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.plans import plan_of, steps_plan, titles
from tallymark.core.errors import InputError
from tallymark.core.text import read_text
from tallymark.evidence.issues import Issue
from tallymark.project.settings import Settings
from tallymark.readers.plans.read import read_plan, read_ticket, read_todos

SETTINGS = Settings()


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("# T\n\n**Goal:** Ship it.\n**Stack:** Go\n", "Ship it."),
        ("# T\n## Context\nIt is slow.\n## Overview\nMake it quick.\n", "Make it quick."),
        ("---\noverview: From above\n---\n# T\n", "From above"),
        ("# T\n\nPeople cannot export their orders.\n", "People cannot export their orders."),
        ("# T\n## Phase 1\n**Goal:** Only this phase.\n## Phase 2\n", None),
        ("# T\n### Task 1: A\n**Goal:** Only this task.\n", None),
        ("---\ndescription: Task list for export\n---\n# T\n", None),
        ("# T\n## Summary\n[Extract from the spec]\n", None),
        ("# T\n## Summary\n| What | Count |\n|--|--|\n| Tasks | 68 |\n", None),
        ("# T\n**Goal:** Export with:\n- dates,\n- sums.\n", "Export with: dates; sums"),
        ("# T\n## Why\nIt is slow. Two faults:\n1. Dates\n", "It is slow. Two faults: Dates"),
    ],
)
def test_the_goal(text, goal):
    assert plan_of(text).goal == goal


def test_front_matter_may_begin_with_a_blank_line_but_prose_between_rules_is_none():
    plan = plan_of('---\n\ndescription: "Export orders"\n---\n\n# Orders\n')
    assert (plan.title, plan.goal) == ("Orders", "Export orders")
    assert plan_of("---\n\nGoal: Ship it. #1 first\n\n---\n").goal == "Ship it. #1 first"


def test_the_success_signal():
    assert steps_plan("Add it").success is None
    assert steps_plan("Add it", more="## Done when\n- It exports\n").success == "It exports"
    assert steps_plan("Add it", "Run `pytest`").check == "Run `pytest`"


def test_tickets_are_not_the_plans_own_ids_nor_sample_data():
    more = "- GAP-1 a\n- GAP-2 b\n\nFR-001, UTF-8, `GET /orders/ORD-7`. Fixes #248.\n```\nZZ-9\n```"
    assert steps_plan("Add it for `ENG-12`", more=more).tickets == ("ENG-12", "GH-248")


def test_a_version_is_no_ticket():
    assert steps_plan("Load Wren-LM-0.6b and WREN-1.5B for ENG-12.").tickets == ("ENG-12",)


def test_private_text_is_scrubbed():
    assert "ada@" not in repr(steps_plan("Mail ada@example.org"))


@pytest.mark.covers("REQ-060")
def test_html():
    plan = plan_of(
        """
        <!doctype html><title>No</title><style>li { x: y }</style>
        <nav><ol><li>Add nothing</ol></nav>
        <h1>Orders</h1><p><b>Goal:</b> Export &amp; import.</p>
        <h2><span>2</span>Steps</h2>
        <ol>
          <li><p><input type="checkbox" checked> Edit <code>app/a.py</code></p>
            <ul><li>the loop</li></ul>
          <li><input type="checkbox"> Add the view<pre><code class="language-py">x = 1</code></pre>
        </ol>
        <h2>Risks</h2><ol><li>Drop in speed</li></ol>
        """,
        name="standard input",
    )
    assert (plan.title, plan.goal) == ("Orders", "Export & import.")
    assert [(step.title, step.line, step.done, step.size) for step in plan.steps] == [
        ("Edit `app/a.py`", 6, True, "unknown"),
        ("Add the view", 8, False, "S"),
    ]
    assert plan.steps[0].paths("changes") == ["app/a.py"]


@pytest.mark.covers("REQ-060")
@pytest.mark.parametrize(
    "text",
    [
        json.dumps([{"content": "One", "status": "completed"}, {"content": "Two"}]),
        json.dumps({"todos": [{"content": "One", "status": "DONE"}, "Two"]}, indent=1),
        "## Testing\n- [x] One\n## Notes\n- [ ] Two\n- a remark\n",
        "[x] One\n[ ] Two\n",
        "☒ One\n☐ Two\n",
        "\x1b[32m•\xa0[x] One\x1b[0m\n•\xa0[\xa0]\xa0Two\n",
        '```json\n[{"content": "One", "status": "completed"}, "Two"]\n```\n',
    ],
)
def test_todos(text):
    steps = read_todos(text, "standard input", SETTINGS).steps
    assert [(step.title, step.done) for step in steps] == [("One", True), ("Two", False)]


def test_the_text_keeps_its_list_markers():
    text = "# Plan\n\na) Add the cart cache\nb) Remove the old query\n"
    plan = read_plan(text, "plan.md", SETTINGS)
    assert (plan.text, titles(plan)) == (text, ["Add the cart cache", "Remove the old query"])


def test_todos_may_be_bare_lines():
    assert titles(read_todos("milk\neggs\n", "standard input", SETTINGS)) == ["milk", "eggs"]


@pytest.mark.parametrize("form", ["## {}", "**{}**", "{}:"])
def test_a_ticket_gives_its_intakes(form):
    body = (
        f"Reported twice.\n\n{form.format('Product Intake')}\nPeople can export orders.\n\n"
        f"1. Open the page\n\n{form.format('Technical Intake')}\n- Add the model\n- Add the view\n"
    )
    plan = read_ticket(Issue("ENG-7", "Export", body, "open"), SETTINGS)
    assert titles(plan) == ["Add the model", "Add the view"]
    assert (plan.title, plan.goal) == ("Export", "People can export orders.")
    assert plan.tickets == ("ENG-7",)


def test_a_ticket_with_no_intake_gives_its_description():
    body = "People cannot export orders.\n\n- [ ] Add the view\n"
    plan = read_ticket(Issue("GH-7", "Export", body, "open"), SETTINGS)
    assert (plan.goal, titles(plan)) == ("People cannot export orders.", ["Add the view"])


def test_the_steps_to_reproduce_a_bug_are_no_work():
    body = "## Steps to reproduce\n1. Open the page\n2. Add an order\n## Fix\n- Update `a.py`\n"
    assert titles(read_ticket(Issue("GH-7", "Bug", body, "open"), SETTINGS)) == ["Update `a.py`"]


@pytest.mark.covers("REQ-008", "REQ-010")
@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("p.md", b"", "the plan is empty"),
        ("p.md", b"\xef\xbb\xbf \r\n", "the plan is empty"),
        ("p.md", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("p.md", b"x" * 5_001, "limits.document_bytes"),
        ("p.md", b"- [ ] a\n" * 4, "4 steps is over the limit of 3"),
        ("p.md", b"- a\n" * 61, "limits.plan_steps"),
        ("p.md", b"---\ntodos:\n  - content: a: b\n---\n", "not valid YAML"),
        ("p.json", b"[1,", "not valid JSON"),
        ("p.json", b"[]", "the plan is empty"),
        ("p.json", b'{"a": 1}', "no list of to-dos"),
        ("p.json", b'[{"status": "done"}]', "to-do 1 has no `content`"),
    ],
)
def test_what_is_no_plan_is_refused_by_name(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    settings = Settings(limits={"document_bytes": 5_000, "plan_steps": 3})
    with pytest.raises(InputError) as refusal:
        read_plan(read_text(tmp_path / name, name, settings.limits.document_bytes), name, settings)
    assert str(refusal.value).startswith(name)
    assert cause in str(refusal.value)


def test_a_plan_at_the_limit_is_read():
    assert len(plan_of("- [ ] a\n" * 3, limits={"plan_steps": 3}).steps) == 3


PIECES = st.sampled_from(
    [
        *"#>|`*:\n\n\n",
        "## ",
        "- ",
        "[x] ",
        "1. ",
        "  ",
        "Task 1",
        "Phase 2",
        "Steps",
        "Edit ",
        "a/b.py",
    ]
)


@given(st.lists(PIECES | st.text(max_size=3), max_size=40))
def test_any_text_gives_steps_in_order_that_need_only_earlier_ones(pieces):
    steps = plan_of("Plan\n" + "".join(pieces)).steps
    assert [step.number for step in steps] == list(range(1, len(steps) + 1))
    assert [step.line for step in steps] == sorted(step.line for step in steps)
    assert all(needed < step.number for step in steps for needed in step.depends_on)


def test_what_a_document_says_of_itself_is_no_goal():
    assert plan_of("# Export\n\nThis document tracks the tasks.\n\n- [ ] Add it").goal is None


def test_a_plan_of_user_stories_has_their_goals():
    text = """
        # Tasks
        ## Phase 1: Setup
        **Goal**: A branch exists.
        ## Phase 2: User Story 1 - Export
        **Goal**: People export orders.
        - [ ] T001 Add the export
        ## Phase 3: User Story 2 - Import
        **Goal**: People import them.
        - [ ] T002 Add the import
    """
    assert plan_of(text).goal == "People export orders; People import them"


def test_criteria_are_no_todos():
    text = "- Add the view\n\n## Success criteria\n\n- It loads\n"
    assert titles(read_todos(text, "todo.md", Settings())) == ["Add the view"]
