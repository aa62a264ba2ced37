import pytest

from tallymark.git.run import Git
from tallymark.git.tree import Tree
from tallymark.project.workspace import Workspace
from tallymark.readers.plans.discovery import list_plans

pytestmark = pytest.mark.covers("REQ-067")

OPEN = "- [ ] Edit `app/a.py`\n"


def listed(repo, **flags):
    plans = list_plans(Workspace.open(repo.path).with_flags(**flags), Tree(Git(repo.path)))
    return {plan.path: "open" if plan.is_open else plan.carried_out or plan.fault for plan in plans}


def test_each_plan_is_open_or_says_why_not(repo):
    repo.write(
        {
            "app/a.py": "",
            "work/x/plan.md": OPEN,
            "work/x/outcome.md": "Done",
            "docs/plans/open.md": "- [ ] Create `app/a.py`\n- [ ] Create `app/b.py`\n",
            "docs/plans/begun.md": "- [x] Create `app/a.py`\n- [ ] Edit `app/a.py`\n",
            "docs/plans/built.md": "- [ ] Create `app/a.py`\n",
            "docs/plans/ticked.md": "- [x] Edit `app/a.py`\n",
            "docs/plans/said.md": f"---\nstatus: Completed\n---\n{OPEN}",
            "docs/plans/completed/old.md": OPEN,
            "docs/plans/empty.md": "",
        }
    )
    assert listed(repo) == {
        "work/x/plan.md": "it has an outcome record",
        "docs/plans/open.md": "open",
        "docs/plans/begun.md": "open",
        "docs/plans/built.md": "all that it creates exists already (1 file)",
        "docs/plans/ticked.md": "every step is ticked",
        "docs/plans/said.md": "its status is completed",
        "docs/plans/completed/old.md": "it is in the folder completed",
        "docs/plans/empty.md": "the plan is empty",
    }


@pytest.mark.parametrize("flags", [{}, {"plans": ["specs", ".kiro/specs", "openspec/changes"]}])
def test_a_folder_of_documents_gives_the_one_that_holds_the_steps(repo, flags):
    folders = {
        "specs/001-a": ["spec.md", "plan.md", "research.md"],
        ".kiro/specs/b": ["requirements.md", "design.md"],
        "openspec/changes/c": ["proposal.md", "specs/orders/spec.md"],
    }
    for folder, names in folders.items():
        repo.write({f"{folder}/{name}": OPEN for name in [*names, "tasks.md"]})
    assert listed(repo, **flags) == {f"{folder}/tasks.md": "open" for folder in folders}


@pytest.mark.covers("REQ-063")
def test_a_link_out_of_the_repository_is_not_followed(repo, tmp_path):
    (tmp_path / "outside.md").write_text(OPEN, encoding="utf-8")
    (repo.path / "plan.md").symlink_to(tmp_path / "outside.md")
    assert listed(repo) == {"plan.md": "it leads out of the repository"}
