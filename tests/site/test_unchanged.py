"""A build is passed over only when it would repeat the last."""

import pytest

from support.project import CASES, junit
from support.repo import epoch
from tallymark.project.workspace import Workspace
from tallymark.site.unchanged import LastBuild
from tallymark.startup import open_session

DAY = "2026-05-10"
CHANGES = {
    "ignored results": lambda p: p.write({"junit.xml": junit(CASES | {"test_a": "fail"})}),
    "a new plan": lambda p: p.write({"docs/plans/b.md": "# B\n"}),
    "a tracked file among packages": lambda p: p.write({"node_modules/a.js": "2"}),
    "a commit": lambda p: p.commit(),
    "a branch": lambda p: p.git("branch", "other"),
    "a remote": lambda p: p.git("remote", "add", "origin", "../elsewhere"),
    "the index": lambda p: p.git("rm", "-q", "--cached", "AGENTS.md"),
    "a report": lambda p: p.run("reflect", on=DAY),
    "the site": lambda p: p.write({".tallymark/site/index.html": None}),
}


def last_build(project, site_dir=None):
    return LastBuild(open_session(Workspace.open(project.path)), site_dir)


@pytest.fixture
def built(project, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", epoch(DAY))
    project.commit("Vendor", {"node_modules/a.js": "0"})
    project.write({"node_modules/a.js": "1", ".tallymark/site/index.html": ""})
    project.write({".tallymark/.gitignore": "*"})
    return project


@pytest.mark.parametrize("change", CHANGES)
def test_any_change_counts(built, change):
    last_build(built).note()
    assert last_build(built).still_holds
    CHANGES[change](built)
    assert not last_build(built).still_holds


def test_so_do_the_day_and_the_folder(built, monkeypatch):
    last_build(built).note()
    assert not last_build(built, built.path.parent / "public").still_holds
    monkeypatch.setenv("SOURCE_DATE_EPOCH", epoch("2026-05-11"))
    assert not last_build(built).still_holds


@pytest.mark.parametrize("more", ["settings", "worktree"])
def test_where_more_may_be_read_each_build_is_made(built, more):
    if more == "settings":
        built.write({"mkdocs.yml": "site_name: a\nplugins: [tallymark]\n"})
    else:
        built.git("worktree", "add", "-q", "../other")
    last_build(built).note()
    assert not last_build(built).still_holds


@pytest.mark.slow
def test_the_command_repeats_only_a_build_that_failed(project):
    assert "Nothing has changed" not in project.run("build", on=DAY).out
    assert "Nothing has changed" in project.run("build", on=DAY).out
    project.write({"docs/plans/huge.md": "# Plan\n" + "a" * 6_000_000})
    assert [project.run("build", on=DAY).code for _ in range(2)] == [65, 65]
