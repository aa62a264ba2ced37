"""What every tracker offers, and how Tallymark keeps to one comment of its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from time import sleep
from typing import Any, Literal

from tallymark.core.redaction.scrubber import Scrubber
from tallymark.evidence.issues import Issue
from tallymark.trackers.comment import Comment, Link, is_tallymarks
from tallymark.trackers.failures import DeniedError, NoAnswerError, NotFoundError, unexpected

Outcome = Literal["created", "updated", "unchanged"]

_PAUSES_BEFORE_LOOKING = (0, 2, 5)


@dataclass(frozen=True)
class Posted:
    """A comment that stands on a ticket."""

    id: str
    author: str
    created: str
    """In ISO 8601."""
    text: str
    body: Any
    """In the tracker's own markup."""


class Tracker(ABC):
    """Every failure is a `ServiceError`."""

    service: str

    def issue(self, ticket: str) -> Issue:
        return _scrubbed(self._issue(ticket), Scrubber())

    def issues(self) -> list[Issue]:
        """All of them, open and closed."""
        scrubber = Scrubber()
        # One that is edited meanwhile can come on two pages.
        return list({issue.id: _scrubbed(issue, scrubber) for issue in self._issues()}.values())

    def post(self, ticket: str, comment: Comment, *, create: bool = True) -> Outcome:
        """Brings the ticket's comment on this kind of report up to date, or may `create` it."""
        handle, body = self._handle(ticket), self._body(comment)
        earlier = self._tallymarks(handle, comment.kind)
        for posted in sorted(earlier, key=lambda posted: posted.created, reverse=True):
            if self._is_same(posted.body, body):
                return "unchanged"
            if self._replace(handle, posted, body):
                return "updated"
        if not create:
            return "unchanged"
        try:
            self._create(handle, body)
        except NoAnswerError as error:
            if not self._arrives(handle, comment.kind, {posted.id for posted in earlier}):
                raise NoAnswerError(
                    error.cause,
                    remedy=f"The comment is not on {ticket} yet. Posting again will not repeat it.",
                ) from None
        return "created"

    def attach(self, ticket: str, link: Link) -> None:  # noqa: B027
        """Lists the link once among the ticket's links, where the tracker has such a list."""

    def _is_same(self, stored: Any, body: Any) -> bool:
        return bool(stored == body)

    def _replace(self, handle: str, posted: Posted, body: Any) -> bool:
        """False where it is another account's. To pass over our own would add one at each run."""
        try:
            self._update(handle, posted.id, body)
        except (DeniedError, NotFoundError) as refusal:
            if posted.author != self._account():
                return False
            raise DeniedError(
                f"Tallymark's comment cannot be updated: {refusal.cause}",
                remedy="Let this account edit its own comments, or delete that comment.",
            ) from None
        return True

    def _arrives(self, handle: str, kind: str, known: set[str]) -> bool:
        """Looks for a comment whose fate is unknown. Sent again, it might stand there twice."""
        for pause in _PAUSES_BEFORE_LOOKING:
            sleep(pause)
            if any(posted.id not in known for posted in self._tallymarks(handle, kind)):
                return True
        return False

    def _tallymarks(self, handle: str, kind: str) -> list[Posted]:
        return [posted for posted in self._comments(handle) if is_tallymarks(posted.text, kind)]

    def _whole(self, item: Any, *keys: str) -> dict[str, Any]:
        """An object that has those keys. Guessing at a missing state would make a false count."""
        for key in keys:
            if not isinstance(item, dict) or item.get(key) in (None, ""):
                raise unexpected(self.service, f"something that has no `{key}`")
        return dict(item)

    def _list(self, items: Any, *keys: str) -> list[dict[str, Any]]:
        if not isinstance(items, list):
            raise unexpected(self.service, "no list where one was due")
        return [self._whole(item, *keys) for item in items]

    @abstractmethod
    def _issue(self, ticket: str) -> Issue: ...

    @abstractmethod
    def _issues(self) -> Iterable[Issue]: ...

    @abstractmethod
    def _handle(self, ticket: str) -> str:
        """The name by which the service knows the ticket."""

    @abstractmethod
    def _account(self) -> str:
        """The `author` of what this token writes."""

    @abstractmethod
    def _body(self, comment: Comment) -> Any: ...

    @abstractmethod
    def _comments(self, handle: str) -> Iterable[Posted]: ...

    @abstractmethod
    def _create(self, handle: str, body: Any) -> None: ...

    @abstractmethod
    def _update(self, handle: str, comment_id: str, body: Any) -> None: ...


def _scrubbed(issue: Issue, scrub: Scrubber) -> Issue:
    return replace(
        issue,
        title=scrub(issue.title),
        body=scrub(issue.body),
        status=scrub(issue.status),
    )
