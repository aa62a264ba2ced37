import re

import pytest

from support.project import CASES, junit
from tallymark.core.record import anchor

GOOD = "# Good\n\nGoal: total faster.\n\n## Task 1: Tune\n\nModify `shop/cart.py`. Run `pytest`.\n"
BAD = GOOD.replace("Good", "Invented").replace("shop/cart.py", "shop/basket.py")


def panels(repo):
    """The text under each heading of the home page."""
    parts = re.split(r"^## (.+)\n", (repo.archive / "index.md").read_text("utf-8"), flags=re.M)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def bar(text):
    return {
        name: int(n)
        for name, n in re.findall(r'state="([\w-]+)">[\w ,]+</span> \*\*(\d+)\*\*', text)
    }


def reckon(repo, day, cases):
    repo.commit("Work", {"shop/day.py": f"day = {day}\n"})
    repo.write({"junit.xml": junit(cases)})
    repo.run("reckon", on=f"2026-05-{day:02}")


def test_each_bar_counts_what_its_headline_counts(project):
    project.run("reckon")
    bars = {title: bar(text) for title, text in panels(project).items() if bar(text)}
    (tests, of_tests), (promises, of_promises) = bars.items()
    assert f" of {sum(of_tests.values())} tests" in tests
    assert of_tests["broken"] == 1
    assert promises == "1 of 2 promises is proved."
    assert of_promises == {"unmeasured": 1, "verified-done": 1}


def test_the_first_jobs_lead_to_their_rows(project):
    record = project.run("reckon", "--json").json
    page = (project.archive / "reckonings" / f"{record['id']}.md").read_text("utf-8")
    anchors = re.findall(r"^- .*\.md\?at=([\w-]+)\)", panels(project)["What to do first"], re.M)
    assert len(anchors) == len(record["jobs"]) > 1
    assert all(f'id="{each}"' in page for each in anchors)


def test_what_moved_is_told_since_the_last_run_and_over_the_week(project):
    reckon(project, 1, CASES | {"test_discount": "pass", "test_a": "fail"})
    reckon(project, 3, CASES | {"test_a": "fail"})
    reckon(project, 9, CASES | {"test_a": "pass"})
    reckon(project, 10, CASES | {"test_a": "pass", "test_discount": "pass"})
    last, week = panels(project)["What moved"].split("Over the week, since [2026-05-03]")
    assert re.findall(r"\*\*(.+)\*\* ([\w ]+)", last) == [("1 test", "newly proved")]
    assert re.findall(r"\*\*(.+)\*\* ([\w ]+)", week) == [("2 tests", "newly proved")]
    assert anchor("row", "tests/test_cart.py::test_discount") in last


def test_plans_stand_by_need_and_not_by_name_and_a_deleted_one_not_at_all(project):
    plans = {f"docs/plans/z{n}.md": GOOD.replace("Good", f"Good {n}") for n in range(5)}
    project.commit("Plan", {"docs/plans/a.md": BAD, "docs/plans/cache.md": None, **plans})
    project.run("build")
    assert re.findall(r"^- .*?\[(.*?)\]", panels(project)["Plans that need attention"], re.M) == [
        "Invented"
    ]
    project.commit("Drop", {"docs/plans/a.md": None})
    project.run("build")
    assert "Invented" not in panels(project)["Plans that need attention"]


def test_specs_with_something_left_are_named(project):
    spec = "# Refunds\n\n## Requirements\n\n- **FR-001**: System MUST refund in a day\n"
    project.commit("Specify", {"specs/001-refunds/spec.md": spec})
    project.run("reckon")
    assert "0 of 1 proved" in panels(project)["Specs"]


@pytest.mark.parametrize("name", ["index.md", "trends/index.md", "badges/cases_adjudicated.svg"])
def test_stale_results_are_said_to_be(project, name):
    project.run("reckon", on="2026-05-10")
    assert "stale" not in (project.archive / name).read_text("utf-8").replace("a stale or", "")
    project.commit("Change the code", {"shop/cart.py": "def total(items): return 0\n"})
    project.run("reckon", on="2026-05-11")
    assert "stale" in (project.archive / name).read_text("utf-8").replace("a stale or", "")
    page = project.archive / name
    links = re.findall(r"\[See the reckoning\]\((.*?)\)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).is_file()] == []
