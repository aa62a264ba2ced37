"""The GitHub Actions workflow that `init --github-pages` writes."""

import json
import shlex

from markupsafe import Markup

from tallymark.git.default_branch import find_default_branch
from tallymark.project.session import Session
from tallymark.publish.workflow_source import own_source
from tallymark.render.templates import render

WORKFLOW = ".github/workflows/tallymark.yml"

_DEPLOYERS = ("deploy-pages", "gh-deploy", "gh-pages", "github-pages-deploy")
_INSTEAD_OF_IT = "If that is these docs, stop deploying them the old way."
_BESIDE_IT = (
    "To keep it, drop the two Pages steps and publish with"
    " `--pages-branch gh-pages --subdir health`."
)


def workflow_files(session: Session) -> dict[str, str]:
    requirement = own_source(session.workspace.root).requirement
    text = render(
        "publishing/workflow.yml.j2",
        branch=Markup(json.dumps(_default_branch(session))),
        requirement=requirement and Markup(shlex.quote(requirement)),
    )
    return {WORKFLOW: text}


def workflow_notes(session: Session) -> list[str]:
    """What someone must know before they commit the workflow."""
    notes = [
        f"Put your tests in the marked step of {WORKFLOW}, and under Settings > Pages on GitHub"
        " choose the source GitHub Actions.",
        "The Pages site of a private repository is public, unless the plan is Enterprise Cloud.",
    ]
    if obstacle := own_source(session.workspace.root).obstacle:
        notes.append(f"{obstacle} Mend the workflow's step `Install Tallymark`.")
    with_docs = str(session.workspace.section) != "."
    if with_docs:
        notes.append("The workflow builds your docs too, so have it install what they need.")
    if sign := _sign_of_other_pages(session):
        notes.append(
            f"This repository seems to have a Pages site already ({sign}), and the workflow would"
            f" replace it. {_INSTEAD_OF_IT if with_docs else _BESIDE_IT}"
        )
    return notes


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
