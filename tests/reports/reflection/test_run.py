import re

import pytest

from support.reflecting import (
    TODAY,
    add_boards,
    add_history,
    assert_reproducible,
    board,
    findings,
    lines,
    reflect,
    reflect_with_page,
)
from support.repo import Repo, epoch
from tallymark.project.workspace import Workspace
from tallymark.reports.reflection import run
from tallymark.startup import open_session

CREDIT = """Method adapted from Reflection Engine by Kevin Rose (@kevinrose):
https://github.com/kropdx/reflection-engine
"""


@pytest.mark.covers("REQ-008")
@pytest.mark.parametrize("command", ["reflect", "backfill"])
def test_outside_a_repository_it_says_so(tmp_path, command):
    done = Repo(tmp_path).run(command)
    assert (done.code, "not a git repository" in done.err) == (65, True)
    assert not list(tmp_path.iterdir())


def test_the_page_has_every_category_in_order_and_then_the_credit(repo):
    add_history(repo, [("2026-01-05", "Fix it")] * 20)
    record, page = reflect_with_page(repo)
    assert re.findall(r'^## <a id="(.+?)"', page, re.MULTILINE) == [
        *("scope", "topology", "branches", "momentum", "agents", "rework", "hotspots"),
        *("instructions", "plans", "boards", "follow-through", "refusals"),
    ]
    assert page.endswith(CREDIT)
    anchors = re.findall(r'<a id="(.+?)"', page)
    assert len(anchors) == len(set(anchors))
    assert {*re.findall(r"\]\(#(.+?)\)", page), record["findings"][0]["anchor"]} <= set(anchors)


@pytest.mark.covers("REQ-003")
def test_a_second_run_stores_nothing_and_the_index_is_untouched(repo):
    repo.commit("Start", {"CLAUDE.md": lines(3)}, "2026-01-05")
    repo.write({"CLAUDE.md": lines(3)})
    index = (repo.path / ".git" / "index").read_bytes()
    assert "Stored" in repo.run("reflect", on=TODAY).out
    assert "Unchanged" in repo.run("reflect", on=f"{TODAY}T23:00:00").out
    assert (repo.path / ".git" / "index").read_bytes() == index


@pytest.mark.covers("REQ-003")
def test_uncommitted_files_are_a_finding_of_the_command_and_not_of_a_build(repo, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", epoch(TODAY))
    repo.commit(date="2026-01-05")
    repo.run("reflect")
    repo.write({"draft.txt": "x"})
    assert not run.reflect(open_session(Workspace.open(repo.path), in_a_build=True)).is_new
    assert run.reflect(open_session(Workspace.open(repo.path))).is_new


def test_tracked_reports_are_not_uncommitted_work(repo):
    repo.commit("Start", {"mkdocs.yml": "plugins:\n- tallymark:\n    track: true\n"}, "2026-01-05")
    repo.run("reflect", on=TODAY)
    assert "docs/" in repo.git("status", "--porcelain")
    record = reflect(repo)
    assert record["counts"]["uncommitted_files"] == 0
    assert_reproducible(repo, record)


@pytest.mark.covers("REQ-026")
class TestAsOf:
    def test_it_reads_the_files_of_that_day_and_checks_nothing_out(self, repo):
        add_boards(repo, board(("coordinator", "ann", {})))
        repo.git("add", ".")
        then = repo.commit("Start", {"CLAUDE.md": lines(3)}, "2026-03-31T23:59:59+00:00")
        add_boards(repo, board(), board())
        repo.git("add", ".")
        now = repo.commit("More", {"CLAUDE.md": lines(9)}, "2026-04-01T00:00:00+00:00")
        repo.write({"AGENTS.md": "new"})
        record, page = reflect_with_page(repo, "--as-of", "2026-03-31")
        assert (record["commit"], record["date"]) == (then, "2026-03-31")
        assert [record["counts"][n] for n in ("commits", "plans", "boards_held")] == [1, 1, 1]
        assert [(f["lines"], f["days_since"]) for f in record["instructions"]["files"]] == [(3, 0)]
        assert {"topology", "follow-through"} <= set(record["refused"])
        assert record["counts"]["checkouts"] is None
        assert "computed afterwards" in page
        assert repo.git("rev-parse", "HEAD") == now
        assert_reproducible(repo, record)

    def test_work_that_was_merged_later_is_left_out(self, repo):
        first = repo.commit("Start", date="2026-01-05")
        repo.git("checkout", "-q", "-b", "side")
        repo.commit("Aside", date="2026-01-20")
        repo.git("checkout", "-q", "main")
        repo.git("merge", "-q", "--no-ff", "-m", "Merge", "side")
        assert reflect(repo, "--as-of", "2026-01-31")["commit"] == first

    def test_a_clock_set_to_1970_does_not_bring_later_work_in(self, repo):
        add_history(repo, [("2026-01-05", "A"), ("2026-05-05", "B"), ("1970-01-02", "C")])
        assert reflect(repo, "--as-of", "2026-01-31")["counts"]["commits"] == 1

    @pytest.mark.parametrize(("day", "complete"), [("2026-03-30", False), ("2026-03-31", True)])
    def test_a_month_is_complete_on_its_last_day(self, repo, day, complete):
        add_history(repo, [(f"2026-0{n}-05", "Work") for n in (1, 2, 3) for _ in range(n)])
        assert bool(findings(reflect(repo, "--as-of", day), "momentum")) == complete

    def test_a_folder_outside_the_repository_has_no_past(self, repo):
        repo.commit("Start", {"plans/a.md": ""}, "2026-01-05")
        repo.write({"../outside/b.md": "", "plans/c.md": ""})
        record, page = reflect_with_page(repo, "plans", "../outside", "--as-of", "2026-02-01")
        assert record["counts"]["plans"] == 1
        assert "cannot be read for a past day" in page

    @pytest.mark.parametrize(
        ("day", "cause"), [("2025-12-31", "no commit"), ("2027-01-01", "future"), ("May", "May")]
    )
    def test_a_day_that_cannot_be_read_is_wrong_usage(self, repo, day, cause):
        repo.commit(date="2026-01-05")
        done = repo.run("reflect", "--as-of", day, on=TODAY)
        assert (done.code, cause in done.err) == (64, True)


@pytest.mark.parametrize("roots", [1, 2])
def test_with_no_remote_the_project_is_the_first_parent_root(repo, roots):
    root = repo.commit("Start", date="2026-01-05")
    if roots == 2:
        other = repo.git("commit-tree", "-m", "Imported", "HEAD^{tree}")
        repo.git("merge", "-q", "--allow-unrelated-histories", "-m", "Merge", other)
    assert reflect(repo)["project"] == root


def test_a_run_that_builds_on_an_earlier_tally_counts_as_a_fresh_one_does(repo, tmp_path):
    signed = "Fix it\n\nCo-authored-by: Claude <noreply@anthropic.com>"
    add_history(repo, [("2026-01-05", signed), ("2026-02-05", "Revert it")])
    for move in (["commit", "--allow-empty", "-m", signed], ["reset", "--hard", "HEAD~2"]):
        reflect_with_page(repo, on=None)
        repo.git(*move)
        again, fresh = reflect(repo, on=None), reflect(repo, "--archive", tmp_path / "new", on=None)
        assert all(again[key] == fresh[key] for key in ("counts", "momentum", "agents", "project"))


def test_findings_come_by_what_is_new_and_large(repo):
    signed = "\n\nCo-authored-by: Claude <noreply@anthropic.com>"
    add_history(
        repo,
        [
            ("2025-01-05", "Write", {"AGENTS.md": lines(100)}),
            ("2025-02-05", "Cut", {"AGENTS.md": lines(1)}),
            *(("2026-06-01", f"Fix{signed * (n < 6)}", {"a.py": str(n)}) for n in range(20)),
            ("2026-06-15", "Add", {"AGENTS.md": lines(2)}),
        ],
    )
    order = [finding["category"] for finding in reflect(repo)["findings"]]
    assert order == ["hotspots", "agents", "instructions", "rework"]
