"""Opens the tracker that a run asks for. Without its token, no client is even loaded."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from tallymark.core.errors import ServiceError, TallymarkError, UsageError
from tallymark.evidence.issues import Issue
from tallymark.project.session import Session
from tallymark.project.settings.publishing import TRACKERS
from tallymark.trackers.addresses import address_of
from tallymark.trackers.failures import DeniedError, NotFoundError

if TYPE_CHECKING:
    from tallymark.trackers.tracker import Tracker

_TOKENS = {
    "github": ("GITHUB_TOKEN", "GH_TOKEN"),
    "linear": ("LINEAR_API_KEY",),
    "jira": ("JIRA_API_TOKEN",),
}

# A prospect goes on without its tickets, so it does not wait long for them.
_MOST_CONTEXT_TICKETS = 10
_CONTEXT_TIMEOUT = 10


def ticket_id(text: str, tracker: str | None = None) -> str:
    """`GH-12` for `12` or `#12`, and `ENG-1` for `eng-1`. It must suit the `tracker`."""
    found = re.fullmatch(r"(?:#|([A-Z][A-Z0-9_]{0,30})-)?([0-9]{1,12})", text.strip().upper())
    if not found:
        raise UsageError(
            f"`{text}` is no ticket's id", remedy="Give one like ENG-123, or a number for GitHub."
        )
    if tracker == "github" and found[1] not in (None, "GH"):
        raise UsageError(f"`{text}` is no GitHub issue", remedy="Give its number.")
    if tracker in ("linear", "jira") and not found[1]:
        raise UsageError(
            f"`{text}` is no ticket's id in {tracker.title()}",
            remedy=f"Give it with its prefix, like ENG-{found[2]}.",
        )
    return found[0] if found[1] else f"GH-{int(found[2])}"


def open_tracker(session: Session, name: str, *, in_a_hurry: bool = False) -> "Tracker":
    """Makes no request. A tracker opened `in_a_hurry` tries nothing twice."""
    name, settings = name.lower(), session.settings
    if name not in TRACKERS:
        raise UsageError(f"there is no tracker `{name}`", remedy=f"Give {', '.join(TRACKERS)}.")
    if not (token := _token(name)):
        raise ServiceError(
            f"there is no token for {name}", remedy=f"Set {' or '.join(_TOKENS[name])}."
        )
    from tallymark.trackers.github import GitHub
    from tallymark.trackers.http import Access
    from tallymark.trackers.jira import Jira
    from tallymark.trackers.linear import Linear

    timeout, patience = settings.tracker_timeout, settings.tracker_patience
    if in_a_hurry:
        timeout, patience = min(timeout, _CONTEXT_TIMEOUT), 0
    access = Access(address_of(name, settings), token, timeout, patience)
    if name == "github":
        return GitHub(access, _github_repository(session, access.url))
    keys = _own_prefixes(session, name) or [p for p in settings.ticket_prefixes if p != "GH"]
    if name == "linear":
        return Linear(access, keys)
    return Jira(access, _variable("JIRA_EMAIL"), keys, cloud=is_jira_cloud(session))


def is_jira_cloud(session: Session) -> bool:
    deployment = session.settings.jira_deployment
    return deployment == "cloud" if deployment else bool(_variable("JIRA_EMAIL"))


def trackers_for(session: Session, ticket: str) -> list[str]:
    """The trackers that may hold a ticket, by its prefix, else `tracker`, else their tokens."""
    prefix = ticket.rpartition("-")[0]
    if prefix == "GH":
        return ["github"]
    names = ("linear", "jira")
    return (
        [name for name in names if prefix in _own_prefixes(session, name)]
        or [name for name in names if name == (session.settings.tracker or "").lower()]
        or list(filter(_token, names))
    )


def ticket_context(session: Session, tickets: Sequence[str]) -> dict[str, Issue]:
    """The issues that can be had, by the id that was asked for."""
    if not session.settings.ticket_context:
        return {}
    found = {ticket: _context(session).issue(ticket) for ticket in tickets[:_MOST_CONTEXT_TICKETS]}
    return {ticket: issue for ticket, issue in found.items() if issue}


class _Context:
    """A build reads many plans. It asks for a ticket once, and gives up on a tracker that fails."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._issues: dict[str, Issue | None] = {}
        self._trackers: dict[str, Tracker] = {}
        self._failed: set[str] = set()

    def issue(self, ticket: str) -> Issue | None:
        if ticket not in self._issues:
            answers = (self._ask(name, ticket) for name in trackers_for(self._session, ticket))
            self._issues[ticket] = next(filter(None, answers), None)
        return self._issues[ticket]

    def _ask(self, name: str, ticket: str) -> Issue | None:
        if name in self._failed:
            return None
        try:
            if name not in self._trackers:
                self._trackers[name] = open_tracker(self._session, name, in_a_hurry=True)
            return self._trackers[name].issue(ticket)
        except (NotFoundError, DeniedError):
            return None
        except TallymarkError:
            self._failed.add(name)
            return None


@lru_cache(maxsize=1)
def _context(session: Session) -> _Context:
    return _Context(session)


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _token(name: str) -> str:
    return next(filter(None, map(_variable, _TOKENS[name])), "")


def _own_prefixes(session: Session, name: str) -> list[str]:
    keys = session.settings.linear_teams
    if name == "jira":
        keys = session.settings.jira_projects or _variable("JIRA_PROJECT").replace(",", " ").split()
    return [key.upper() for key in keys]


def _github_repository(session: Session, api: str) -> str:
    """Only a remote on the API's own host counts: elsewhere the same name is someone else's."""
    host = re.sub(r"^\w+://(?:api\.)?|[:/].*", "", api.lower())
    remotes = (remote.path for remote in session.remotes.values() if remote.host == host)
    name = session.settings.github_repository or _variable("GITHUB_REPOSITORY") or next(remotes, "")
    if not re.fullmatch(r"[\w-]+/(?!\.\.?$)[\w.-]+", name, re.ASCII):
        raise ServiceError(
            "it is not known which repository on GitHub holds the issues",
            remedy="Give `owner/name` in the setting `github_repository`, or in GITHUB_REPOSITORY.",
        )
    return name
