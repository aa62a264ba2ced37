"""A marker in every private source and a secret in every text field: none reaches a server."""

import json
import re
from xml.sax.saxutils import quoteattr

import pytest

from support.project import PLAN
from support.remote import ARCHIVE, Forge
from support.trackers import FakeGitHub

pytestmark = [pytest.mark.slow, pytest.mark.covers("REQ-108")]

# In two parts, so that no scanner takes this file for a leak.
SECRET = "ghp_" + "Zq7Lw2Xc9Vb4Nm1Ka8Sd5Fg3Hj6Ty0Ui2OpE"
LEAK = re.compile(rf"hush\w+|{SECRET[4:]}".encode(), re.IGNORECASE)
SITE = """\
site_name: Shop
site_url: https://example.org/shop/
docs_dir: content
plugins:
  - search
  - tallymark:
      knowledge: ../notes
      plans: [docs/plans, ../elsewhere]
      requirements: [requirements.md, docs/*-requirements.md, ../outside.md]
"""


def plan(marker):
    return (
        f"# Plan {marker}\n\nGoal: cache the cart for {marker} (GH-1).\n\n"
        f"## Task 1: Serve {marker}\n\nModify `shop/cart.py` for {marker}. Run `pytest`.\n"
    )


def results(more=""):
    text = quoteattr(f"token {SECRET} was refused")
    return (
        f"<testsuite name={text}><testcase classname={text} name={text}><failure message={text}>"
        f"{SECRET}</failure><system-out>{SECRET}</system-out></testcase>"
        f"<testcase classname='t' name='test_req_001'><skipped message={text}/></testcase>"
        f"{more}</testsuite>"
    )


@pytest.fixture
def github(monkeypatch):
    with FakeGitHub() as service:
        service.add(1, "## Acceptance criteria\n\n- hushticket is refunded\n")
        service.add(2, "1. Modify `shop/cart.py` for hushticketplan.\n")
        for name, value in service.environment().items():
            monkeypatch.setenv(name, value)
        yield service


@pytest.fixture
def forge(project, github):
    """Its clone has been worked in for a day, with every kind of private source."""
    committed = {
        "mkdocs.yml": SITE,
        "content/index.md": "# Shop\n",
        ".gitignore": "junit.xml\nsite/\nignored*\nissues.json\n",
        "docs/plans/cache.md": PLAN.replace("ENG-12", "GH-1"),
        "docs/plans/edited.md": plan("everyone"),
        "docs/plans/overlooked.md": plan("everyone"),
        "docs/old-requirements.md": "- REQ-003 Carts are kept\n",
    }
    project.commit("Add a site", committed)
    forge = Forge(project)

    def run(*args, **more):
        done = project.run(*args, **more)
        assert done.code in (0, 3), done.err

    project.write(
        {
            "junit.xml": results(),
            "../notes/index.md": "## Tag Index\n\n### cart\n- a.md — hushsummary\n\n"
            "### cache\n- a.md — hushsummary\n",
            "../notes/a.md": "hushnote: the cart cache in `shop/cart.py` leaks.\n",
            "../elsewhere/far.md": plan("hushoutsideplan"),
            "../outside.md": "- REQ-009 hushoutsidedocument\n",
        }
    )
    project.git("checkout", "-q", "-b", "hushbranch")
    project.commit("Prepare hushsubject", {"docs/plans/unpushed.md": plan("hushunpushed")})
    run("build")
    run("prospect", "branch", "hushbranch", "--no-ask")
    run("prospect", "docs/plans/unpushed.md", "--post")
    project.git("checkout", "-q", "main")
    project.git("worktree", "add", "-q", "../hushfolder", "hushbranch")
    project.git("worktree", "add", "-q", "--detach", "../hushdetached")
    project.git("update-index", "--assume-unchanged", "docs/plans/overlooked.md")
    project.write(
        {
            "../hushfolder/shop/cart.py": "edited = True\n",
            "docs/plans/edited.md": plan("hushedited"),
            "docs/plans/overlooked.md": plan("hushoverlooked"),
            "docs/plans/hushname.md": plan("hushuntracked"),
            "docs/plans/ignored.md": plan("hushignored"),
            "docs/new-requirements.md": "- REQ-004 hushuntrackeddocument\n",
            "docs/old-requirements.md": "- REQ-003 hushediteddocument\n",
            "tests/test_hushfile.py": "from shop.cart import total\ndef test_hushtest(): total()\n",
            "shop/cart.py": "def total(items):\n    return 0\n\ndef hushfunction(): pass\n",
            "answers.yml": "frame:\n  success_signal: hushanswer\n",
            "issues.json": json.dumps([{"number": 5, "title": "hushexport", "state": "OPEN"}]),
        }
    )
    project.write({"junit.xml": results("<testcase classname='t' name='hushresult'/>")})
    run("reckon")
    project.write({"junit.xml": results()})
    run("build")
    run("reckon", "--tracker", "github")
    run("prospect", "github", "2")
    run("prospect", "docs/plans/cache.md", "--answers", "answers.yml", "--post")
    run("prospect", "-", "--post", stdin=plan(f"hushpiped {SECRET}"))
    for path in ("../elsewhere/far.md", "docs/plans/edited.md", "docs/plans/ignored.md"):
        run("prospect", path, "--post")
    return forge


def leaks(data):
    return sorted({found.decode() for found in LEAK.findall(data)})


def test_publishing_and_posting_send_none_of_it(project, forge, github, tmp_path):
    local = b"".join(path.read_bytes() for path in project.path.glob("content/*/*/*/*.json"))
    planted = "branch subject unpushed folder detached edited overlooked untracked ignored piped"
    planted += " outsideplan outsidedocument untrackeddocument editeddocument answer export"
    planted += " ticket ticketplan summary"
    assert {f"hush{word}" for word in planted.split()} <= set(leaks(local))

    indexed = b"".join(path.read_bytes() for path in project.path.glob("content/**/assets/*/*s.js"))
    assert {"hushresult", "hushuntracked", "hushuntrackeddocument"} <= set(leaks(indexed))

    summary = tmp_path / "summary.md"
    actions = {"GITHUB_STEP_SUMMARY": str(summary)}
    done = project.run("publish", "--pages-branch", "pages", env=actions)
    assert done.code == 0, done.err
    assert project.run("link", "GH-1", "--post").code == 0

    assert all(forge.ids(kind) for kind in ("reckonings", "prospects", "reflections"))
    assert any(path.endswith("tickets/GH-1/index.html") for path in forge.files("pages"))
    assert sum(path.endswith(("/tests.js", "/names.js")) for path in forge.files("pages")) == 2
    assert leaks(forge.everything() + summary.read_bytes()) == []
    assert github.comments
    assert leaks(repr([(r.path, r.query, r.body) for r in github.requests]).encode()) == []


def test_gh_deploy_sends_none_of_it(project, forge):
    done = project.spawn("gh-deploy", "--strict", module="mkdocs")

    assert done.code == 0, done.err
    assert any("/reckonings/2" in path for path in forge.files("gh-pages"))
    assert leaks(forge.everything()) == []
    assert "Held back" in done.err


def test_an_unpushed_commit_sends_none_of_it(project, forge):
    project.commit("Plan hushlater", {"docs/plans/done/hushlater.md": plan("hushlater")})

    done = project.run("publish", "--pages-branch", "pages")

    assert "origin lacks the commit" in done.out
    assert ARCHIVE not in forge.refs()
    assert leaks(forge.everything()) == []
