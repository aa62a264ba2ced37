"""Jira's issues: version 3 of its REST API on Cloud, and version 2 on Data Center."""

import base64
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import httpx

from tallymark.core.errors import ServiceError, UsageError
from tallymark.core.loose_json import object_of, objects_of, text_of, texts_of
from tallymark.evidence.issues import Issue
from tallymark.readers.issues.jira_markup import markdown_of
from tallymark.readers.issues.words import is_bug, state_of
from tallymark.trackers.comment import Comment, Link, as_adf, as_wiki
from tallymark.trackers.failures import DeniedError, NotFoundError, cut_short
from tallymark.trackers.http import Access, Http, body_of
from tallymark.trackers.tracker import Posted, Tracker

_FIELDS = "summary,description,status,resolution,issuetype,labels,issuelinks"
# Jira names types, statuses and resolutions in the account's language, unless it is forced.
_IN_ENGLISH = {"Accept-Language": "en", "X-Force-Accept-Language": "true"}
# Service Management shows the customer any comment that lacks this. Other projects ignore it.
_INTERNAL = {"properties": [{"key": "sd.public.comment", "value": {"internal": True}}]}
_CLOUD_SITES = ".atlassian.net"
_GATEWAY = "https://api.atlassian.com/ex/jira/"


class _TokenRefusedError(ServiceError):
    pass


class _Http(Http):
    service = "Jira"
    token_variable = "JIRA_API_TOKEN"

    def send(
        self, method: str, url: httpx.URL, body: Any = None, *, repeatable: bool = True
    ) -> httpx.Response:
        """A site refuses a token that has scopes, which only Atlassian's gateway takes."""
        try:
            return super().send(method, url, body, repeatable=repeatable)
        except _TokenRefusedError:
            is_site = self.base.host.endswith(_CLOUD_SITES) and self.base.path == "/"
            if not (is_site and (cloud_id := self._cloud_id())):
                raise
        self.base = httpx.URL(_GATEWAY + cloud_id)
        moved = self.address(url.path).copy_with(query=url.query or None)
        return super().send(method, moved, body, repeatable=repeatable)

    def _cloud_id(self) -> str:
        request = self._client.build_request("GET", self.address("/_edge/tenant_info"))
        del request.headers["authorization"]
        with suppress(httpx.HTTPError):
            found = text_of(object_of(body_of(self._client.send(request))).get("cloudId"))
            return found if re.fullmatch(r"[0-9a-f-]{1,64}", found) else ""
        return ""

    def bad_token(self) -> ServiceError:
        return _TokenRefusedError(
            "Jira refused the token, which may lack a scope or may have expired",
            remedy="Set JIRA_API_TOKEN to a new one. A token with scopes needs "
            "read:jira-work, and to post also write:jira-work and read:jira-user.",
        )

    def check(self, response: httpx.Response) -> None:
        # With a bad token Jira goes on as for a stranger: 200, and nothing in the list.
        reason = response.headers.get("x-seraph-loginreason", "")
        if "AUTHENTICATED_FAILED" in reason or "AUTHENTICATION_DENIED" in reason:
            raise self.bad_token()
        if response.status_code == 410 and response.url.path.endswith("/search"):
            raise ServiceError(
                "Jira no longer has the search of Data Center, so it must be Jira Cloud",
                remedy="Set JIRA_EMAIL, or the setting `jira_deployment: cloud`.",
            )
        # Jira tells a missing permission on a comment with 400.
        if response.status_code == 400 and response.request.method == "PUT":
            raise DeniedError(self.told(response))
        super().check(response)


class Jira(Tracker):
    service = _Http.service

    def __init__(self, access: Access, email: str, projects: Sequence[str], *, cloud: bool) -> None:
        pair = base64.b64encode(f"{email}:{access.token}".encode(errors="replace")).decode()
        authorization = f"Basic {pair}" if email else f"Bearer {access.token}"
        self._http = _Http(access, authorization, **_IN_ENGLISH)
        self._projects = projects
        self._cloud = cloud

    def attach(self, ticket: str, link: Link) -> None:
        given = {"globalId": link.address, "object": {"url": link.address, "title": link.text}}
        self._http.send("POST", self._address(f"/issue/{self._handle(ticket)}/remotelink"), given)

    def _issue(self, ticket: str) -> Issue:
        return self._issue_of(self._get(f"/issue/{ticket}", fields=_FIELDS))

    def _issues(self) -> Iterator[Issue]:
        if not self._projects:
            raise UsageError(
                "Jira needs to be told which projects to read",
                remedy="Give their keys in the setting `jira_projects`, or in JIRA_PROJECT.",
            )
        keys = ", ".join(map(json.dumps, self._projects))
        query = {"jql": f"project in ({keys}) ORDER BY key ASC", "fields": _FIELDS}
        items = self._by_token(query) if self._cloud else self._by_place("/search", "issues", query)
        found = False
        for item in items:
            found = True
            yield self._issue_of(item)
        if not found:  # Cloud's search does not mind a project that is misspelt or hidden.
            raise NotFoundError(
                f"Jira shows no issue of the projects {', '.join(self._projects)}",
                remedy="Check the setting `jira_projects`, and what JIRA_API_TOKEN may see.",
            )

    def _handle(self, ticket: str) -> str:
        """The key that it has now, which is another if it was moved."""
        return text_of(self._whole(self._get(f"/issue/{ticket}", fields="summary"), "key")["key"])

    def _account(self) -> str:
        return _user(self._get("/myself"))

    def _body(self, comment: Comment) -> Any:
        return as_adf(comment) if self._cloud else as_wiki(comment)

    def _comments(self, handle: str) -> Iterator[Posted]:
        for item in self._by_place(f"/issue/{handle}/comment", "comments", {}):
            author, created = _user(item.get("author")), text_of(item.get("created"))
            body = item.get("body")
            yield Posted(text_of(item["id"]), author, created, markdown_of(body), body)

    def _create(self, handle: str, body: Any) -> None:
        url = self._address(f"/issue/{handle}/comment")
        response = self._http.send("POST", url, {"body": body} | _INTERNAL, repeatable=False)
        self._whole(self._http.json(response), "id")

    def _update(self, handle: str, comment_id: str, body: Any) -> None:
        url = self._address(f"/issue/{handle}/comment/{comment_id}")
        self._http.send("PUT", url, {"body": body} | _INTERNAL)

    def _issue_of(self, item: Any) -> Issue:
        fields = self._whole(self._whole(item, "key", "fields")["fields"], "status")
        status = self._whole(fields["status"], "name")
        category = text_of(object_of(status.get("statusCategory")).get("key"))
        resolution = text_of(object_of(fields.get("resolution")).get("name"))
        labels = texts_of(fields.get("labels"))
        blockers = [
            link.get("inwardIssue")
            for link in objects_of(fields.get("issuelinks"))
            if text_of(object_of(link.get("type")).get("name")).lower() in ("blocks", "blocker")
        ]
        return Issue(
            id=text_of(item["key"]),
            title=text_of(fields.get("summary")),
            body=markdown_of(fields.get("description")),
            state=state_of(text_of(status["name"]), category, resolution),
            status=text_of(status["name"]),
            is_bug=is_bug((*texts_of(fields.get("issuetype")), *labels)),
            blocked_by=texts_of(blockers, "key"),
        )

    def _by_token(self, query: dict[str, str]) -> Iterator[dict[str, Any]]:
        token, seen = "", set()
        while token not in seen:
            seen.add(token)
            place = {"nextPageToken": token} if token else {}
            page = object_of(self._get("/search/jql", maxResults=100, **query, **place))
            yield from self._list(page.get("issues"), "id")
            token = text_of(page.get("nextPageToken"))
            if page.get("isLast", not token):
                return
        raise cut_short(self.service, "it promised another page and did not say where")

    def _by_place(self, path: str, name: str, query: dict[str, str]) -> Iterator[dict[str, Any]]:
        start, seen = 0, set[str]()
        while True:
            page = self._whole(self._get(path, startAt=start, maxResults=100, **query), "total")
            items = self._list(page.get(name), "id")
            yield from items
            start += len(items)  # A server may give fewer than were asked for.
            before = len(seen)
            seen.update(text_of(item["id"]) for item in items)
            if isinstance(page["total"], int) and len(seen) >= page["total"]:
                return
            if len(seen) == before:
                total = self._http.quoted(text_of(page["total"]))
                raise cut_short(self.service, f"{len(seen)} of {total} {name}")

    def _address(self, path: str, **query: str | int) -> httpx.URL:
        return self._http.address(f"/rest/api/{3 if self._cloud else 2}{path}", **query)

    def _get(self, path: str, **query: str | int) -> Any:
        return self._http.json(self._http.send("GET", self._address(path, **query)))


def _user(user: Any) -> str:
    return text_of(object_of(user).get("accountId") or object_of(user).get("name"))
