"""Finds and reads the plan that a request means, in any scope."""

from dataclasses import dataclass, field, replace

from tallymark.core.errors import InputError, ServiceError, UsageError
from tallymark.core.record import PrivateSource
from tallymark.core.redaction.scrubber import scrub
from tallymark.core.text import read_text
from tallymark.core.wording import counted
from tallymark.evidence.issues import Issue
from tallymark.evidence.plan import Plan
from tallymark.project.provenance import Drawn
from tallymark.project.session import Session
from tallymark.readers.plan_folders import folders_passed_over
from tallymark.readers.plans.read import read_plan, read_ticket, read_todos
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.load.plans import listed_plans, with_history
from tallymark.reports.prospect.load.request import ProspectRequest, User
from tallymark.reports.prospect.model.record import GoalFrom, Scope

STANDARD_INPUT = "standard input"
TICKET_SCOPES = ("linear", "github", "jira")
_PIPED = Drawn(private=[PrivateSource(kind="piped", name=STANDARD_INPUT)])
_WRITTEN_LINES = 50
_WRITTEN_FILES = 3


class NoPlanError(UsageError):
    """Nothing was given, and nothing was found."""


@dataclass(frozen=True)
class Intake:
    scope: Scope
    plan: Plan
    path: str | None = None
    commit: str | None = None
    """Where the repository is to be read. None is the working tree."""
    gaps: tuple[str, ...] = ()
    drawn: Drawn = field(default_factory=Drawn)
    """Where the plan itself came from."""


def take_in(session: Session, request: ProspectRequest, user: User) -> Intake:
    commit = _commit_at(session, request.at) if request.at else None
    if request.scope == "branch":
        return _branch(session, request, user)
    if request.scope in TICKET_SCOPES:
        return _ticket(session, request, user, commit)
    read = read_todos if request.scope == "todos" else read_plan
    if request.subject and request.subject != "-":
        name, text, drawn = _file(session, request.subject, commit)
        return Intake(request.scope, read(text, name, session.settings), name, commit, drawn=drawn)
    piped = user.piped_text() if request.text is None else request.text
    if piped is not None:
        plan = read(piped, STANDARD_INPUT, session.settings)
        return Intake(request.scope, plan, commit=commit, drawn=_PIPED)
    if request.subject or request.scope in ("todos", "file"):
        raise UsageError(f"`{request.scope}` needs a file, or text on standard input")
    return _open_plan(session, request.scope, commit, user)


def goal_of(context: PlanContext, given: str | None, user: User) -> tuple[str, GoalFrom]:
    plan, proposal = context.plan, context.proposal
    if given and given.strip():
        return scrub(given), "--goal"
    if plan.goal:
        return plan.goal, "plan"
    if proposal.goal:
        return proposal.goal.text, "plan"
    heading = proposal.title or plan.title or next((step.title for step in plan.steps), "")
    if said := user.goal(heading):
        return scrub(said), "user"
    return (heading, "heading") if heading else (plan.source, "name")


def _commit_at(session: Session, revision: str) -> str:
    if commit := session.git.is_repository and session.git.commit(revision):
        return commit
    raise InputError(f"there is no commit `{revision}`", remedy="Mend --at.")


def _file(session: Session, argument: str, commit: str | None) -> tuple[str, str, Drawn]:
    """With `--at`, the plan as it was then; one that is newer is read as it is now."""
    workspace, limit = session.workspace, session.settings.limits.document_bytes
    path = workspace.locate(argument)
    name = workspace.name_of(path)
    if commit and name in (tree := session.tree_at(commit)).files:
        return name, tree.read(name, limit), Drawn()
    drawn = Drawn(documents=[name], commits=[session.head] if session.head else [])
    # A link in the repository may have been put there by someone else.
    if path.is_symlink() and name in session.tree.files:
        return name, session.tree.read(name, limit), drawn
    return name, read_text(path, name, limit), drawn


def _open_plan(session: Session, scope: Scope, commit: str | None, user: User) -> Intake:
    listed = with_history(session, listed_plans(session))
    paths = [found.path for found in listed if found.is_open or found.fault]
    if not paths:
        done = f" ({counted(len(listed), 'plan')} carried out)" if listed else ""
        unread = list(folders_passed_over(session.tree.files, {found.path for found in listed}))
        seen = f"; the setting `plans` does not name {', '.join(unread[:3])}" if unread else ""
        raise NoPlanError(
            f"no open plan was found{done}{seen}",
            remedy="Name one, as in `tallymark prospect docs/plans/cache.md`, or pipe one in.",
        )
    path = user.pick_plan(paths) if paths[1:] else paths[0]
    name, text, drawn = _file(session, str(session.workspace.root / path), commit)
    return Intake(scope, read_plan(text, name, session.settings), name, commit, drawn=drawn)


def _ticket(session: Session, request: ProspectRequest, user: User, commit: str | None) -> Intake:
    from tallymark.trackers.connect import open_tracker, ticket_id

    if not request.subject:
        raise UsageError(f"`{request.scope}` needs a ticket's id")
    ticket, text = ticket_id(request.subject, request.scope), request.text
    if text is None:
        try:
            issue = open_tracker(session, request.scope).issue(ticket)
            is_public = session.is_teams_tracker(request.scope)
            drawn = Drawn(private=[] if is_public else [PrivateSource(kind="ticket", name=ticket)])
            plan = read_ticket(issue, session.settings)
            return Intake(request.scope, plan, commit=commit, drawn=drawn)
        except ServiceError as failure:
            text = user.pasted_ticket(ticket, failure)
            if text is None:
                failure.remedy = f"{failure.remedy or ''} Or pipe the ticket's text in.".strip()
                raise
    plan = read_ticket(Issue(ticket, "", text, "open"), session.settings)
    return Intake(request.scope, plan, commit=commit, drawn=_PIPED)


def _branch(session: Session, request: ProspectRequest, user: User) -> Intake:
    from tallymark.readers.plans.dialects.branch import read_branch

    if request.at:
        raise UsageError("--at does not go with `branch`, which is read from where it began")
    if not session.head:
        raise InputError("there is no commit here, so no branch", path=session.workspace.root.name)
    name = request.subject or session.git.ask("symbolic-ref", "-q", "--short", "HEAD") or "HEAD"
    branch = read_branch(session.git, name, session.settings, session.workspace.own_output())
    uncommitted = not all(step.label for step in branch.plan.steps)
    drawn = Drawn(
        private=[PrivateSource(kind="file", name=branch.plan.source)] if uncommitted else [],
        commits=[session.git.commit(name) or str(session.git.commit(f"origin/{name}"))],
        branches=[branch.plan.source] if session.git.commit(f"refs/heads/{name}") else [],
    )
    intake = Intake("branch", branch.plan, commit=branch.base, drawn=drawn)
    if branch.changed_lines <= _WRITTEN_LINES or branch.changed_files <= _WRITTEN_FILES:
        return intake
    warning = (
        f"The code is already written: {counted(branch.changed_lines, 'changed line')} in "
        f"{branch.changed_files} files. A prospect is of most use before the first edit."
    )
    if not user.go_on_with_written_code(warning):
        raise KeyboardInterrupt
    return replace(intake, gaps=(warning,))
