import pytest

from support.reflecting import (
    HOSTILE_BRANCHES,
    add_history,
    assert_reproducible,
    findings,
    reflect,
    reflect_with_page,
    refusal,
    shell,
)
from support.remote import Forge

pytestmark = pytest.mark.covers("REQ-020")


def branch(repo, name, *subjects, date="2026-06-10"):
    repo.git("checkout", "-q", "-b", name, "main")
    for subject in subjects:
        repo.commit(subject, date=date)
    repo.git("checkout", "-q", "main")


def rows(record):
    keys = ("days_ago", "ahead", "behind", "squashed")
    return {each["name"]: tuple(each[key] for key in keys) for each in record["branches"]["newest"]}


def test_each_has_its_age_and_distance_and_only_idle_work_is_a_finding(repo):
    repo.commit("Start", date="2026-01-05")
    repo.commit("Tidy", date="2026-01-06")
    branch(repo, "idle", "Try", "Tidy", date="2026-03-17")
    branch(repo, "1.0.x", "Release", date="2026-03-16")
    branch(repo, "merged")
    repo.commit("More", date="2026-05-01")
    branch(repo, "squashed", "Draft", "Add search")
    repo.commit("Search (#7)\n\n* Draft\n\n* Add search", date="2026-06-11")
    repo.git("branch", "site", repo.git("commit-tree", "-m", "Deploy", "HEAD^{tree}"))
    record = reflect(repo)
    assert rows(record) == {
        "squashed": (5, 2, 1, True),
        "idle": (90, 2, 2, False),
        "1.0.x": (91, 1, 2, False),
    }
    assert record["branches"]["unrelated"] == ["site"]
    assert findings(record, "branches") == [
        "Of 3 unmerged branches, 1 holds work that has been idle for 30 days or more: idle (2 ahead).",  # noqa: E501
        "Of 3 unmerged branches, 1 looks squash-merged and not deleted.",
    ]
    assert shell(repo, record["branches"]["reproduce"]["distances"]) == "2 1\n2 2\n1 2\n"
    assert_reproducible(repo, record)


@pytest.mark.parametrize(("later", "behind"), [(1_999, 1_999), (2_000, None)])
def test_one_that_is_far_behind_is_listed_and_not_judged(repo, later, behind):
    add_history(repo, [("2026-01-05", "Work")] * (later + 1))
    repo.git(
        "branch", "old", repo.git("commit-tree", "-m", "Try", "-p", f"main~{later}", "main^{tree}")
    )
    record = reflect(repo, on="2040-01-01")
    assert rows(record)["old"][1:3] == (1, behind)
    assert bool(findings(record, "branches")) == bool(behind)
    assert_reproducible(repo, record)


def test_what_the_remotes_default_branch_has_is_merged_though_this_one_lags(repo):
    repo.commit("Start", date="2026-01-05")
    Forge(repo)
    branch(repo, "done", "Finish")
    branch(repo, "open", "Begin")
    repo.git("push", "-q", "origin", "done:main", "open")
    record = reflect(repo)
    assert rows(record) == {"open": (5, 1, 1, False)}
    assert_reproducible(repo, record)


@pytest.mark.parametrize(
    ("option", "cause"), [("--depth=1", "shallow"), ("--single-branch", "only some")]
)
def test_a_clone_that_cannot_see_the_branches_does_not_say_none(repo, tmp_path, option, cause):
    repo.commit("Start", date="2026-01-05")
    branch(repo, "open", "Begin")
    repo.git("clone", "-q", option, repo.path.as_uri(), tmp_path / "clone")
    record = reflect(type(repo)(tmp_path / "clone"))
    assert cause in refusal(record, "branches")
    assert record["counts"]["branches_unmerged"] is None


@pytest.mark.covers("REQ-009")
def test_hostile_names_are_text_on_the_page_and_harmless_in_commands(repo):
    repo.commit("Start", date="2026-01-05")
    for name in [*HOSTILE_BRANCHES, "<img/src=x>"]:
        branch(repo, name, f"-e {name}", date="2026-02-01")
        repo.git("branch", f"{name}-site", repo.git("commit-tree", "-m", name, "HEAD^{tree}"))
    record, page = reflect_with_page(repo)
    assert (record["counts"]["branches_unmerged"], "<img" in page) == (5, False)
    assert_reproducible(repo, record)
    assert not list(repo.path.parent.rglob("pwned"))


@pytest.mark.slow
def test_a_published_report_names_only_what_the_remote_has(repo):
    repo.commit("Start", date="2026-01-05")
    forge = Forge(repo)
    for name in ("shared", "hushlocal", "hushdeleted"):
        branch(repo, name, f"Begin {len(name)}")
    repo.git("push", "-q", "origin", "shared", "hushdeleted")
    forge.bare.git("branch", "-D", "hushdeleted")
    repo.git("checkout", "-q", "shared")
    unpushed = repo.commit("Go on", date="2026-06-11")
    repo.git("checkout", "-q", "main")
    local, _ = reflect_with_page(repo)
    assert set(rows(local)) == {"shared", "hushlocal", "hushdeleted"}

    assert repo.run("publish").code == 0

    [published] = forge.ids("reflections")
    assert '"name": "shared"' in forge.show(
        "tallymark-archive", f"reflections/{published}/record.json"
    )
    assert b"hush" not in forge.everything()
    assert unpushed.encode() not in forge.everything()


def test_distances_that_build_on_an_earlier_runs_are_those_of_a_fresh_one(repo, tmp_path):
    repo.commit("Start", date="2026-01-05")
    for name in ("one", "two", "three"):
        branch(repo, name, f"Begin {name}", f"End {name}")
    moves = [
        ["commit", "--allow-empty", "-m", "End one (#1)"],
        ["merge", "--no-ff", "-m", "Half of it", "two~1"],
        ["branch", "-f", "three", "two"],
        ["reset", "--hard", "HEAD~2"],
    ]
    seen = [reflect_with_page(repo)[0]["branches"]]
    for move in moves:
        repo.git(*move)
        seen.append(reflect_with_page(repo)[0]["branches"])
        assert seen[-1] == reflect(repo, "--archive", tmp_path / "none")["branches"] != seen[-2]
