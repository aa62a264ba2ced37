"""The skill and the pre-commit hook."""

import re
import shlex

import pytest
import yaml

from support.needs import ROOT

SKILL = ".agents/skills/tallymark/SKILL.md"


def test_the_skill_is_all_that_is_written_and_is_never_replaced(project):
    assert project.run("init", "--agents").code == 0
    assert project.git("status", "--porcelain", "-uall") == f"?? {SKILL}"

    project.write({SKILL: "Mine"})
    assert "Kept" in project.run("init", "--agents").out
    assert (project.path / SKILL).read_text("utf-8") == "Mine"


def test_the_skill_goes_where_the_projects_agent_looks(repo):
    repo.write({".claude/settings.json": "{}"})
    assert "Wrote .claude/skills/tallymark/SKILL.md" in repo.run("init", "--agents").out


def test_the_skill_has_the_standards_front_matter_and_only_real_flags(repo):
    repo.run("init", "--agents")
    _, head, body = (repo.path / SKILL).read_text("utf-8").split("---\n", 2)

    front = yaml.safe_load(head)
    assert front["name"] == "tallymark"
    assert 0 < len(front["description"]) <= 1024
    used = re.findall(r"^tallymark (\w+)(.*)", body, re.M)
    assert {command for command, _ in used} == {"prospect", "ties", "review", "reckon"}
    for command, rest in used:
        offered = re.findall(r"--[a-z-]+", repo.run(command, "--help").out)
        assert set(re.findall(r"--[a-z-]+", rest)) <= set(offered)


@pytest.mark.parametrize(("body", "code"), [("assert 1 + 1 == len('ab')", 0), ("pass", 10)])
def test_the_hook_stops_a_commit_that_empties_a_test(repo, body, code):
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes())
    repo.commit("Add", {"test_it.py": "def test_it():\n    assert len('ab') == 2\n"})
    repo.write({"test_it.py": f"def test_it():\n    {body}\n"})

    assert repo.run(*shlex.split(hook["entry"])[1:]).code == code
