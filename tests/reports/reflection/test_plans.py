import pytest

from support.reflecting import CURRENT, findings, reflect, reflect_with_page

pytestmark = pytest.mark.covers("REQ-024")

LEGACY = "compound-engineering/plans"


def write(repo, *names):
    repo.write(dict.fromkeys(names, ""))


def test_records_are_counted_in_recognised_layouts_only(repo):
    write(
        repo,
        *(f"{CURRENT}/a/{name}" for name in ("plan.md", "plan.html", "execution.md", "outcome.md")),
        *(f"{CURRENT}/b/{name}" for name in ("plan.html", "executor.md", "board-events.js")),
        *(f"app/{LEGACY}/a/{name}" for name in ("plan.md", "implementation-notes.md")),
        *(f"ideas/c/{name}" for name in ("plan.md", "execution.md", "outcome.md")),
        f"{CURRENT}/.template/plan.md",
    )
    record, page = reflect_with_page(repo)
    names = ("plans", "plans_recognised", "plans_with_execution", "plans_with_outcome", "boards")
    assert [record["counts"][name] for name in names] == [4, 3, 3, 1, 1]
    plans = record["plans"]
    assert {plan["location"]: plan["layout"] for plan in plans["plans"]} == {
        CURRENT: "current",
        f"app/{LEGACY}": "legacy",
        "ideas": "unrecognised",
    }
    assert plans["repeated_slugs"] == {"a": [f"app/{LEGACY}", CURRENT]}
    assert plans["records_elsewhere"] == ["ideas/c/execution.md", "ideas/c/outcome.md"]
    assert "<code>executor.md</code> (1)" in page
    assert "is a board with no events" in page


def test_no_outcomes_is_not_said_alone_while_some_lie_elsewhere(repo):
    write(repo, *(f"{CURRENT}/p{number}/plan.md" for number in range(5)), "notes/outcome.md")
    assert findings(reflect(repo), "plans")[0].endswith("though 1 such file lies elsewhere.")


def test_discovery_says_that_it_guesses_and_names_other_conventions(repo):
    write(repo, "docs/plans/a.md", "docs/plans/b.md", "specs/001-login/spec.md", "rfcs/logo.png")
    record, page = reflect_with_page(repo)
    assert record["plans"]["conventions"] == {"docs/plans": 2, "specs": 1}
    assert "docs/plans and specs went uncounted" in page
    assert "No plans, by a guess" in page
    assert "PLAN_DIR" in page


def test_given_folders_are_the_whole_truth(repo, tmp_path):
    write(repo, "elsewhere/plan.md", "docs/plans/one.md", f"../outside/{LEGACY}/two/plan.md")
    record, page = reflect_with_page(repo, "docs/plans", tmp_path / "outside")
    assert [(plan["slug"], plan["layout"]) for plan in record["plans"]["plans"]] == [
        ("two", "legacy"),
        ("one", "unrecognised"),
    ]
    assert "guess" not in page
    assert str(tmp_path) not in page


def test_a_given_folder_that_is_missing_is_an_error(repo):
    done = repo.run("reflect", "no/such")
    assert done.code == 65
    assert "no/such: there is no such folder" in done.err
