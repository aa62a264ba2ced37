import pytest

from support.reflecting import (
    add_history,
    assert_reproducible,
    findings,
    lines,
    reflect,
    reflect_with_page,
)

pytestmark = pytest.mark.covers("REQ-023")


def only_file(record):
    [file] = record["instructions"]["files"]
    return file


@pytest.mark.parametrize(
    ("before", "after", "pruned"), [(80, 60, True), (76, 57, False), (81, 61, False)]
)
def test_a_pruning_cuts_twenty_lines_and_a_quarter(repo, before, after, pruned):
    repo.commit("Write", {"CLAUDE.md": lines(before)}, "2026-01-05")
    repo.commit("Cut", {"CLAUDE.md": lines(after)}, "2026-01-06")
    assert bool(only_file(reflect(repo))["prunings"]) == pruned


def test_a_rewrite_of_the_same_size_is_no_pruning(repo):
    repo.commit("Write", {"CLAUDE.md": lines(80)}, "2026-01-05")
    repo.commit("Reword", {"CLAUDE.md": lines(80, "law")}, "2026-01-06")
    file = only_file(reflect(repo))
    assert (file["changes"][1]["removed"], file["prunings"]) == (80, [])


@pytest.mark.parametrize(
    ("touched", "commits", "stale"),
    [("2026-05-16", 20, True), ("2026-05-17", 20, False), ("2026-05-16", 19, False)],
)
def test_a_file_is_stale_after_thirty_days_and_twenty_commits(repo, touched, commits, stale):
    add_history(repo, [(touched, "Write", {"CLAUDE.md": "A"}), *[("2026-06-01", "Work")] * commits])
    told = ["CLAUDE.md was last touched 30 days and 20 commits ago."]
    assert findings(reflect(repo), "instructions") == (told if stale else [])


@pytest.mark.parametrize("left", ["", " \r\n\n"])
def test_a_file_that_is_now_empty_is_told_in_place_of_its_prunings(repo, left):
    repo.commit("Write", {"AGENTS.md": lines(60)}, "2025-01-05")
    repo.commit("Cut", {"AGENTS.md": lines(30)}, "2025-02-05")
    repo.commit("Clear", {"AGENTS.md": left}, "2026-01-05")
    repo.commit("Other", date="2026-06-06")
    assert findings(reflect(repo), "instructions") == [
        "AGENTS.md is empty, and has been since 2026-01-05, 1 commit ago; it once had 60 lines."
    ]


def test_pruning_and_regrowth_are_found_across_a_rename(repo):
    repo.commit("Write", {"notes.md": lines(100)}, "2026-01-05")
    repo.commit("Cut", {"notes.md": lines(40)}, "2026-02-05")
    repo.commit("Rename", {"notes.md": None, "CLAUDE.md": lines(40)}, "2026-03-05")
    repo.commit("Grow", {"CLAUDE.md": lines(75)}, "2026-06-05")
    repo.commit("Other", date="2026-06-06")
    record, page = reflect_with_page(repo)
    changes = [(c["added"], c["removed"], c["lines"]) for c in only_file(record)["changes"]]
    assert changes == [(100, 0, 100), (0, 60, 40), (0, 0, 40), (35, 0, 75)]
    assert findings(record, "instructions") == [
        "CLAUDE.md was pruned by 60 of its 100 lines on 2026-02-05; it has regrown by 35 lines since.",  # noqa: E501
    ]
    assert "| 2026-02-05 | 40 | pruned |" in page
    assert_reproducible(repo, record)


def test_a_pruning_on_a_branch_is_measured_against_the_file_it_cut(repo):
    repo.commit("Write", {"CLAUDE.md": lines(60)}, "2026-01-05")
    repo.git("branch", "cut")
    repo.commit("Grow", {"CLAUDE.md": lines(200, "law") + lines(60)}, "2026-01-06")
    repo.git("checkout", "-q", "cut")
    repo.commit("Cut", {"CLAUDE.md": lines(30)}, "2026-01-07")
    repo.git("merge", "-q", "-m", "Merge", "main")
    [pruning] = only_file(reflect(repo))["prunings"]
    assert (pruning["lines_before"], pruning["cut"], pruning["regrowth"]) == (60, 30, 200)


def test_a_setting_adds_files(repo):
    settings = "plugins:\n- tallymark:\n    instruction_files: [.github/rules.md, ../outside.md]\n"
    repo.commit("Start", {"mkdocs.yml": settings, ".github/rules.md": "one\ntwo"})
    repo.write({"../outside.md": "private"})
    record = reflect(repo)
    assert (only_file(record)["path"], only_file(record)["lines"]) == (".github/rules.md", 2)
    assert_reproducible(repo, record)


def test_a_file_that_was_never_committed_has_a_size_and_no_history(repo):
    repo.write({"CLAUDE.md": lines(7)})
    record, page = reflect_with_page(repo)
    assert (only_file(record)["lines"], only_file(record)["commits"]) == (7, 0)
    assert "not committed" in page


def test_an_empty_file_has_no_lines(repo):
    repo.commit("Start", {"CLAUDE.md": ""})
    assert only_file(reflect(repo))["lines"] == 0


@pytest.mark.parametrize("target", ["../outside.md", "CLAUDE.md", "gone.md"])
def test_a_link_to_no_file_of_the_repository_is_named_and_not_read(repo, target):
    repo.write({"../outside.md": "private"})
    (repo.path / "CLAUDE.md").symlink_to(target)
    found = reflect(repo)["instructions"]
    assert (found["files"], found["dead_links"]) == ([], ["CLAUDE.md"])
