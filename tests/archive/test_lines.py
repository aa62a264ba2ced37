"""Baselines, the home page and `diff` follow the commits' ancestry and the order of storing."""

import shutil

import pytest

from support.project import junit
from support.repo import Repo
from tallymark.project.workspace import Workspace
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.startup import open_session

DAY = "2026-05-10"


@pytest.fixture
def repo(repo):
    repo.commit("Begin", {".gitignore": "junit.xml\n"}, date="2026-01-01")
    return repo


def reckon(repo, name, on=DAY):
    """A run that a passing test of its own tells from every other."""
    repo.write({"junit.xml": junit({"test_always": "pass", f"test_{name}": "pass"})})
    return repo.run("reckon", "--json", on=on).json["id"]


def session_of(repo):
    return open_session(Workspace.open(repo.path))


def line(repo, kind="reckoning"):
    return [entry.id for entry in session_of(repo).archive.line(kind)]


def page(repo, name):
    return (repo.archive / name).read_text("utf-8")


def test_another_branchs_runs_are_listed_apart_until_it_is_merged(repo):
    first = reckon(repo, "first")
    repo.git("switch", "-qc", "spike")
    repo.commit()
    spike = reckon(repo, "spike")
    repo.git("switch", "-q", "main")
    repo.run("reflect", on=DAY)

    assert line(repo) == [first]
    assert first in page(repo, "reckonings/latest.md")
    assert spike not in page(repo, "index.md") + page(repo, "trends/index.md")
    assert spike not in page(repo, f"reckonings/{first}.md")
    assert spike in page(repo, "reckonings/index.md").partition("<code>spike</code>")[2]

    second = reckon(repo, "second")
    compared = repo.run("diff", "reckoning", "--json").json
    assert (compared["before"]["id"], compared["after"]["id"]) == (first, second)
    repo.git("merge", "-q", "--no-ff", "spike")
    assert line(repo) == [first, second, spike]


def test_the_clock_orders_nothing(repo):
    ids = [reckon(repo, "a", "2027-01-01"), reckon(repo, "b", DAY), reckon(repo, "c", "2026-01-09")]
    assert line(repo) == ids
    assert ids[-1] in page(repo, "reckonings/latest.md")
    assert reckon(repo, "b", DAY) not in ids


def test_a_later_run_on_an_old_commit_stands_with_that_commit(repo):
    old = repo.git("rev-parse", "HEAD")
    repo.commit("Dated before its parent", date="2020-01-01")
    repo.commit(date="2026-02-01")
    newest = reckon(repo, "newest")
    repo.git("switch", "-q", "--detach", old)
    bisected = reckon(repo, "bisected")
    assert line(repo) == [bisected]
    repo.git("switch", "-q", "main")
    assert line(repo) == [bisected, newest]


def test_backfilled_months_stand_before_the_present(repo):
    now = repo.run("reflect", "--json", on=DAY).json["id"]
    repo.run("backfill", "--months", "2", on=DAY)
    assert [each[:10] for each in line(repo, "reflection")] == ["2026-03-31", "2026-04-30", DAY]
    assert repo.run("reflect", "--json", on=DAY).json["id"] == now


def test_an_amended_or_rebased_commit_keeps_its_runs_and_a_dropped_one_does_not(repo):
    first = reckon(repo, "first")
    repo.git("switch", "-qc", "work")
    repo.commit("Work", {"a": "1"}, date="2026-02-01")
    before = reckon(repo, "before")
    repo.git("commit", "-q", "--amend", "-m", "Better words")
    assert line(repo) == [first, before]

    repo.git("switch", "-q", "main")
    repo.commit("Meanwhile", {"b": "1"}, date="2026-02-02")
    meanwhile = reckon(repo, "meanwhile")
    repo.git("rebase", "-q", "main", "work")
    assert line(repo) == [first, before, meanwhile]

    repo.git("reset", "-q", "--hard", "main")
    assert line(repo) == [first, meanwhile]


def test_a_squashed_branchs_runs_stay_apart(repo):
    first = reckon(repo, "first")
    repo.git("switch", "-qc", "work")
    repo.commit("Work", {"a": "1"})
    reckon(repo, "work")
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "--squash", "work")
    repo.commit("Squashed")
    assert line(repo) == [first]


def test_uncommitted_work_belongs_to_its_branch_until_that_is_merged(repo):
    def store_uncommitted(where):
        session = session_of(where)
        record = session.archive.load(session.archive.entries("reckoning")[0], Reckoning)
        return session.keep(record.model_copy(update={"uncommitted": True})).record.id

    first = reckon(repo, "first")
    on_main = store_uncommitted(repo)
    spike = Repo(repo.path.parent / "spike")
    repo.git("worktree", "add", "-q", spike.path)
    on_spike = store_uncommitted(spike)

    assert line(spike) == [first, on_main, on_spike]
    assert line(repo) == [first, on_main]
    spike.commit()
    assert line(repo) == [first, on_main]
    repo.git("merge", "-q", "spike")
    assert line(repo) == [first, on_main, on_spike]


def test_worktrees_at_one_commit_store_a_repeated_run_once_each(repo):
    other = Repo(repo.path.parent / "other")
    repo.git("worktree", "add", "-q", other.path)
    assert len({reckon(each, "same") for each in (repo, other, repo, other)}) == 2


@pytest.mark.parametrize("checkout", ["branch", "new branch", "pull request"])
def test_a_shallow_clone_goes_by_the_recorded_branch(repo, tmp_path, monkeypatch, checkout):
    first = reckon(repo, "first")
    repo.git("switch", "-qc", "spike")
    repo.commit("Spike")
    reckon(repo, "spike")
    repo.git("switch", "-q", "main")
    repo.commit("Later")
    clone = Repo(tmp_path / "clone")
    repo.git("clone", "-q", "--depth=1", repo.path.as_uri(), clone.path)
    shutil.copytree(repo.archive, clone.archive)
    if checkout == "new branch":
        clone.git("switch", "-qc", "new")
    elif checkout == "pull request":
        clone.git("switch", "-q", "--detach")
        clone.git("branch", "-qD", "main")
        clone.git("remote", "remove", "origin")
        monkeypatch.setenv("GITHUB_REF_NAME", "7/merge")
        monkeypatch.setenv("GITHUB_BASE_REF", "main")
    assert line(clone) == [first]


@pytest.mark.slow
def test_the_published_site_follows_the_default_branch_and_names_no_unpushed_one(repo, tmp_path):
    repo.git("init", "-q", "--bare", tmp_path / "remote.git")
    repo.git("remote", "add", "origin", tmp_path / "remote.git")
    repo.git("push", "-q", "origin", "main")
    first = reckon(repo, "first")
    repo.git("switch", "-qc", "unannounced")
    reckon(repo, "unpushed")
    repo.run("publish", on=DAY)
    repo.git("switch", "-qc", "spike")
    repo.commit()
    repo.git("push", "-q", "origin", "spike")
    spike = reckon(repo, "spike")

    assert repo.run("publish", "--pages-branch", "pages", on=DAY).code == 0

    remote = Repo(tmp_path / "remote.git")
    listed = remote.git("show", "pages:reckonings/index.html")
    assert first in listed
    assert spike in listed
    assert spike not in remote.git("show", "pages:reckonings/latest/index.html")
    assert "unannounced" not in remote.git("log", "-p", "--all")
