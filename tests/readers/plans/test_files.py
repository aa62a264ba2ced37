import pytest

from support.plans import plan_of, step_of

pytestmark = pytest.mark.covers("REQ-062")


def meaning(text):
    (use,) = (file for file in step_of(text).files if file.path == "app/a.py")
    verb = "removes" if use.removes else use.intent
    return verb if use.plainly else f"{verb}?"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- Modify: `app/a.py:10-20`", "changes"),
        ("Update `app/b.py` and `./app/a.py`.", "changes"),
        ("Fix the parser in app/a.py.", "changes"),
        ("Edit `app\\a.py`", "changes"),
        ("Edit [a.py](app/a.py#L4)", "changes"),
        ("Remove `old` from `app/a.py`", "changes"),
        ("**Files to modify:**\n- `app/a.py`: the loop", "changes"),
        ("**File:** `app/a.py` (modify)", "changes"),
        ("Create `app/a.py`, then edit `app/a.py`", "creates"),
        ("**File:** `app/a.py` (new)", "creates"),
        ("Create a settings file (`app/a.py`) with the limits", "creates?"),
        ("**Files to create:**\n- `app/a.py`", "creates"),
        ("- Delete: `app/a.py`", "removes"),
        ("#### [NEW] `app/a.py`", "creates"),
        ("- `[MODIFY]` `app/a.py` — the loop", "changes"),
        ("#### [DELETE] app/a.py", "removes"),
        ("- [MODIFY] `app/b.py`, as in `app/a.py`", "mentions"),
        ("Move `app/a.py` to `app/b.py`", "removes"),
        ("Move `app/b.py` to `app/a.py`", "creates?"),
        ("In `app/a.py`, change the timeout.", "changes"),
        ("In `app/a.py`, add a timeout.", "changes?"),
        ("Split `app/a.py` into `app/b.py` and `app/c.py`", "changes"),
        ("Split `app/b.py` into `app/c.py` and `app/a.py`", "creates?"),
        ("Copy `app/b.py` to `app/a.py`", "creates?"),
        ("Add it, and also redesign `app/a.py`", "changes"),
        ("Add a test in `app/a.py`", "changes?"),
        ("For safety, then update the parser in `app/a.py`", "changes"),
        ("Password change service in `app/a.py`", "changes?"),
        ("Integration test for update flow in app/a.py", "changes?"),
        ("Test status_update handling in app/a.py", "changes?"),
        ("Contract test for DELETE /users/{id} in app/a.py", "mentions"),
        ("Create the model in `app/a.py`", "creates?"),
        ("**Files:** `app/a.py`", "changes?"),
        ("- Test: `app/a.py`", "changes?"),
        ("Update `app/a.py` if it exists", "changes?"),
        ("Update or create `app/a.py`", "creates?"),
        ("Modify `app/a.py` (or its equivalent)", "changes?"),
        ("Remove `app/a.py` references", "changes?"),
        ("Delete `app/a.py:helper`", "changes?"),
        ("更新 `app/a.py`", "changes?"),
        ("Do not modify `app/a.py`", "mentions"),
        ("Update the view as in `app/a.py`", "mentions"),
        ("Update the view (see `app/a.py`)", "mentions"),
        ("Update `Makefile`: `app/a.py` becomes `b`", "mentions"),
        ("Update the docs. `x` lives in `app/a.py`", "mentions"),
        ("Run the suite: `app/a.py`", "mentions"),
        ("**Patterns to follow:**\n- `app/a.py`", "mentions"),
        ("**Files:** `app/a.py` (no change)", "mentions"),
    ],
)
def test_what_a_step_does_to_a_file(text, expected):
    assert meaning(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "```\nModify: app/a.py\n```",
        "Edit `app/*.py` and app/**/b.py",
        "Edit `app/<name>.py`, `app/{a,b}.py`, `path/to/file.py` and `docs/YYYY-MM-DD-x.md`",
        "Edit https://example.org/a.py and `github.com/a/b`",
        "Update `/api/orders` for Node.js and/or `response.json`",
    ],
)
def test_what_is_no_file(text):
    assert step_of(text).files == ()


def test_underscores_in_a_path_are_no_bold():
    step = step_of("**Update app/__init__.py** and web/__tests__/a.test.ts")
    assert step.paths("changes") == ["app/__init__.py", "web/__tests__/a.test.ts"]


def test_a_title_is_no_caption():
    plan = plan_of("## Task 1: Thread the read context\n\nEdit `app/a.py`.\n")
    assert plan.steps[0].paths("changes") == ["app/a.py"]


def test_a_short_name_is_the_file_that_was_named_in_full():
    assert [file.path for file in step_of("Edit `app/a.py`. Then fix `a.py`.").files] == [
        "app/a.py"
    ]
