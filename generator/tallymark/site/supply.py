"""Gives each build its session and its pages: collected once, deployed, or kept live."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mkdocs.plugins import get_plugin_logger

from tallymark.archive.temporary import temporary_folder
from tallymark.collect import collect
from tallymark.core import escaping
from tallymark.core.errors import UsageError
from tallymark.core.record import KINDS
from tallymark.core.redaction.scrubber import scrub
from tallymark.pages.writer import Written, write_session_pages
from tallymark.project.session import Session
from tallymark.project.workspace import Workspace
from tallymark.startup import open_session

if TYPE_CHECKING:
    from tallymark.portfolio.run import Portfolio
    from tallymark.site.live.server import Live

log = get_plugin_logger("tallymark")


@dataclass(frozen=True)
class Command:
    """A `tallymark` command that drives MkDocs, and has the flags."""

    session: Session
    collect: Callable[[], object] = lambda: None
    """Collects, where the command has not done so before."""
    tell: Callable[["Portfolio"], object] = lambda _: None
    """Is given the portfolio, where the site is one."""


COMMAND: ContextVar[Command | None] = ContextVar("command", default=None)


def one_line(message: object) -> str:
    return escaping.terminal(scrub(str(message)))


class Supply:
    """It lasts from MkDocs' start to its end, which may hold many builds."""

    def __init__(self, command: str = "build", *, dirty: bool = False) -> None:
        self.live: Live | None = None
        self._serves = command == "serve"
        # mike publishes what `mkdocs build` writes, and tells plugins so by this variable.
        self._deploys = command == "gh-deploy" or "MIKE_DOCS_VERSION" in os.environ
        self._dirty = dirty
        self._started = False
        self._deployed: Session | None = None
        self._stored: tuple[object, Written] | None = None
        self._portfolio: tuple[Workspace, Written] | None = None
        self._held = ExitStack()

    def prepare(self, session: Session, remote: str) -> tuple[Session, Written]:
        if session.settings.portfolio:
            return self._prepare_portfolio(session)
        if not self._started:
            self._start(session, remote)
            self._started = True
        if self.live:
            return self._prepare_live(self.live, session.workspace)
        session = self._deployed or session
        return session, self._stored_pages(session)

    def close(self) -> None:
        self._held.close()

    def _prepare_live(self, live: "Live", workspace: Workspace) -> tuple[Session, Written]:
        session = open_session(workspace, in_a_build=True)  # HEAD may have moved.
        written = self._stored_pages(session, session.head, session.branch)
        live.refresher.note_archive(workspace, _ids(session))
        if live.refresher.previews.differ:
            session = live.refresher.previews.session(workspace)
            written = write_session_pages(session)
        live.following.note(entry for kind in KINDS for entry in session.archive.line(kind))
        return session, written

    def _prepare_portfolio(self, session: Session) -> tuple[Session, Written]:
        """A server reads the projects again only when its settings change."""
        from tallymark.portfolio.run import make_portfolio, open_portfolio

        session = open_portfolio(session.workspace, session.progress)
        if not self._portfolio or self._portfolio[0] != session.workspace:
            portfolio = make_portfolio(session)
            self._portfolio = session.workspace, portfolio.written
            # No warning: a strict build that failed would leave the old, better site up.
            for project in (each for each in portfolio.projects if each.why):
                log.info(one_line(f"{project.name} is {project.status}: {project.why}"))
            if command := COMMAND.get():
                command.tell(portfolio)
        return session, self._portfolio[1]

    def _start(self, session: Session, remote: str) -> None:
        if self._serves and session.settings.collect:
            from tallymark.site.live.server import Live

            self.live = Live(session.workspace, self._held.enter_context(temporary_folder()))
            self._held.callback(self.live.close)
        if command := COMMAND.get():
            command.collect()
        elif self._deploys:
            self._deployed = self._deploy(session.workspace, remote)
        elif session.settings.collect:
            # A session of its own, since what this one has read of the archive would be stale.
            for failure in collect(open_session(session.workspace, in_a_build=True)).failures:
                log.warning(one_line(failure))

    def _deploy(self, workspace: Workspace, remote: str) -> Session:
        from tallymark.publish.public import deploying

        if self._dirty:
            raise UsageError(
                "--dirty would deploy the private reports of earlier builds", remedy="Leave it out."
            )
        session, warnings, held = self._held.enter_context(deploying(workspace, remote))
        for warning in warnings:
            log.warning(one_line(warning))
        for line in held:
            log.info(one_line(line))
        return session

    def _stored_pages(self, session: Session, *checkout: str | None) -> Written:
        """Leaves the archive alone while it is as it was: even its lock may set off a rebuild."""
        archive = session.archive
        state = session.workspace, _ids(session), checkout
        if self._stored and self._stored[0] == state:
            written = self._stored[1]
            if all(archive.file(name).exists() for name in written.files):
                return written
        self._stored = state, write_session_pages(session)
        return self._stored[1]


def _ids(session: Session) -> set[str]:
    return {report_id for kind in KINDS for report_id in session.archive.ids(kind)}
