import os

import pytest

from support.plans import titles
from tallymark.core.errors import InputError
from tallymark.git.run import Git
from tallymark.project.settings import Settings
from tallymark.readers.plans.dialects.branch import read_branch

pytestmark = pytest.mark.covers("REQ-060")


@pytest.fixture
def branched(repo):
    repo.commit("Start", {"app/a.py": "a\n" * 9, "app/old.py": "old\n" * 9, "same.txt": "s\n"})
    repo.git("checkout", "-qb", "ada/eng-12-export")
    return repo


def read(repo, name="ada/eng-12-export", skip=()):
    return read_branch(Git(repo.path), name, Settings(), skip)


def test_commits_and_uncommitted_folders_are_steps(branched):
    base = branched.git("rev-parse", "HEAD")
    branched.commit("Add export\n\nFor OPS-3.", {"app/é.py": "x\n" * 30, "tests/test_x.py": "t\n"})
    branched.commit("Mark the spot")
    branched.commit("Tidy", {"app/old.py": None, "app/new.py": "old\n" * 9})
    branched.write({"app/a.py": "a\n" * 10, "docs/x.md": "d\n", "out/page.md": "ours\n"})
    os.utime(branched.path / "same.txt", (1, 1))
    index = (branched.path / ".git" / "index").read_bytes()

    found = read(branched, skip=["out"])

    assert titles(found.plan) == [
        "Add export",
        "Mark the spot",
        "Tidy",
        "Uncommitted changes to 1 file in app/",
        "Uncommitted changes to 1 file in docs/",
    ]
    export, _, tidy, edit, _ = found.plan.steps
    assert (export.paths("creates"), export.size) == (["app/é.py", "tests/test_x.py"], "M")
    assert "tests/test_x.py" in export.check
    assert tidy.mechanical
    assert edit.paths("changes") == ["app/a.py"]
    assert found.plan.tickets == ("ENG-12", "OPS-3")
    assert (found.base, found.changed_lines, found.changed_files) == (base, 33, 6)
    assert (branched.path / ".git" / "index").read_bytes() == index


def test_uncommitted_changes_belong_only_to_the_branch_that_is_checked_out(branched):
    branched.commit("Add export", {"app/b.py": "b\n"})
    branched.git("checkout", "-q", "main")
    branched.commit("Later on main", {"c.py": "c\n"})
    branched.write({"app/a.py": "changed\n"})
    assert titles(read(branched).plan) == ["Add export"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("ada/eng-12-export", "nothing that `main` lacks"), ("--all", "there is no branch")],
)
def test_no_work_is_an_error(branched, name, cause):
    with pytest.raises(InputError, match=cause):
        read(branched, name)
