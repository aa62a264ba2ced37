"""Clones whose objects are missing, or whose history is not what was committed."""

import pytest

from support.reflecting import TODAY, assert_reproducible, lines, reflect, reflect_with_page

pytestmark = pytest.mark.covers("REQ-022")


@pytest.fixture
def worked(repo):
    repo.commit("Start", {"CLAUDE.md": lines(30), "a.py": lines(9), "b/big": "1"}, "2026-04-05")
    repo.commit("Fix", {"CLAUDE.md": lines(5), "specs/a/tasks.md": "- [ ] A\n"}, "2026-05-05")
    repo.commit("Fix", {"a.py": lines(10)}, "2026-05-06")
    repo.commit("Move", {"a.py": None, "c.py": lines(10), "b/big": None, "d": "2"}, "2026-06-05")
    return repo


def lose(repo, revision):
    name = repo.git("rev-parse", revision)
    (repo.path / ".git" / "objects" / name[:2] / name[2:]).unlink()


@pytest.mark.parametrize(
    ("revision", "refused"),
    [
        ("HEAD~3:CLAUDE.md", {"instructions"}),
        ("HEAD:specs/a/tasks.md", {"plans"}),
        ("HEAD~1:b", {"hotspots", "instructions"}),
        ("HEAD~3", {"momentum", "agents", "rework", "hotspots", "instructions", "plans"}),
    ],
)
def test_a_missing_object_refuses_only_what_needs_it(worked, revision, refused):
    whole = reflect(worked)["counts"]
    lose(worked, revision)
    record, page = reflect_with_page(worked)
    assert {each["category"] for each in record["refusals"] if each["unreadable"]} == refused
    assert all(number in (whole[name], None) for name, number in record["counts"].items())
    assert page.count("**Refused:** git cannot read an object") == len(refused)
    assert "Git cannot read an object" in worked.run("reflect", on=TODAY).out


def test_a_missing_file_in_a_commit_does_not_hide_a_plain_rename_there(worked):
    lose(worked, "HEAD~1:b/big")
    record, page = reflect_with_page(worked)
    assert [each["commits"] for each in record["hotspots"] if each["path"] == "c.py"] == [3]
    assert "In 1 commit git cannot read some contents" in page


def test_replace_refs_change_no_count_and_are_announced(worked):
    before = reflect(worked)["counts"]
    worked.git("replace", "--graft", "HEAD")
    assert worked.git("rev-list", "--count", "HEAD") == "1"
    record, page = reflect_with_page(worked)
    assert record["counts"] == before
    assert "This clone has 1 replace ref" in page
    assert "ignoring 1 replace ref" in worked.run("reflect", on=TODAY).out
    assert_reproducible(worked, record)


def test_grafts_are_announced_and_no_earlier_tally_is_used(worked):
    reflect_with_page(worked)
    worked.write({".git/info/grafts": worked.git("rev-parse", "HEAD~1") + "\n"})
    record, page = reflect_with_page(worked)
    assert record["counts"]["commits"] == 2
    assert "This clone has grafts" in page
