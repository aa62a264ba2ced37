import pytest

from support.reflecting import (
    HOSTILE_FILES,
    assert_reproducible,
    findings,
    reflect,
    reflect_with_page,
    refusal,
    shell,
)
from support.repo import Repo
from tallymark.archive.store import Archive
from tallymark.reports.prospect.model.record import Prospect
from tallymark.reports.reflection.sections.commands import commits_since, outcome_commands

pytestmark = pytest.mark.covers("REQ-027")

PLAN = """# Add a cache

### Task 1: Add the cache

Create `src/cache.py` with a class `Cache`.

### Task 2: Use it

Modify `src/app.py` so that `main` calls `Cache`.
"""
BOTH = {"src/cache.py": "class Cache: ...\n", "src/app.py": "def main(): Cache()\n"}


def prospect(repo, text=PLAN, name="cache", on="2026-03-01"):
    repo.write({f"plans/{name}.md": text})
    done = repo.run("prospect", "file", f"plans/{name}.md", "--no-ask", on=on)
    assert done.code == 0, done.err


@pytest.fixture
def planned(repo):
    repo.commit("Start", {"README.md": "A"}, "2026-01-05")
    repo.commit("Add the app", {"src/app.py": "def main(): ...\n"}, "2026-02-05")
    prospect(repo)
    return repo


def followed(repo):
    """The latest prospect's names, once its commands are seen to print its numbers."""
    record = reflect(repo)
    assert_reproducible(repo, record)
    one = record["follow_through"]["prospects"][0]
    return one | one["names"]


def test_a_plan_carried_out_as_written(planned):
    planned.commit("Cache", BOTH | {"plans/cache.md": PLAN}, "2026-03-02")
    one = followed(planned)
    assert one["changed"] == ["src/app.py", "src/cache.py"]
    assert one["outcome"] == {"changed": 2, "unchanged": 0, "unplanned": 0, "reverts": 0}


def test_a_plan_that_strayed(planned):
    planned.commit("Cache", {"src/app.py": "x", "src/é.py": "y"}, "2026-03-02")
    planned.commit("Other work", {"README.md": "B"}, "2026-03-03")
    one = followed(planned)
    assert (one["changed"], one["unchanged"]) == (["src/app.py"], ["src/cache.py"])
    assert (one["unplanned"], one["commits_since"]) == (["src/é.py"], 2)
    assert "Never named: <code>src/é.py</code>" in reflect_with_page(planned)[1]


def test_a_plan_that_was_reverted(planned):
    planned.commit("Cache", BOTH, "2026-03-02")
    planned.git("revert", "--no-edit", "HEAD")
    revert = planned.git("rev-parse", "HEAD")
    planned.commit("Revert something else", {"README.md": "B"})
    assert followed(planned)["reverts"] == [revert]


def test_a_plan_never_begun(planned):
    assert reflect(planned)["follow_through"]["prospects"][0]["commits_since"] == 0
    planned.commit("Other work", {"README.md": "B"}, "2026-03-03")
    outcome = followed(planned)["outcome"]
    assert outcome == {"changed": 0, "unchanged": 2, "unplanned": 0, "reverts": 0}


@pytest.mark.parametrize("collected", [False, True])
def test_it_survives_the_commit_being_rebased_away(planned, collected):
    old = planned.git("rev-parse", "HEAD")
    planned.commit("Cache", {"src/cache.py": "x"}, "2026-03-02")
    planned.git("rebase", "-q", "--force-rebase", "HEAD~2")
    if collected:
        planned.git("update-ref", "-d", "ORIG_HEAD")
        planned.git("reflog", "expire", "--expire=now", "--all")
        planned.git("gc", "-q", "--prune=now")
        assert not planned.git("rev-list", "--ignore-missing", old)
    one = followed(planned)
    assert (one["by_time"], one["commits_since"]) == (True, 1)
    assert (one["changed"], one["unchanged"]) == (["src/cache.py"], ["src/app.py"])
    assert "by date" in reflect_with_page(planned)[1]


def test_each_prospect_has_its_own_commits_through_merges(planned):
    planned.git("checkout", "-q", "-b", "side")
    planned.commit("Aside", {"src/cache.py": "x"}, "2026-03-02")
    planned.git("checkout", "-q", "main")
    planned.commit("Use", {"src/app.py": "def main(): 1\n"}, "2026-03-03")
    prospect(planned, name="again", on="2026-03-04")
    planned.git("merge", "-q", "-m", "Merge", "side")
    record = reflect(planned)
    later, earlier = record["follow_through"]["prospects"]
    assert (later["commits_since"], later["names"]["changed"]) == (2, ["src/cache.py"])
    assert (earlier["commits_since"], earlier["outcome"]["changed"]) == (3, 2)
    assert_reproducible(planned, record)


def test_a_new_file_planned_without_its_folder_is_recognised(planned):
    prospect(planned, PLAN.replace("src/cache.py", "cache.py"), "bare", "2026-03-02")
    planned.commit("Cache", BOTH, "2026-03-03")
    assert (followed(planned)["unchanged"], followed(planned)["unplanned"]) == ([], [])


@pytest.mark.covers("REQ-021")
@pytest.mark.parametrize(("prospects", "refused"), [(4, True), (5, False)])
def test_counts_by_action_need_five_prospects(planned, prospects, refused):
    for number in range(1, prospects):
        prospect(planned, name=f"plan-{number}")
    planned.commit("Cache", {"src/cache.py": "x"}, "2026-03-02")
    record, page = reflect_with_page(planned)
    assert len(record["follow_through"]["prospects"]) == prospects
    assert ("follow-through" in record["refused"]) == refused
    assert bool(findings(record, "follow-through")) == ("Action given" in page) != refused
    rows = record["follow_through"]["by_action"]
    totals = [sum(row["outcome"][name] for row in rows) for name in ("changed", "unchanged")]
    assert totals == ([0, 0] if refused else [5, 5])


def test_a_prospect_that_no_commit_has_followed_is_no_evidence_on_its_actions(planned):
    planned.commit("Other work", {"README.md": "B"}, "2026-03-02")
    for number in range(4):
        prospect(planned, name=f"plan-{number}", on="2026-03-03")
    assert sum(row["steps"] for row in reflect(planned)["follow_through"]["by_action"]) == 2


def test_old_prospects_are_not_loaded_again(planned, monkeypatch):
    planned.commit("Cache", BOTH, "2026-03-02")
    first, _ = reflect_with_page(planned)
    loaded, load = [], Archive.load
    monkeypatch.setattr(Archive, "load", lambda *given: loaded.append(given[2]) or load(*given))
    assert reflect(planned)["follow_through"] == first["follow_through"]
    assert Prospect not in loaded


@pytest.mark.covers("REQ-022")
@pytest.mark.parametrize(
    ("option", "cause"), [("--depth=1", "shallow"), ("--filter=tree:0", "partial")]
)
def test_a_clone_that_lacks_the_history_is_not_followed(planned, tmp_path, option, cause):
    planned.commit("Other work", {"README.md": "B"}, "2026-03-03")
    planned.git("config", "uploadpack.allowFilter", "true")
    planned.git("clone", "-q", option, planned.path.as_uri(), tmp_path / "clone")
    record = reflect(Repo(tmp_path / "clone"), "--archive", planned.archive)
    assert record["follow_through"] is None
    assert cause in refusal(record, "follow-through")


@pytest.mark.covers("REQ-009")
def test_hostile_planned_files_leave_the_commands_harmless(repo):
    start = repo.commit("Start")
    head = repo.commit("Revert", dict.fromkeys([*HOSTILE_FILES, "other"], "x"))
    planned = [*HOSTILE_FILES, "../outside", "unchanged"]
    commands = outcome_commands(commits_since(start, 0, head), planned, planned)
    assert {name: int(shell(repo, command)) for name, command in commands.items()} == {
        "commits_since": 1,
        "changed": len(HOSTILE_FILES),
        "unplanned": 1,
        "reverts": 1,
    }
    assert not list(repo.path.parent.rglob("pwned"))
