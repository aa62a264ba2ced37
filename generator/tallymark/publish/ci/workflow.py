"""The GitHub Actions workflows that `init --github-pages` writes."""

import json
import shlex

from markupsafe import Markup

from tallymark.git.default_branch import find_default_branch
from tallymark.project.session import Session
from tallymark.publish.ci.workflow_source import own_source
from tallymark.render.templates import render

WORKFLOW = ".github/workflows/tallymark.yml"
REVIEW_WORKFLOW = ".github/workflows/tallymark-review.yml"

_PAGES_BRANCH = "gh-pages"
_DEPLOYERS = ("deploy-pages", "gh-deploy", "gh-pages", "github-pages-deploy")
_INSTEAD_OF_IT = "If that is these docs, stop deploying them the old way."
_BESIDE_IT = "To keep it, deploy it from that branch too, and add `--subdir health` to `publish`."

# Where a workflow finds each variable that a tracker needs.
_VARIABLES = {
    "github": {"GITHUB_TOKEN": "github.token"},
    "linear": {"LINEAR_API_KEY": "secrets.LINEAR_API_KEY"},
    "jira": {
        "JIRA_URL": "vars.JIRA_URL",
        "JIRA_EMAIL": "secrets.JIRA_EMAIL",
        "JIRA_API_TOKEN": "secrets.JIRA_API_TOKEN",
    },
}


def workflow_files(session: Session) -> dict[str, str]:
    address = own_source(session.workspace.root).requirement
    requirement = address and Markup(shlex.quote(address))
    publishing = render(
        "publishing/workflow.yml.j2",
        branch=Markup(json.dumps(_default_branch(session))),
        requirement=requirement,
        tracker=_tracker(session),
        variables=_VARIABLES.get(_tracker(session), {}),
        flags="" if session.settings.pages_branch else f" --pages-branch {_PAGES_BRANCH}",
    )
    review = render("publishing/review.yml.j2", requirement=requirement)
    return {WORKFLOW: publishing, REVIEW_WORKFLOW: review}


def workflow_notes(session: Session) -> list[str]:
    """What someone must know before they commit the workflows."""
    branch = session.settings.pages_branch or _PAGES_BRANCH
    notes = [
        "Put your tests in the marked step of both workflows. After the first run, under"
        f" Settings > Pages on GitHub, choose to deploy from the branch {branch}.",
        "The Pages site of a private repository is public, unless the plan is Enterprise Cloud.",
    ]
    sources = _VARIABLES.get(_tracker(session), {}).values()
    if needed := [source for source in sources if not source.startswith("github.")]:
        notes.append(f"For the tracker, give the repository {', '.join(needed)}.")
    if obstacle := own_source(session.workspace.root).obstacle:
        notes.append(f"{obstacle} Mend the workflows' step `Install Tallymark`.")
    with_docs = str(session.workspace.section) != "."
    if with_docs:
        notes.append("The workflow builds your docs too, so have it install what they need.")
    if sign := _sign_of_other_pages(session):
        notes.append(
            f"This repository seems to have a Pages site already ({sign}), and it can have only"
            f" one. {_INSTEAD_OF_IT if with_docs else _BESIDE_IT}"
        )
    return notes


def _tracker(session: Session) -> str:
    return (session.settings.tracker or "").lower()


def _default_branch(session: Session) -> str:
    git = session.git
    if git.is_repository and (found := find_default_branch(git, session.settings.default_branch)):
        return found.name
    return git.ask("symbolic-ref", "-q", "--short", "HEAD") or "main"


def _sign_of_other_pages(session: Session) -> str | None:
    own = session.workspace.root / WORKFLOW
    for path in sorted(own.parent.glob("*.y*ml")):
        text = path.read_bytes() if path != own and path.is_file() else b""
        if any(word.encode() in text for word in _DEPLOYERS):
            return session.workspace.name_of(path)
    if session.git.ask("for-each-ref", "refs/heads/gh-pages", "refs/remotes/*/gh-pages"):
        return "the branch gh-pages"
    return None
