"""Ordinary repositories that have broken other tools."""

import os
import shutil
from pathlib import Path

import pytest

from support.needs import lacking, lacking_rights, program
from support.reflecting import (
    add_history,
    add_raw_commit,
    assert_reproducible,
    findings,
    lines,
    reflect,
    reflect_with_page,
)
from support.repo import Repo

pytestmark = pytest.mark.covers("REQ-022")


def work_on(repo):
    repo.commit("Start", {"CLAUDE.md": lines(30)}, "2026-01-05")
    repo.commit("Fix the café", {"CLAUDE.md": lines(5)}, "2026-02-05")
    repo.commit('Revert "Fix"', {"a.txt": "a"}, "2026-03-05")
    repo.write({"new/one.txt": "1", "new/two.txt": "2"})
    return repo


def numbers(record):
    sizes = [change["lines"] for change in record["instructions"]["files"][0]["changes"]]
    return record["counts"], record["commits_by_month"], sizes


@pytest.fixture
def usual(tmp_path):
    record = reflect(work_on(Repo.create(tmp_path / "usual")))
    assert (record["counts"]["uncommitted_files"], record["counts"]["fix_words"]) == (2, 2)
    return numbers(record)


def clone(repo, *options):
    folder = repo.path.with_name("clone")
    repo.git("clone", "-q", *options, repo.path.as_uri(), folder)
    return Repo(folder)


def add_worktree(repo, name, *options):
    folder = repo.path.parent / name
    repo.git("worktree", "add", "-q", *(options or ["--detach"]), folder)
    return Repo(folder)


def checkouts(record):
    return {checkout["path"]: checkout for checkout in record["topology"]["checkouts"]}


def test_no_commit_is_a_report_with_every_trend_refused(repo):
    record, page = reflect_with_page(repo)
    assert (record["commit"], record["counts"]["commits"], record["findings"]) == (None, 0, [])
    assert {"topology", "momentum", "rework", "plans", "boards"} <= set(record["refused"])
    assert "no commit yet" in page
    assert_reproducible(repo, record)


def test_a_shallow_clone_is_named_and_its_history_refused(repo):
    record, page = reflect_with_page(clone(work_on(repo), "--depth", "1"))
    assert {"momentum", "rework", "instructions"} <= set(record["refused"])
    assert (record["counts"]["commits"], record["findings"]) == (1, [])
    assert "git fetch --unshallow" in page.partition("Topology")[0]


def test_a_subject_that_is_not_utf8_is_counted(repo):
    repo.commit("Start", {"CLAUDE.md": "a\n"}, "2026-01-05")
    repo.commit("Edit", {"CLAUDE.md": "b\n"}, "2026-01-06")
    edited = repo.git("cat-file", "commit", "HEAD").encode().replace(b"Edit", b"fix caf\xe9")
    commit = repo.git("hash-object", "-w", "-t", "commit", "--stdin", stdin=edited)
    repo.git("update-ref", "HEAD", commit)
    record, page = reflect_with_page(repo)
    assert (record["counts"]["commits"], record["counts"]["fix_words"]) == (2, 1)
    assert "fix caf\ufffd" in page
    assert_reproducible(repo, record)


def test_an_impossible_time_zone_is_read_as_git_reads_it(repo):
    repo.commit("Start", date="2026-01-05")
    add_raw_commit(repo, b"Zone", b"1769000000 +51800")
    months = repo.git("log", "--format=%ad", "--date=format:%Y-%m").split()
    assert months == ["2026-02", "2026-01"]
    assert list(reflect(repo)["commits_by_month"].values())[:3] == [1, 1, 0]


def test_absurd_dates_are_counted_and_named_and_not_drawn(repo):
    add_history(repo, [("2026-01-05", "One"), ("2026-03-05", "Two")])
    past = add_raw_commit(repo, b"Past", b"3600 +0000")
    future = add_raw_commit(repo, b"Future", b"4080000000 +0000")
    record, page = reflect_with_page(repo)
    assert record["counts"]["commits"] == sum(record["commits_by_month"].values()) == 4
    assert (record["counts"]["months"], len(record["momentum"]["months"])) == (3, 6)
    assert all(word in page for word in ("1970-01-01", past[:10], "2099-04-16", future[:10]))
    assert_reproducible(repo, record)


@pytest.mark.parametrize("date", [b"0 -0500", b"soon +0000", b"99999999999999999 +0000"])
def test_a_date_that_git_cannot_format_is_counted(repo, date):
    repo.commit("Start", date="2026-01-05")
    commit = add_raw_commit(repo, b"Odd", date)
    record, page = reflect_with_page(repo)
    assert record["counts"]["commits"] == 2
    assert [odd["example"] for odd in record["momentum"]["odd_dates"]] == [commit]
    assert "too far from the rest" in page


def test_a_detached_head_is_called_so(repo):
    work_on(repo).git("checkout", "-q", "--detach")
    record, page = reflect_with_page(repo)
    assert checkouts(record)["."]["branch"] is None
    assert "| detached |" in page


def test_trunk_is_a_default_branch(repo):
    work_on(repo).git("branch", "-m", "trunk")
    assert reflect(repo)["topology"]["default_branch"] == "trunk"


def test_origin_head_names_the_default_branch(repo):
    work_on(repo).git("branch", "-m", "develop")
    topology = reflect(clone(repo))["topology"]
    assert (topology["default_branch"], topology["found_by"]) == ("develop", "origin/HEAD")


def test_with_no_default_branch_ahead_is_not_known(repo):
    work_on(repo).git("branch", "-m", "develop")
    record, page = reflect_with_page(repo)
    assert checkouts(record)["."]["ahead"] is None
    assert record["counts"]["checkouts_merged"] is None
    assert "No default branch was found" in page


def test_a_bare_folder_is_no_checkout(repo):
    bare = clone(work_on(repo), "--bare")
    one = add_worktree(bare, "one")
    add_worktree(bare, "two")
    record = reflect(one)
    assert set(checkouts(record)) == {".", "../two"}
    assert set(checkouts(reflect(bare))) == {"../one", "../two"}
    assert_reproducible(one, record)


@pytest.mark.parametrize("locked", [False, True])
def test_a_deleted_worktree_is_prunable_unless_it_is_locked(repo, locked):
    gone = add_worktree(work_on(repo), "gone", "-b", "idea", *(["--lock"] if locked else []))
    gone.commit("Idea", date="2026-06-05")
    shutil.rmtree(gone.path)
    record = reflect(repo)
    row = checkouts(record)["../gone"]
    assert (row["prunable"], row["locked"], row["missing"]) == (not locked, locked, True)
    assert (row["branch"], row["ahead"], row["days_ago"]) == ("idea", 1, 10)
    assert row["uncommitted"] is None
    assert record["counts"]["checkouts_prunable"] == (not locked)
    assert_reproducible(repo, record)


@pytest.mark.parametrize("name", ["two words", "été", "line\nHEAD break"])
def test_a_worktree_path_is_listed_whole(repo, name):
    add_worktree(work_on(repo), name).write({"draft.txt": "x"})
    record = reflect(repo)
    assert checkouts(record)[f"../{name}"]["uncommitted"] == 1
    assert_reproducible(repo, record)


def test_another_users_repository_is_refused_with_the_cure(repo):
    if os.geteuid() != 0:
        lacking_rights("needs root, to give a folder to another user")
    work_on(repo)
    os.chown(repo.path, 12345, 12345)
    done = repo.run("reflect")
    assert (done.code, "safe.directory" in done.err) == (65, True)


def test_git_settings_move_no_count(repo, usual):
    work_on(repo)
    signed = repo.git("cat-file", "commit", "HEAD").replace(
        "\n\n", "\ngpgsig -----BEGIN PGP SIGNATURE-----\n fix\n -----END PGP SIGNATURE-----\n\n", 1
    )
    commit = repo.git("hash-object", "-w", "-t", "commit", "--stdin", stdin=signed.encode())
    repo.git("update-ref", "HEAD", commit)
    for key, value in {
        "log.showSignature": "true",
        "color.ui": "always",
        "color.diff": "always",
        "color.status": "always",
        "status.showUntrackedFiles": "no",
        "status.branch": "true",
        "i18n.logOutputEncoding": "UTF-16",
        "format.pretty": "oneline",
        "log.date": "relative",
        "grep.lineNumber": "true",
        "grep.patternType": "fixed",
        "diff.renames": "false",
        "submodule.recurse": "true",
    }.items():
        repo.git("config", key, value)
    record = reflect(repo)
    assert numbers(record) == usual
    assert_reproducible(repo, record)


def test_a_git_dir_left_by_a_hook_moves_no_count(repo, usual, tmp_path):
    other = Repo.create(tmp_path / "other")
    assert numbers(reflect(work_on(repo), env={"GIT_DIR": str(other.path / ".git")})) == usual


def test_a_name_with_an_accent_has_no_octal_escapes(repo):
    repo.commit("Start", {"é.md": lines(9), "plans/é.md": "# Plan"}, "2026-01-05")
    repo.git("mv", "é.md", "CLAUDE.md")
    repo.commit("Rename", date="2026-01-06")
    record, page = reflect_with_page(repo, "plans")
    assert record["instructions"]["files"][0]["changes"][0]["path"] == "é.md"
    assert "plans/é.md" in page


def test_sha256_gives_the_same_counts(tmp_path, usual):
    repo = work_on(Repo.create(tmp_path / "long", "--object-format=sha256"))
    assert numbers(reflect(repo)) == usual


def test_index_version_4_gives_the_same_counts(repo, usual):
    work_on(repo).git("update-index", "--index-version", "4")
    assert numbers(reflect(repo)) == usual


def test_reftable_gives_the_same_counts(repo, usual, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(program("git")).parent), prepend=os.pathsep)
    if tuple(map(int, repo.git("--version").split()[2].split(".")[:2])) < (2, 45):
        lacking("reftable needs git 2.45")
    repo = work_on(Repo.create(tmp_path / "table", "--ref-format=reftable"))
    assert numbers(reflect(repo)) == usual


def test_a_symlink_is_counted_once_with_its_targets_history(repo):
    repo.commit("Start", {"AGENTS.md": lines(4)}, "2026-01-05")
    repo.commit("More", {"AGENTS.md": lines(6)}, "2026-01-06")
    (repo.path / "CLAUDE.md").symlink_to("AGENTS.md")
    repo.git("add", "CLAUDE.md")
    repo.commit("Link", date="2026-01-07")
    record, page = reflect_with_page(repo)
    [file] = record["instructions"]["files"]
    assert (file["path"], file["links"]) == ("AGENTS.md", ["CLAUDE.md"])
    assert (file["commits"], file["lines"]) == (2, 6)
    assert "is a symlink to this file" in page


def test_the_commits_before_a_copy_are_told_apart(repo):
    work_on(repo).commit("Copy", {"AGENTS.md": lines(5)}, "2026-04-05")
    record, page = reflect_with_page(repo)
    copy = record["instructions"]["files"][1]
    assert [change["before_copy"] for change in copy["changes"]] == [True, True, False]
    assert "2 of its 3 commits came before the copy" in page
    assert sum("was pruned" in text for text in findings(record, "instructions")) == 1


def test_a_squash_merged_branch_is_still_ahead(repo):
    add_worktree(work_on(repo), "topic", "-b", "topic").commit("Topic", {"t.txt": "t"})
    repo.git("merge", "-q", "--squash", "topic")
    repo.commit("Squashed")
    record, page = reflect_with_page(repo)
    assert checkouts(record)["../topic"]["ahead"] == 1
    assert "squash-merged" in page


@pytest.mark.parametrize(("kept_back", "commits"), [("blob:none", 2), ("tree:0", None)])
def test_a_partial_clone_downloads_nothing_and_refuses_line_counts(repo, kept_back, commits):
    work_on(repo).git("config", "uploadpack.allowFilter", "true")
    partial = clone(repo, f"--filter={kept_back}")
    objects = sorted((partial.path / ".git" / "objects").rglob("*.pack"))
    record, page = reflect_with_page(partial)
    assert sorted((partial.path / ".git" / "objects").rglob("*.pack")) == objects
    [file] = record["instructions"]["files"]
    assert (record["counts"]["commits"], file["lines"], file["commits"]) == (3, 5, commits)
    assert all(change["added"] is None for change in file["changes"])
    assert "instructions" in record["refused"]
    assert "partial clone" in page


def test_a_submodules_commits_and_plans_are_not_the_projects(repo, tmp_path):
    library = work_on(Repo.create(tmp_path / "library"))
    library.commit("Plan", {"idea/plan.md": "# Idea"})
    repo.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", library.path, "lib")
    repo.commit("Add the library")
    counts = reflect(repo)["counts"]
    assert (counts["commits"], counts["checkouts"], counts["plans"]) == (1, 1, 0)
    inside = reflect(Repo(repo.path / "lib"))
    assert (inside["counts"]["commits"], checkouts(inside)["."]["uncommitted"]) == (4, 0)


def test_merges_and_bots_are_counted_and_stated(repo):
    repo.commit("Start", date="2026-01-05")
    for name in ("dependabot[bot]", "pytest bot", "Abbot"):
        repo.git("checkout", "-q", "-B", "side")
        repo.git("commit", "--allow-empty", "-m", "Bump", env={"GIT_AUTHOR_NAME": name})
        repo.git("checkout", "-q", "main")
        repo.git("merge", "--no-ff", "-m", "Merge", "side")
    record, page = reflect_with_page(repo, on=None)
    assert record["counts"]["commits"] == 7
    assert "includes 3 merges and 2 commits by bots" in page
    assert_reproducible(repo, record)
