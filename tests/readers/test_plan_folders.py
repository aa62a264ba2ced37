import pytest

from tallymark.project.workspace import Workspace
from tallymark.readers.plan_folders import find_plans, plans_to_prospect
from tallymark.startup import open_session

pytestmark = pytest.mark.covers("REQ-024")


def found(repo, names, search=find_plans, plans=()):
    repo.write(dict.fromkeys(names.split(), ""))
    session = open_session(Workspace.open(repo.path).with_flags(plans=plans))
    return [plan.name for plan in search(session.workspace, session.tree)]


def test_discovery_sees_ignored_plans_but_no_environment_or_own_output(repo):
    repo.write({".gitignore": "private/\n"})
    names = """plan.md private/a/plan.html .claude/b/plan.md my-plan.md node_modules/x/plan.md
        env/pyvenv.cfg env/x/plan.md .tallymark/site/x/plan.html"""
    assert found(repo, names) == [".claude/b/plan.md", "plan.md", "private/a/plan.html"]


def test_an_agents_instructions_for_planning_are_no_plan(repo):
    instructions = """.claude/commands/plan.md .opencode/agent/plan.md templates/commands/plan.md
        .claude/skills/ship/references/plan.md plugins/x/agents/plan.md"""
    plans = [".agents/plans/cart/plan.md", "docs/plans/agents/plan.md", "specs/commands/plan.md"]
    assert found(repo, " ".join([instructions, *plans]), plans_to_prospect) == plans


def test_in_a_given_folder_a_document_is_a_plan_unless_it_belongs_to_one(repo):
    names = """.p/a.md .p/deep/b.HTML .p/README.md .p/index.html .p/outcome.md .p/logo.png
        .p/c/plan.md .p/c/research.md .p/c/notes/more.md .p/.template/d.md"""
    assert found(repo, names, plans=(".p", ".p/c", "./.p/")) == [
        ".p/a.md",
        ".p/c/plan.md",
        ".p/deep/b.HTML",
    ]


def test_a_build_also_prospects_the_plans_of_other_conventions(repo):
    names = """x/plan.md docs/plans/a.md docs/plans/README.md docs/plans/_template.md
        specs/1/plan.md specs/1/tasks.md
        specs/1/spec.md specs/2/plan.md .kiro/specs/k/tasks.md .kiro/specs/k/design.md"""
    assert found(repo, names, plans_to_prospect) == [
        ".kiro/specs/k/tasks.md",
        "docs/plans/a.md",
        "specs/1/tasks.md",
        "specs/2/plan.md",
        "x/plan.md",
    ]
    assert found(repo, names, plans_to_prospect, plans=("x",)) == ["x/plan.md"]
