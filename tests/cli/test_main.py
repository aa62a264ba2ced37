import subprocess
import sys

import pytest

from tallymark.cli.table import COMMANDS

pytestmark = pytest.mark.covers("REQ-008")


@pytest.mark.parametrize("arguments", [[], ["nonsense"], ["reflect", "--nonsense"], ["diff"]])
def test_wrong_usage_is_never_a_gate_code(repo, arguments):
    assert repo.run(*arguments).code == 64


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_an_example_and_the_shared_flags(repo, command):
    done = repo.run(command, "--help")
    assert done.code == 0
    assert f"tallymark {command}" in done.out.partition("Example")[2]
    assert "--repo" in done.out
    assert "--archive" in done.out


def test_a_missing_folder_is_named(repo):
    done = repo.run("reflect", "--repo", "nowhere")
    assert (done.code, done.err.splitlines()[0]) == (65, "error: nowhere: no such folder")


def test_our_own_bug_is_two_lines(repo, monkeypatch):
    monkeypatch.setattr("tallymark.core.clock.now", lambda: 1 / 0)
    done = repo.run("reflect")
    assert (done.code, len(done.err.splitlines())) == (70, 2)


def test_an_archive_that_cannot_be_written(repo):
    repo.write({"taken": "a file"})
    done = repo.run("reflect", "--archive", "taken")
    assert done.code == 74
    assert "taken" in done.err


@pytest.mark.parametrize("command", [["reflect"], ["reckon"], ["prospect", "docs/plans/cache.md"]])
def test_no_save_writes_nothing_and_json_is_all_that_is_printed(project, command):
    record = project.run(*command, "--no-save", "--json", on="2026-05-10").json
    assert not (project.path / ".tallymark").exists()
    envelope = {"format", "kind", "id", "date", "created", "tool_version", "project", "commit"}
    assert envelope | {"tickets", "counts"} <= record.keys()
    assert project.run(*command, "--json", on="2026-05-10").json == record


def test_help_imports_nothing_heavy():
    script = "import sys; from tallymark.cli.main import run; run(['--help']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "click" in modules
    assert not {"pydantic", "git", "jinja2", "mkdocs", "rich"} & set(modules)
