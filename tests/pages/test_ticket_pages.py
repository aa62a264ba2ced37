import re

import pytest

from support.project import CASES, PLAN, junit

pytestmark = pytest.mark.covers("REQ-080")

EXPORT = "test_export [ENG-12]"
PASSES = {f"test_{number}": "pass" for number in range(6)}


def page_of(project, ticket="ENG-12"):
    return (project.archive / "tickets" / f"{ticket}.md").read_text("utf-8")


def reckon(project, day, outcome):
    cases = {name: each for name, each in (CASES | PASSES | {EXPORT: outcome}).items() if each}
    project.commit("Work", {"shop/day.py": f"day = {day}\n"})
    project.write({"junit.xml": junit(cases)})
    project.run("reckon", on=f"2026-05-{day}")
    return page_of(project)


def states(text):
    return re.findall(r'data-state="([\w -]+)"', text)


def now(page):
    return [each for each in states(page.partition("## What changed")[0]) if each != "local only"]


def changes(page):
    lines = page.partition("## What changed")[2].partition("On other branches")[0].splitlines()
    return [(line[-4:-2], *states(line)) for line in lines if states(line)]


def test_only_changes_are_listed_newest_first(project):
    for day, outcome in enumerate(["fail", "fail", "pass", "pass", "pass", "pass"], 10):
        page = reckon(project, day, outcome)
    assert now(page) == ["verified-done"]
    assert changes(page) == [("12", "broken", "verified-done"), ("10", "broken")]


def test_a_test_that_went_away_is_said_to_and_its_pass_is_not_the_present(project):
    reckon(project, 10, "pass")
    reckon(project, 11, None)
    page = reckon(project, 12, None)
    assert "does not name this ticket" in page
    assert now(page) == []
    assert changes(page) == [("11", "verified-done", "went away"), ("10", "verified-done")]


def test_a_run_of_one_test_takes_no_other_away(project):
    reckon(project, 10, "pass")
    project.write({"junit.xml": junit({"test_discount": "fail"})})
    project.run("reckon", on="2026-05-11")
    assert "begin alert" in page_of(project)
    assert "went away" not in reckon(project, 12, "pass")


def test_a_renamed_plan_has_one_verdict_and_a_deleted_one_none(project):
    project.write({"junit.xml": None})
    project.run("build", on="2026-05-10")
    project.commit("Rename", {"docs/plans/cache.md": None, "docs/plans/cart-cache.md": PLAN})
    project.run("build", on="2026-05-11")
    assert page_of(project).partition("## What changed")[0].count("<small>plan<") == 1

    project.commit("Drop", {"docs/plans/cart-cache.md": None})
    project.run("build", on="2026-05-12")
    assert now(page_of(project)) == []
    assert "was deleted" in page_of(project)


def test_another_branchs_run_is_under_its_name_and_keeps_its_tickets_address(project):
    reckon(project, 10, "pass")
    project.git("switch", "-qc", "spike")
    project.commit("Spike")
    project.write(
        {"junit.xml": junit(CASES | PASSES | {EXPORT: "fail", "test_new [ENG-13]": "fail"})}
    )
    project.run("reckon", on="2026-05-11")
    project.git("switch", "-q", "main")
    page = reckon(project, 12, "pass")

    ours, _, others = page.partition("On other branches")
    assert "broken" not in states(ours)
    assert (states(others), "spike" in others) == (["broken"], True)
    assert "spike" in page_of(project, "ENG-13")
