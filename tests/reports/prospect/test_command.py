import json

import pytest

from support.prospects import ADRIFT, SOUND, STALE, UNTESTED, WISH, plan_of, record_of, set_up
from support.repo import Repo

PLAN = plan_of(SOUND, ADRIFT)


@pytest.mark.parametrize(
    ("arguments", "scope", "source"),
    [
        (["a.md"], "file", "a.md"),
        (["FILE", "a.md"], "file", "a.md"),
        (["--plan", "a.md"], "file", "a.md"),
        ([], "plan", "standard input"),
        (["plan", "-"], "plan", "standard input"),
        (["Session"], "session", "standard input"),
        (["--session"], "session", "standard input"),
        (["linear", "eng-7"], "linear", "ENG-7"),
        (["--linear", "ENG-7"], "linear", "ENG-7"),
        (["github", "12"], "github", "GH-12"),
        (["--jira", "OPS-3"], "jira", "OPS-3"),
    ],
)
def test_each_way_to_name_a_plan(shop, arguments, scope, source):
    shop.write({"a.md": PLAN})
    record = record_of(shop.run("prospect", *arguments, "--json", "--no-save", stdin=PLAN))
    assert (record.scope, record.source.name, len(record.steps)) == (scope, source, 2)


@pytest.mark.parametrize("arguments", [["todos"], ["--todos"], ["--todos", "todos.json"]])
def test_todos(shop, arguments):
    todos = json.dumps(
        [{"content": SOUND, "status": "completed"}, {"content": WISH, "status": "pending"}]
    )
    shop.write({"todos.json": todos})
    record = record_of(shop.run("prospect", *arguments, "--json", stdin=todos))
    assert (record.scope, [step.done for step in record.steps]) == ("todos", [True, False])


@pytest.mark.parametrize(("files", "warned"), [(3, False), (4, True)])
def test_a_branch_is_judged_from_where_it_began(shop, files, warned):
    base = shop.git("rev-parse", "HEAD")
    shop.git("switch", "-qc", "tax")
    shop.commit("Add tax", {f"src/shop/tax{n}.py": "x = 1\n" * 20 for n in range(files)})
    outcome = shop.run("prospect", "--branch", "tax", "--json")
    record = record_of(outcome)
    assert (record.commit, record.steps[0].action) == (base, "PROCEED")
    assert ("already written" in outcome.err) == warned


@pytest.mark.covers("REQ-008")
@pytest.mark.parametrize(
    ("arguments", "code", "told"),
    [
        ([], 64, "no open plan"),
        (["file"], 64, "needs a file"),
        (["linear"], 64, "needs a ticket"),
        (["--todos", "--session"], 64, "one scope"),
        (["a.md", "b.md"], 64, "one scope"),
        (["a.md", "--fail-on", "maybe"], 64, "--fail-on"),
        (["a.md", "--dry-run"], 64, "--post"),
        (["b.md"], 65, "b.md"),
        (["a.md", "--at", "nowhere"], 65, "no commit `nowhere`"),
        (["linear", "ENG-7"], 69, "pipe the ticket's text"),
    ],
)
def test_wrong_calls(shop, arguments, code, told):
    shop.write({"a.md": PLAN})
    outcome = shop.run("prospect", *arguments)
    assert (outcome.code, told in outcome.err) == (code, True), outcome.err


def test_the_one_open_plan_is_found_and_several_are_listed(shop):
    shop.write({"docs/plans/a.md": PLAN, "docs/plans/completed/c.md": PLAN})
    assert record_of(shop.run("prospect", "--json")).source.path == "docs/plans/a.md"
    shop.write({"docs/plans/b.md": PLAN})
    outcome = shop.run("prospect")
    assert (outcome.code, "docs/plans/a.md and docs/plans/b.md" in outcome.err) == (64, True)


def test_with_no_open_plan_a_folder_that_was_not_read_is_named(shop):
    shop.write({"prompts/plans/a.md": PLAN})
    assert "`plans` does not name prompts/plans" in shop.run("prospect").err


@pytest.mark.parametrize(
    ("level", "code"), [("proceed", 10), ("PROCEED-WITH-CHANGES", 10), ("hold", 0), ("KILL", 0)]
)
def test_fail_on(shop, level, code):
    assert shop.run("prospect", "--no-save", "--fail-on", level, stdin=PLAN).code == code


@pytest.mark.parametrize(
    ("steps", "offer"),
    [
        ([SOUND], ""),
        ([f"Create `src/{name}.py`." for name in "abc"], ""),
        ([f"Create `src/{name}.py`." for name in "abcd"], "touches 4 files"),
        ([SOUND, "Update `../billing/src/tax.py`."], "reaches into another repository"),
        (["Rewrite `src/shop/cart.py` to make it faster."], "rewrites working code"),
        (["Rewrite `src/shop/cart.py`."], "rewrites working code"),
        (["Rewrite `src/shop/cart.py`, which takes 900 ms."], ""),
        (["Rewrite `README.md`."], ""),
    ],
)
def test_suggest_prints_a_line_or_nothing_and_stores_nothing(shop, steps, offer):
    outcome = shop.run("prospect", "--suggest", stdin=plan_of(*steps, checked=False))
    assert (outcome.code, outcome.out.count("\n"), offer in outcome.out) == (0, bool(offer), True)
    assert not (shop.path / ".tallymark").exists()


@pytest.mark.covers("REQ-003")
def test_a_second_run_stores_nothing_though_the_first_is_now_related(shop):
    set_up(shop, knowledge="notes", archive="reports")
    shop.write({"notes/index.md": "", "plan.md": plan_of(SOUND, STALE, ADRIFT, goal="Do ENG-7.")})
    first, second = (record_of(shop.run("prospect", "plan.md", "--json")) for _ in range(2))
    assert first.id == second.id
    assert first.id.startswith(f"{first.date}-file-do-eng-7-")
    other = record_of(shop.run("prospect", "--json", stdin=plan_of(SOUND, goal="Redo ENG-7.")))
    assert other.related == [first.id, f"logs/prospect/{first.id}.md"]


def test_it_works_outside_a_repository_and_before_the_first_commit(repo, tmp_path):
    for place in (repo, Repo(tmp_path / "plain")):
        place.write({"src/shop/report.py": "def monthly_report(): ...\n"})
        record = record_of(place.run("prospect", "--json", stdin=plan_of(UNTESTED)))
        assert (record.verdict, record.gaps) == ("PROCEED", [])
        assert "is defined" in record.steps[0].evidence[0].text
