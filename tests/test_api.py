import datetime as dt

import pytest

from support.project import PLAN, stored
from tallymark import api

pytestmark = pytest.mark.covers("REQ-014")


def test_the_functions_give_what_the_commands_give(project, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1778414400")
    calls = {
        ("reckon", "--results", "junit.xml"): lambda: api.reckon(project.path, results="junit.xml"),
        ("prospect", "docs/plans/cache.md"): lambda: api.prospect(
            project.path, plan="docs/plans/cache.md"
        ),
        ("reflect", "--as-of", "2026-03-31"): lambda: api.reflect(
            project.path, as_of=dt.date(2026, 3, 31)
        ),
    }
    for command, call in calls.items():
        report = call()
        assert report.is_new
        assert report.page.is_file()
        assert project.run(*command, "--json").json == report.record.model_dump(mode="json")
    assert len(stored(project.archive)) == 3


def test_a_plan_can_be_given_as_text_and_left_unsaved(project):
    report = api.prospect(project.path, text=PLAN, save=False)
    assert (len(report.record.steps), report.page) == (2, None)
    assert not project.archive.exists()


def test_a_failure_carries_the_exit_code(project):
    with pytest.raises(api.TallymarkError, match=r"gone\.xml") as raised:
        api.reckon(project.path, results=["gone.xml"])
    assert raised.value.exit_code == 65


def test_a_relative_path_is_the_repositorys_and_not_the_callers(project, tmp_path, monkeypatch):
    suite = '<testsuite><testcase name="{}"/></testsuite>'
    (project.path / "run.xml").write_text(suite.format("ours"), encoding="utf-8")
    (tmp_path / "run.xml").write_text(suite.format("theirs"), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    report = api.reckon(project.path, results="run.xml", archive="kept")
    assert [row.title for row in report.record.rows if row.entity == "case"] == ["ours"]
    assert report.page.is_relative_to(project.path / "kept")
