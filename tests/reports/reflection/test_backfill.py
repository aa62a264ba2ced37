import json

import pytest

from support.reflecting import TODAY, add_history, assert_reproducible
from support.repo import Repo
from tallymark.project.session import Session

pytestmark = pytest.mark.covers("REQ-026")


@pytest.fixture
def project(repo):
    add_history(repo, [(f"2026-0{month}-10", "Fix it") for month in (2, 3, 3, 5, 6)])
    return repo


def stored(repo):
    files = sorted(repo.archive.glob("reflections/*/record.json"))
    return [json.loads(file.read_bytes()) for file in files]


def test_each_complete_month_since_the_first_commit_gets_gits_counts(project):
    done = project.run("backfill", on=TODAY)
    assert "Stored 4 reflections" in done.out
    assert "8 months ended before the first commit" in done.out
    assert {record["date"]: record["counts"]["commits"] for record in stored(project)} == {
        "2026-02-28": 1,
        "2026-03-31": 3,
        "2026-04-30": 3,
        "2026-05-31": 4,
    }
    for record in stored(project):
        assert (project.archive / "reflections" / f"{record['id']}.md").is_file()
        assert_reproducible(project, record)


def test_a_second_backfill_stores_nothing(project):
    project.run("backfill", on=TODAY)
    first = stored(project)
    assert "Stored 0 reflections" in project.run("backfill", on="2026-06-20").out
    assert stored(project) == first


def test_a_month_that_has_a_reflection_is_left_alone(project):
    project.run("reflect", on="2026-05-12")
    project.run("backfill", "--months", "2", on=TODAY)
    assert [record["date"] for record in stored(project)] == ["2026-04-30", "2026-05-12"]


def test_the_pages_are_written_once(project, monkeypatch):
    calls, write = [], Session.write_pages
    monkeypatch.setattr(Session, "write_pages", lambda self: calls.append(self) or write(self))
    project.run("backfill", on=TODAY)
    assert len(calls) == 1


def test_a_shallow_clones_past_is_not_stored(project, tmp_path):
    project.git("clone", "-q", "--depth", "3", project.path.as_uri(), tmp_path / "shallow")
    done = Repo(tmp_path / "shallow").run("backfill", on=TODAY)
    assert (done.code, "git fetch --unshallow" in done.err) == (65, True)
