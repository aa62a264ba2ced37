"""Momentum, rework and topology, and the commands that print their numbers again."""

import random
from collections import Counter

import pytest

from support.reflecting import (
    HOSTILE_BRANCHES,
    HOSTILE_FILES,
    add_history,
    assert_reproducible,
    findings,
    lines,
    reflect,
    reflect_with_page,
    shell,
)
from support.repo import Repo

pytestmark = pytest.mark.covers("REQ-020")


def history_of(repo, sizes, last=5):
    """So many commits in each of the months that end with that one of 2026."""
    months = enumerate(sizes, last - len(sizes) + 1)
    add_history(repo, [(f"2026-{month:02}-10", "Work") for month, n in months for _ in range(n)])


@pytest.mark.slow
def test_every_command_prints_its_number_and_is_pinned(repo):
    chance = random.Random(1)
    words = ["Revert", "fixup!", "SQUASH!", "fix:", "prefix", "Hotfix", "fix_it", "éfix", "tidy"]
    days = [f"{chance.randint(2023, 2025)}-{chance.randint(1, 12):02}-11" for _ in range(4000)]
    add_history(repo, [(day, " ".join(chance.choices(words, k=2))) for day in days])
    repo.commit("Instruct", {"AGENTS.md": lines(40)}, "2026-01-05")
    repo.commit("Later", date="2026-02-05")
    repo.git("worktree", "add", "-q", "-b", "side", "../side", "HEAD~3")
    Repo(repo.path.with_name("side")).commit("Aside", {"b.txt": "b"})
    repo.write({"draft.txt": "x"})
    record = reflect(repo)
    assert all(record["counts"][name] for name in ("reverts", "fixups", "squashes", "fix_words"))
    assert_reproducible(repo, record)
    tables = {
        name: {key: int(n) for n, key in map(str.split, shell(repo, command).splitlines())}
        for name, command in record["momentum"]["reproduce"].items()
    }
    assert tables["months"] == +Counter(record["commits_by_month"])
    assert list(tables["weekdays"].values()) == list(record["momentum"]["weekdays"].values())
    repo.commit("Revert the fix", {"AGENTS.md": lines(3)})
    assert_reproducible(repo, record)


@pytest.mark.covers("REQ-009")
@pytest.mark.parametrize("name", HOSTILE_FILES)
def test_hostile_names_leave_the_commands_harmless(repo, name):
    repo.commit("Start", {name: lines(3), "other": lines(1)}, "2026-01-05")
    (repo.path / "CLAUDE.md").symlink_to(name)
    repo.git("worktree", "add", "-q", "--detach", repo.path.parent / name)
    branch = name if name in HOSTILE_BRANCHES else "--output=pwned"
    repo.git("update-ref", f"refs/heads/{branch}", "HEAD")
    repo.git("update-ref", f"refs/remotes/origin/{branch}", "HEAD")
    repo.git("symbolic-ref", "refs/remotes/origin/HEAD", f"refs/remotes/origin/{branch}")
    record = reflect(repo)
    assert record["topology"]["default_branch"] == branch
    [file] = record["instructions"]["files"]
    assert (file["path"], file["lines"], file["commits"]) == (name, 3, 1)
    assert_reproducible(repo, record)
    shell(repo, file["reproduce"]["changes"])
    assert not list(repo.path.parent.rglob("pwned"))


def test_subjects_are_counted_by_how_they_begin_and_what_they_contain(repo):
    subjects = ["REVERT a", "Do not revert", "Fixup! a", "squash! a", "Add a prefix", "A bugfix"]
    add_history(repo, [("2026-01-05", subject) for subject in [*subjects, "Tidy\n\nFix in body"]])
    counts = reflect(repo)["counts"]
    names = ("reverts", "fixups", "squashes", "fix_subjects", "fix_words")
    assert [counts[name] for name in names] == [1, 1, 1, 3, 1]


def test_a_commit_belongs_to_its_authors_own_day(repo):
    repo.commit(date="2026-01-31T23:30:00-08:00")
    repo.commit(date="2026-04-01T00:30:00+05:30")
    record = reflect(repo, on="2026-04-20", env={"TZ": "Asia/Tokyo"})
    assert record["commits_by_month"] == {"2026-01": 1, "2026-02": 0, "2026-03": 0, "2026-04": 1}
    assert +Counter(record["momentum"]["weekdays"]) == {"Saturday": 1, "Wednesday": 1}


@pytest.mark.parametrize(
    ("sizes", "trend"),
    [
        ([9, 1, 2, 3], "rose each month from 1 in 2026-03 to 3 in 2026-05"),
        ([4, 3, 1, 0], "fell each month from 4 in 2026-02 to 0 in 2026-05"),
        ([1, 2, 2, 3], None),
        ([1, 2, 3, 1], None),
    ],
)
def test_a_trend_is_strict_and_ends_at_the_last_complete_month(repo, sizes, trend):
    history_of(repo, sizes)
    assert findings(reflect(repo), "momentum") == ([f"Commits {trend}."] if trend else [])


def test_the_running_month_is_drawn_as_partial_and_is_no_part_of_a_trend(repo):
    history_of(repo, [2, 1, 2, 3], last=6)
    record, page = reflect_with_page(repo)
    assert findings(record, "momentum") == []
    assert "| 2026-05 | 2 |  |\n| 2026-06 | 3 | partial |" in page


def test_a_lone_commit_decades_before_the_rest_is_an_odd_date(repo):
    add_history(repo, [("1980-01-01", "Reset clock"), *[("2026-05-01", "Work")] * 3])
    record = reflect(repo)
    assert [odd["date"] for odd in record["momentum"]["odd_dates"]] == ["1980-01-01"]
    assert_reproducible(repo, record)


def test_every_checkout_and_subfolder_sees_the_same_checkouts(repo):
    repo.commit("Start", {"src/a.txt": "a"})
    repo.git("worktree", "add", "-q", "-b", "one", "../one")
    one = Repo(repo.path.with_name("one"))
    one.commit("First")
    one.git("worktree", "add", "-q", "-b", "two", "../two")
    Repo(repo.path.with_name("two")).commit("Second")
    repo.git("clone", "-q", ".", "../sibling")
    for place in (repo, one, Repo(one.path / "src")):
        rows = reflect(place)["topology"]["checkouts"]
        assert {row["branch"]: row["ahead"] for row in rows} == {"main": 0, "one": 1, "two": 2}
