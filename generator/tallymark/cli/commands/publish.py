"""`tallymark publish`."""

import logging
from typing import TYPE_CHECKING

import click

from tallymark.archive.published import BRANCH
from tallymark.cli.collecting import relay_mkdocs, tell_collected
from tallymark.cli.options import in_workspace
from tallymark.cli.output import progress, say, shown, warn
from tallymark.cli.trust import refuse_strangers_transport
from tallymark.core.errors import UsageError
from tallymark.core.redaction.scrubber import scrub
from tallymark.core.wording import counted
from tallymark.project.workspace import Workspace
from tallymark.startup import open_session

if TYPE_CHECKING:
    from tallymark.publish.run import Publication

_RATCHET_TRIPPED = 3


@click.command(
    "publish", epilog="Example: tallymark publish --pages-branch gh-pages --subdir health"
)
@click.option("--remote", default="origin", show_default=True, metavar="NAME", help="The remote.")
@click.option("--pages-branch", metavar="BRANCH", help="Also commit the site to this branch.")
@click.option("--subdir", metavar="DIR", help="The folder of that branch that takes the site.")
@click.option("--dry-run", is_flag=True, help="Collect and build, and say what would be pushed.")
@click.option("--pull", is_flag=True, help="Only bring the published records into the archive.")
@click.option(
    "--include",
    multiple=True,
    metavar="ID",
    help="Send this report though it is held back as private, or `all` of them. May be repeated.",
)
@in_workspace
def command(
    workspace: Workspace,
    remote: str,
    pages_branch: str | None,
    subdir: str | None,
    dry_run: bool,
    pull: bool,
    include: tuple[str, ...],
) -> int:
    """Fetch the history from the branch tallymark-archive, collect, push the new records there,
    and build the site in .tallymark/site.

    It collects from what is committed, and holds back the reports that drew on anything private or
    on a commit that the remote lacks. It never forces, and leaves the working tree, the index and
    the current branch alone. If the ratchet tripped it publishes all the same, and then exits 3.
    """
    refuse_strangers_transport(workspace)
    if not pull:
        workspace = workspace.with_flags(pages_branch=pages_branch, pages_subdir=subdir)
        return _publish(workspace, remote, include, dry_run=dry_run)
    if pages_branch or subdir or dry_run or include:
        raise UsageError("--pull pushes nothing, and takes only --remote")
    return _pull(workspace, remote)


def _pull(workspace: Workspace, remote: str) -> int:
    from tallymark.publish.run import pull

    with progress() as tell:
        pulled = pull(open_session(workspace, progress=tell), remote)
    say(f"Took in {counted(pulled, 'new record')} from {BRANCH}. To browse them: tallymark serve")
    return 0


def _publish(workspace: Workspace, remote: str, include: tuple[str, ...], *, dry_run: bool) -> int:
    from tallymark.publish.ci.step_summary import tell_actions
    from tallymark.publish.run import publish
    from tallymark.site.builder import build_site

    relay_mkdocs(logging.WARNING)
    with progress() as tell:
        session = open_session(workspace, in_a_build=True, progress=tell)
        done = publish(
            session,
            remote,
            build_site,
            include=include,
            dry_run=dry_run,
        )
    code = tell_collected(session, done.collected)
    _tell_pushes(done, workspace.settings.pages_branch)
    for warning in done.warnings:
        warn(warning)
    tell_actions(done)
    return _RATCHET_TRIPPED if done.collected.tripped else code


def _tell_pushes(done: "Publication", branch: str | None) -> None:
    from tallymark.publish.ci.actions import in_actions
    from tallymark.publish.public import held_lines

    pushed = "Would push" if done.dry_run else "Pushed"
    if done.pulled:
        say(f"Took in {counted(done.pulled, 'record')} from {BRANCH}.")
    if done.pushed:
        say(f"{pushed} {counted(len(done.pushed), 'record')} to {BRANCH}.")
    else:
        say(f"{BRANCH} has every {'public ' * bool(done.held)}record already.")
    for path in done.pushed if done.dry_run else ():
        say(f"  {path}")
    for line in held_lines(done.held):
        say(line)
    if done.held:
        say("To send one all the same: tallymark publish --include ID")
    say(f"The site is in {shown(done.site)}.")
    if done.pages:
        written, removed = counted(len(done.pages.written), "file"), len(done.pages.removed)
        address = f" Its address: {scrub(done.url)}" if done.url else ""
        say(f"{pushed} the site to {branch}: {written} written, {removed:,} removed.{address}")
    elif branch:
        say(f"{branch} has this site already.")
    elif not in_actions():
        say("It is not online until a workflow deploys it, or you add --pages-branch gh-pages.")
