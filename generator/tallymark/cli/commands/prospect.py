"""`tallymark prospect`."""

import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any, Literal, get_args

import click

from tallymark.archive.store import Report
from tallymark.cli import options, output
from tallymark.cli.prospect_asks import AtTerminal, Unattended, has_terminal
from tallymark.core import escaping
from tallymark.core.errors import UsageError
from tallymark.core.wording import listed
from tallymark.project.session import Session
from tallymark.project.workspace import Workspace
from tallymark.reports.prospect.brief import brief_lines
from tallymark.reports.prospect.load.intake import TICKET_SCOPES, NoPlanError
from tallymark.reports.prospect.model.record import VERDICTS, Prospect, Scope, Verdict
from tallymark.reports.prospect.run import ProspectRequest, prospect, suggest
from tallymark.startup import open_session

FAILED_ON = 10
_SCOPES: dict[str, Scope] = {scope: scope for scope in get_args(Scope)}


@click.command(epilog="Example: tallymark prospect docs/plans/add-cache.md --fail-on HOLD")
@click.argument("scope", required=False)
@click.argument("arg", required=False)
@click.option("--session", "flag_session", is_flag=True, help="The scope `session`.")
@click.option("--todos", "flag_todos", is_flag=True, help="The scope `todos`.")
@click.option("--plan", "flag_file", metavar="PATH", help="The scope `file`.")
@click.option("--branch", "flag_branch", metavar="NAME", help="The scope `branch`.")
@click.option("--linear", "flag_linear", metavar="ID", help="The scope `linear`.")
@click.option("--github", "flag_github", metavar="N", help="The scope `github`.")
@click.option("--jira", "flag_jira", metavar="KEY", help="The scope `jira`.")
@click.option("--goal", metavar="TEXT", help="What the plan is for, in place of what it says.")
@click.option("--no-source", is_flag=True, help="Skip the search for evidence.")
@click.option(
    "--lens",
    type=click.Choice(["overbuild"], case_sensitive=False),
    help="Also ask of each step whether less would do.",
)
@click.option("--at", metavar="REV", help="Read the repository as of a commit; judge ticked steps.")
@click.option("--answers", type=Path, metavar="FILE", help="Answers to the asks, in YAML or JSON.")
@click.option("--assist", metavar="COMMAND", help="A program to put the open asks to.")
@click.option("--no-ask", is_flag=True, help="Ask nothing, even at a terminal.")
@click.option(
    "--fail-on",
    type=click.Choice(VERDICTS, case_sensitive=False),
    metavar="VERDICT",
    help=f"Exit 10 at this verdict or a graver one: {', '.join(VERDICTS)}.",
)
@click.option("--post", is_flag=True, help="Put the verdict and the link on the plan's tickets.")
@click.option("--linear-post", is_flag=True, help="The same, on Linear.")
@click.option("--dry-run", is_flag=True, help="Print what would be posted, and post nothing.")
@click.option("--suggest", "only_suggest", is_flag=True, help="Only say if it is worth a prospect.")
@click.option("--brief", is_flag=True, help="Print only the verdict, the findings and the asks.")
@options.as_json
@options.no_save
@options.in_workspace
def command(
    workspace: Workspace,
    scope: str | None,
    arg: str | None,
    goal: str | None,
    no_source: bool,
    lens: Literal["overbuild"] | None,
    at: str | None,
    answers: Path | None,
    assist: str | None,
    no_ask: bool,
    fail_on: Verdict | None,
    post: bool,
    linear_post: bool,
    dry_run: bool,
    only_suggest: bool,
    brief: bool,
    as_json: bool,
    no_save: bool,
    **flags: Any,
) -> int:
    """Make a pre-mortem of a plan, before the first edit.

    \b
    SCOPE and ARG say where the plan is. A first argument that is no scope is a path.
      plan, session    standard input, else the one open plan (`-` waits for the input)
      todos [PATH]     a checklist or a JSON to-do list, from a file or standard input
      file PATH        a Markdown or HTML plan
      branch [NAME]    what the branch has that the default branch lacks
      linear ID, github N, jira KEY    a ticket
    """
    named, subject = _scope_of(scope, arg, flags)
    if dry_run and not (post or linear_post):
        raise UsageError("--dry-run goes with --post or --linear-post")
    if brief and as_json:
        raise UsageError("give --brief or --json, and not both")
    request = ProspectRequest(named, subject, None, goal, not no_source, lens, at, answers, assist)
    limit, waits = workspace.settings.limits.document_bytes, subject == "-"
    if only_suggest:
        with suppress(NoPlanError):
            _offer(open_session(workspace, save=False), request, Unattended(limit, waits=waits))
        return 0
    asks = has_terminal() and not (no_ask or brief)
    # A bar would be drawn over the questions.
    with nullcontext(lambda _: None) if asks else output.progress() as progress:
        session = open_session(workspace, save=not no_save, progress=progress)
        report = prospect(
            session, request, (AtTerminal if asks else Unattended)(limit, waits=waits)
        )
    if brief:
        for line in brief_lines(report.record):
            output.say(line)
    else:
        _show(report, as_json=as_json)
    if post or linear_post:
        tracker = "linear" if linear_post else None
        _post(session, report.record, tracker, dry_run=dry_run, as_json=as_json)
    is_met = fail_on and VERDICTS.index(report.record.verdict) >= VERDICTS.index(fail_on)
    return FAILED_ON if is_met else 0


def _scope_of(
    first: str | None, second: str | None, flags: dict[str, Any]
) -> tuple[Scope, str | None]:
    """The scope and its subject, from the arguments or from a flag."""
    flagged = [(name.removeprefix("flag_"), value) for name, value in flags.items() if value]
    words = [word for word in (first, second) if word is not None]
    for name, value in flagged:
        words = [name, *([] if value is True else [value]), *words]
    if words and words[0].lower() not in _SCOPES:
        words.insert(0, "file")
    if words[2:] or flagged[1:]:
        raise UsageError(
            "give one scope, and at most one path, ticket or branch",
            remedy=f"The scopes are {listed(list(_SCOPES))}.",
        )
    return _SCOPES[words[0].lower()] if words else "plan", words[1] if words[1:] else None


def _offer(session: Session, request: ProspectRequest, user: Unattended) -> None:
    intake, reasons = suggest(session, request, user)
    if reasons:
        subject = intake.path or request.subject
        words = [intake.scope, escaping.shell(subject)] if subject else [intake.scope]
        output.say(
            f"This plan {listed(reasons)}. Check it first: tallymark prospect {' '.join(words)}"
        )


def _show(report: Report[Prospect], *, as_json: bool) -> None:
    if not as_json and sys.stdout.isatty():
        from rich.console import Console
        from rich.markdown import Markdown

        from tallymark.reports.prospect.pages import render_for_terminal

        Console().print(Markdown(render_for_terminal(report.record)), "")
    output.announce(report, as_json=as_json)


def _post(
    session: Session, record: Prospect, tracker: str | None, *, dry_run: bool, as_json: bool
) -> None:
    from tallymark.cli.posting import show_postings
    from tallymark.publish.post import post_report

    tickets = None
    if record.scope in TICKET_SCOPES:
        tickets, tracker = [record.source.name], tracker or record.scope
    postings = post_report(session, record, tickets=tickets, tracker=tracker, dry_run=dry_run)
    show_postings(postings, err=as_json)
