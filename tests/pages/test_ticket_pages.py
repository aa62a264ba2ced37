import re

import pytest

from support.project import CASES, junit

pytestmark = pytest.mark.covers("REQ-080")


def reckon(project, day, outcome):
    project.write({"junit.xml": junit(CASES | {"test_export [ENG-12]": outcome})})
    project.run("reckon", on=day)
    return (project.archive / "tickets" / "ENG-12.md").read_text("utf-8")


def history(page):
    return re.findall(r"^\| (\S+) .*data-state=\"([\w-]+)", page.partition("## Over time")[2], re.M)


def test_a_ticket_shows_its_class_over_time_newest_first(project):
    reckon(project, "2026-05-10", "skip: needs Redis")
    page = reckon(project, "2026-05-11", "pass")
    assert history(page) == [("2026-05-11", "verified-done"), ("2026-05-10", "unmeasured")]


def test_a_long_history_keeps_its_changes(project, monkeypatch):
    monkeypatch.setattr("tallymark.pages.tickets._MOST_LINES", 3)
    for day, outcome in enumerate(["fail", "fail", "pass", "pass", "pass", "pass"], 10):
        page = reckon(project, f"2026-05-{day}", outcome)
    assert [day[-2:] for day, _ in history(page)] == ["15", "14", "12", "10"]
    assert "Left out: 2 lines" in page


def test_an_old_pass_is_not_shown_as_the_present(project):
    reckon(project, "2026-05-10", "pass")
    project.write({"junit.xml": junit({k: v for k, v in CASES.items() if "ENG" not in k})})
    project.run("reckon", on="2026-05-11")
    page = (project.archive / "tickets" / "ENG-12.md").read_text("utf-8")
    now = page.partition("## Over time")[0]
    assert "does not name this ticket" in now
    assert "verified-done" not in now
