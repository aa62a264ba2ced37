"""What `build` and `serve` share: collecting aloud, and passing on what MkDocs says."""

import logging

from tallymark.cli.output import announce, complain, progress, say, warn
from tallymark.collect import Collected, collect
from tallymark.core.record import KINDS
from tallymark.project.session import Session
from tallymark.project.workspace import Workspace
from tallymark.startup import open_session

_MOST_ANNOUNCED = 5


def collect_aloud(workspace: Workspace) -> int:
    """Collects, prints what came of it, and gives the exit code of the first failure."""
    with progress() as tell:
        session = open_session(workspace, in_a_build=True, progress=tell)
        collected = collect(session)
    return tell_collected(session, collected)


def tell_collected(session: Session, collected: Collected) -> int:
    prospects = [report for report in collected.reports if report.record.kind == "prospect"]
    crowded = len(prospects) > _MOST_ANNOUNCED
    for report in collected.reports:
        if not (crowded and report.record.kind == "prospect"):
            announce(report)
    if crowded:
        say(f"Prospects of {len(prospects)} plans are on the site.", bold=True)
    for fault in (fault for kind in KINDS for fault in session.archive.faults(kind)):
        warn(f"skipped {fault}")
    for failure in collected.failures:
        complain(failure)
    return next((failure.exit_code for failure in collected.failures), 0)


class _Relay(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # An error comes back as an exception, and is printed then.
        if record.levelno == logging.WARNING:
            warn(record.getMessage())
        elif record.levelno < logging.WARNING:
            say(record.getMessage(), err=True)


def relay_mkdocs(level: int) -> None:
    logger = logging.getLogger("mkdocs")
    logger.setLevel(level)
    if not any(isinstance(handler, _Relay) for handler in logger.handlers):
        logger.addHandler(_Relay())
