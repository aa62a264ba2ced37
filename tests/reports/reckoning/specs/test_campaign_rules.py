import json

import pytest

from support.specs import KIRO, reckon, rows_of
from tallymark.project.workspace import Workspace
from tallymark.reports.reckoning.load.gather import gather
from tallymark.startup import open_session

pytestmark = pytest.mark.covers("REQ-041")

BRIEFS = {f"docs/features-to-triage/{name}.md": f"# {name}\n" for name in ("01-menu", "search")}
PASS = {"status": "pass", "oracle": "outcome"}


def campaign(**lists):
    return {"docs/test-campaign/inventory.json": json.dumps(lists)}


TWO_CASES = campaign(case=[{"id": "CASE-1", **PASS}, {"id": "CASE-2", "status": "fail"}])


def classes(repo, files):
    return {name: row["class"] for name, row in rows_of(reckon(repo, files)).items()}


def test_retired_waives(repo):
    files = campaign(
        case=[{"id": "CASE-1", "status": "retired"}],
        requirement=[
            {"id": "REQ-1", "evidence": "retired"},
            {"id": "REQ-2", "evidence": "observed", "status": "Retired: replaced"},
        ],
        defect=[{"id": "DEF-1", "status": "retired"}],
    )
    files["docs/features-to-triage/a.md"] = "---\nstatus: retired\n---\n# A\n"
    assert list(classes(repo, files).values()) == ["waived"] * 5


def test_a_pass_that_was_never_seen_to_fail_proves_nothing(repo):
    cases = [
        {"id": "CASE-1", "req": "REQ-1", "armed": False, **PASS},
        {"id": "CASE-2", "armed": True, **PASS},
        {"id": "CASE-3", "armed": False, "status": "fail"},
    ]
    found = classes(repo, campaign(case=cases, requirement=[{"id": "REQ-1", "status": "observed"}]))
    assert list(found.values()) == ["unmeasured", "verified-done", "broken", "unmeasured"]


@pytest.mark.parametrize(
    ("text", "menu", "search"),
    [
        ("# Menu\n\nFrom `01-menu.md`.\n\n## Proof\n\nCASE-1\n", "retirable", "unjoined"),
        ("## 01-menu.md\n\nCASE-1\n\n## BRIEF-search\n\nCASE-2\n", "retirable", "broken"),
        ("|a|b|\n|-|-|\n|01-menu.md|CASE-1|\n|search.md|CASE-2|\n", "retirable", "broken"),
        ("01-menu.md and search.md.\n\nCASE-1\n", "unjoined", "unjoined"),
        ("01-menu.md\n\n```\nCASE-1\n```\n", "unjoined", "unjoined"),
    ],
)
def test_a_document_that_names_a_brief_and_an_entry_ties_them(repo, text, menu, search):
    found = classes(repo, BRIEFS | TWO_CASES | {"docs/notes.md": text})
    assert [each for name, each in found.items() if name.startswith("BRIEF")] == [menu, search]


@pytest.mark.parametrize("flags", [{}, {"requirements": [".kiro/**/*.md"], "briefs": "docs"}])
def test_every_document_is_read_at_an_earlier_commit(repo, flags):
    others = {"waivers.yml": "- {ids: [CASE-2], reason: Later, who: QA}\n", "ties.yml": "[]\n"}
    then = repo.commit(files=KIRO | BRIEFS | TWO_CASES | others)

    def read_at(commit):
        session = open_session(Workspace.open(repo.path, None).with_flags(**flags), save=False)
        session.tree = session.tree_at(commit)
        found = gather(session)
        return found.specs, found.briefs, found.campaign, found.waivers

    before = read_at(None)
    repo.git("rm", "-rq", ".")
    repo.commit(files={"docs/features-to-triage/later.md": "# Later\n"})
    assert all(before)
    assert read_at(then) == before
