"""GitHub's issues, through its REST API."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any
from urllib.parse import quote

import httpx

from tallymark.core.loose_json import object_of, text_of
from tallymark.evidence.issues import Issue
from tallymark.readers.issues.github import issue_of
from tallymark.trackers.comment import Comment, as_markdown
from tallymark.trackers.failures import DeniedError, cut_short
from tallymark.trackers.http import Access, Http, body_of, number_in
from tallymark.trackers.tracker import Posted, Tracker

PULL_REQUEST = "PR-"
"""Before a number, it names a pull request, which takes comments as an issue does."""

_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
_INSIDERS = ("OWNER", "MEMBER", "COLLABORATOR")
_AN_APP = "[bot]"  # The token of an app cannot ask which app it is.


class _Http(Http):
    service = "GitHub"
    token_variable = "GITHUB_TOKEN"

    def is_throttled(self, response: httpx.Response) -> bool:
        if response.status_code != 403:
            return super().is_throttled(response)
        # A 403 is also how a missing permission is told, and no waiting mends that.
        return (
            "retry-after" in response.headers
            or number_in(response, "x-ratelimit-remaining") == 0
            or "rate limit" in text_of(object_of(body_of(response)).get("message")).lower()
        )

    def quota_returns(self, response: httpx.Response) -> float | None:
        used_up = number_in(response, "x-ratelimit-remaining") == 0
        return number_in(response, "x-ratelimit-reset") if used_up else None


class GitHub(Tracker):
    service = _Http.service

    def __init__(self, access: Access, repository: str) -> None:
        self._http = _Http(access, f"Bearer {access.token}", **_HEADERS)
        self._issues_path = f"/repos/{repository}/issues"

    def _issue(self, ticket: str) -> Issue:
        return self._issue_of(self._http.json(self._fetch(ticket)))

    def _issues(self) -> Iterator[Issue]:
        # Oldest first, so that an issue filed meanwhile moves no other to another page.
        url = self._http.address(self._issues_path, state="all", sort="created", direction="asc")
        for item in self._pages(url):
            if "pull_request" not in item:
                yield self._issue_of(item)

    def _issue_of(self, answer: Any) -> Issue:
        item = self._whole(answer, "number", "state")
        # An issue only counts its open blockers, so they cost a request where there are any.
        if object_of(item.get("issue_dependencies_summary")).get("blocked_by"):
            path = f"{self._issues_path}/{text_of(item['number'])}/dependencies/blocked_by"
            item["blockedBy"] = list(self._pages(self._http.address(path)))
        return issue_of(item)

    def _handle(self, ticket: str) -> str:
        """The address that it has now, which is another if it was moved."""
        if ticket.startswith(PULL_REQUEST):
            # It cannot move, and to fetch it as an issue takes one more permission.
            number = ticket.removeprefix(PULL_REQUEST)
            return str(self._http.address(f"{self._issues_path}/{number}"))
        return str(self._fetch(ticket).url.copy_with(query=None, fragment=None))

    def _account(self) -> str:
        return self._login

    def _body(self, comment: Comment) -> str:
        return as_markdown(comment)

    def _comments(self, handle: str) -> Iterator[Posted]:
        for item in self._pages(httpx.URL(f"{handle}/comments")):
            # Anyone can write a look-alike on a public issue, and edit it after we have.
            user = object_of(item.get("user"))
            author = _AN_APP if user.get("type") == "Bot" else text_of(user.get("login"))
            trusted = item.get("author_association") in _INSIDERS or author == _AN_APP
            if trusted or author == self._login:
                created, body = text_of(item.get("created_at")), text_of(item.get("body"))
                yield Posted(text_of(item["id"]), author, created, body, body)

    def _create(self, handle: str, body: Any) -> None:
        url = httpx.URL(f"{handle}/comments")
        response = self._http.send("POST", url, {"body": body}, repeatable=False)
        self._whole(self._http.json(response), "id")

    def _update(self, handle: str, comment_id: str, body: Any) -> None:
        url = httpx.URL(handle).join(f"comments/{quote(comment_id, safe='', errors='replace')}")
        self._http.send("PATCH", url, {"body": body})

    @cached_property
    def _login(self) -> str:
        with suppress(DeniedError):  # The token of an app, as in Actions, is no user's.
            response = self._http.send("GET", self._http.address("/user"))
            return text_of(self._whole(self._http.json(response), "login")["login"])
        return _AN_APP

    def _fetch(self, ticket: str) -> httpx.Response:
        number = ticket.removeprefix("GH-")
        return self._http.send("GET", self._http.address(f"{self._issues_path}/{number}"))

    def _pages(self, url: httpx.URL) -> Iterator[dict[str, Any]]:
        url = url.copy_set_param("per_page", 100)
        seen = set()
        while url not in seen:
            seen.add(url)
            response = self._http.send("GET", url)
            yield from self._list(self._http.json(response), "id")
            if "next" not in response.links:
                return
            url = self._http.follow(response, response.links["next"]["url"])
        raise cut_short(self.service, "its pages go round in a circle")
