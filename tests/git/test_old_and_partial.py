"""Git as it is found on other machines: too old, in CI, or in a clone that lacks contents."""

import json
import os
import shutil
from contextlib import closing

import pytest

from support.repo import Repo
from tallymark.git.default_branch import find_default_branch
from tallymark.git.run import Git


@pytest.mark.slow
@pytest.mark.parametrize(("version", "code"), [("2.30.2", 69), ("2.34.1.windows.1", 0)])
def test_a_git_that_is_too_old_is_named(project, tmp_path, version, code):
    script = (
        f'[ "$1" = version ] && echo "git version {version}" || exec {shutil.which("git")} "$@"'
    )
    project.write({"../bin/git": f"#!/bin/sh\n{script}\n"})
    (tmp_path / "bin" / "git").chmod(0o755)
    path = f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"

    done = project.spawn("reflect", "--no-save", env={"PATH": path})

    assert done.code == code
    assert ("git 2.30, and Tallymark needs 2.34" in done.err) == bool(code)


@pytest.mark.parametrize(
    "variables",
    [
        {"GITHUB_EVENT_NAME": "push", "GITHUB_EVENT_PATH": "event.json"},
        {"GITHUB_EVENT_NAME": "schedule", "GITHUB_REF_NAME": "develop"},
        {"CI_DEFAULT_BRANCH": "develop"},
    ],
)
def test_ci_tells_the_default_branch(project, monkeypatch, variables):
    project.git("branch", "develop")
    project.write({"event.json": json.dumps({"repository": {"default_branch": "develop"}})})
    monkeypatch.chdir(project.path)
    assert find_default_branch(Git(project.path), None).name == "main"

    for name, value in variables.items():
        monkeypatch.setenv(name, value)

    assert find_default_branch(Git(project.path), None).name == "develop"


@pytest.mark.parametrize("left_out", ["blob:none", "blob:limit=1"])
def test_a_branch_is_prospected_in_a_partial_clone(project, tmp_path, left_out):
    project.git("checkout", "-q", "-b", "refunds")
    project.commit("Round the total", {"shop/cart.py": "def total(items):\n    return 1\n"})
    project.commit("Add refunds", {"shop/cart.py": "x = 1\n", "shop/refund.py": "y = 1\n"})
    project.git("config", "uploadpack.allowFilter", "true")
    clone = Repo(tmp_path / "partial")
    project.git("clone", "-q", f"--filter={left_out}", project.path.as_uri(), clone.path)
    clone.git("remote", "set-head", "origin", "main")

    done = clone.run("prospect", "branch", "--json")

    assert [step["title"] for step in done.json["steps"]] == ["Round the total", "Add refunds"]
    assert "sizes are not known" in done.err


def test_a_walk_that_is_left_early_ends_though_git_is_a_wrapper(repo, tmp_path, monkeypatch):
    repo.commit("Start", {"long.txt": "A line.\n" * 200_000})
    wrapper = tmp_path / "bin" / "git"
    wrapper.parent.mkdir()
    wrapper.write_text(f'#!/bin/sh\n{shutil.which("git")} "$@"\nexit $?\n', "utf-8")
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", str(wrapper.parent), prepend=os.pathsep)
    with closing(Git(repo.path).stream("show", "HEAD:long.txt")) as blocks:
        assert next(blocks).startswith(b"A line.")
