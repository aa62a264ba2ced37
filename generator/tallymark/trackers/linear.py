"""Linear's issues, through its GraphQL API."""

from collections.abc import Iterator, Sequence
from typing import Any

import httpx

from tallymark.core.errors import ServiceError
from tallymark.core.loose_json import object_of, objects_of, text_of, texts_of
from tallymark.evidence.issues import Issue
from tallymark.readers.issues.words import is_bug, state_of
from tallymark.readers.markdown import parser
from tallymark.trackers import linear_queries as queries
from tallymark.trackers.comment import Comment, Link, as_markdown
from tallymark.trackers.failures import DeniedError, NoAnswerError, NotFoundError, cut_short
from tallymark.trackers.http import Access, Http, body_of, number_in
from tallymark.trackers.tracker import Posted, Tracker


class _Http(Http):
    service = "Linear"
    token_variable = "LINEAR_API_KEY"

    def is_throttled(self, response: httpx.Response) -> bool:
        return super().is_throttled(response) or "ratelimited" in _codes(response)

    def quota_returns(self, response: httpx.Response) -> float | None:
        resets = [
            number_in(response, f"x-ratelimit-{quota}-reset")
            for quota in ("requests", "endpoint-requests", "complexity")
            if number_in(response, f"x-ratelimit-{quota}-remaining") == 0
        ]
        return max((milliseconds / 1000 for milliseconds in resets if milliseconds), default=None)

    def check(self, response: httpx.Response) -> None:
        """An error counts under any status, and also beside part of the data."""
        errors = object_of(body_of(response)).get("errors")
        if not errors:
            return super().check(response)
        codes, words = _codes(response), " ".join(texts_of(errors, "message"))
        if response.status_code == 401 or "authentication" in codes:
            raise self.bad_token()
        failure = ServiceError
        if "not found" in words.lower():
            failure = NotFoundError
        elif "forbidden" in codes:
            failure = DeniedError
        elif "internal" in codes:
            failure = NoAnswerError
        raise failure(f"Linear answered with an error: {self.quoted(words)}")


class Linear(Tracker):
    service = _Http.service

    def __init__(self, access: Access, teams: Sequence[str]) -> None:
        is_oauth = access.token.startswith("lin_oauth_")
        self._http = _Http(access, f"Bearer {access.token}" if is_oauth else access.token)
        self._teams = teams

    def attach(self, ticket: str, link: Link) -> None:
        given = {"issueId": self._handle(ticket), "url": link.address, "title": link.text}
        self._change(queries.ATTACH, "attachmentCreate", input=given)

    def _issue(self, ticket: str) -> Issue:
        node = self._node(queries.ISSUE, ticket)
        if _has_more(node):
            raise cut_short(self.service, f"{ticket} has too many labels or relations")
        return self._issue_of(node)

    def _issues(self) -> Iterator[Issue]:
        wanted = {"team": {"key": {"in": list(self._teams)}}} if self._teams else None
        found = False
        for node in self._pages(queries.ISSUES, ["issues"], filter=wanted):
            found = True
            if not node.get("trashed"):
                yield self._issue(text_of(node["id"])) if _has_more(node) else self._issue_of(node)
        if self._teams and not found:  # A misspelt or private team is no error to Linear.
            raise NotFoundError(
                f"Linear shows no issue of the teams {', '.join(self._teams)}",
                remedy="Check the setting `linear_teams`, and what LINEAR_API_KEY may see.",
            )

    def _handle(self, ticket: str) -> str:
        return text_of(self._node(queries.ISSUE_ID, ticket)["id"])

    def _account(self) -> str:
        return text_of(self._whole(self._ask(queries.VIEWER, {}).get("viewer"), "id")["id"])

    def _body(self, comment: Comment) -> str:
        return as_markdown(comment)

    def _is_same(self, stored: Any, body: Any) -> bool:
        """Linear gives back Markdown of its own spelling, so what it renders to is compared."""
        return _rendered(stored) == _rendered(body)

    def _comments(self, handle: str) -> Iterator[Posted]:
        for node in self._pages(queries.COMMENTS, ["issue", "comments"], id=handle):
            body = text_of(node.get("body"))
            author = text_of(object_of(node.get("user")).get("id"))
            yield Posted(text_of(node["id"]), author, text_of(node.get("createdAt")), body, body)

    def _create(self, handle: str, body: Any) -> None:
        given = {"issueId": handle, "body": body}
        self._change(queries.CREATE_COMMENT, "commentCreate", repeatable=False, input=given)

    def _update(self, handle: str, comment_id: str, body: Any) -> None:
        self._change(queries.UPDATE_COMMENT, "commentUpdate", id=comment_id, input={"body": body})

    def _issue_of(self, node: dict[str, Any]) -> Issue:
        state = self._whole(self._whole(node, "identifier", "state")["state"], "type")
        labels = texts_of(object_of(node.get("labels")).get("nodes"))
        relations = objects_of(object_of(node.get("inverseRelations")).get("nodes"))
        blockers = [each.get("issue") for each in relations if each.get("type") == "blocks"]
        estimate = node.get("estimate")
        return Issue(
            id=text_of(node["identifier"]),
            title=text_of(node.get("title")),
            body=text_of(node.get("description")),
            state=state_of("", category=text_of(state["type"])),
            status=text_of(state.get("name")),
            is_bug=is_bug(labels),
            estimate=estimate if isinstance(estimate, int | float) else None,
            blocked_by=texts_of(blockers, "identifier"),
        )

    def _node(self, query: str, ticket: str) -> dict[str, Any]:
        try:
            return self._whole(self._ask(query, {"id": ticket}).get("issue"), "id")
        except NotFoundError:
            raise NotFoundError(
                f"Linear has no issue {ticket}",
                remedy="Check the id, and what LINEAR_API_KEY may see.",
            ) from None

    def _pages(self, query: str, path: list[str], **variables: Any) -> Iterator[dict[str, Any]]:
        after, seen = "", set()
        while after not in seen:
            seen.add(after)
            page: Any = self._ask(query, variables | {"after": after or None})
            for key in path:
                page = self._whole(page, key)[key]
            place = self._whole(self._whole(page, "pageInfo")["pageInfo"], "hasNextPage")
            yield from self._list(page.get("nodes"), "id")
            if not place["hasNextPage"]:
                return
            after = text_of(place.get("endCursor"))
        raise cut_short(self.service, "it promised another page and did not say where")

    def _change(self, query: str, name: str, *, repeatable: bool = True, **variables: Any) -> None:
        answer = self._ask(query, variables, repeatable=repeatable)
        if not object_of(answer.get(name)).get("success"):
            raise ServiceError(f"Linear did not carry out {name}, and gave no reason")

    def _ask(
        self, query: str, variables: dict[str, Any], *, repeatable: bool = True
    ) -> dict[str, Any]:
        body = {"query": query, "variables": variables}
        response = self._http.send("POST", self._http.base, body, repeatable=repeatable)
        return object_of(self._whole(self._http.json(response), "data")["data"])


def _rendered(markdown: str) -> list[str]:
    """Less the paragraphs, which come and go with the blank lines in a list."""
    return str(parser().render(markdown)).replace("<p>", " ").replace("</p>", " ").split()


def _has_more(node: dict[str, Any]) -> bool:
    lists = (object_of(node.get(name)) for name in ("labels", "inverseRelations"))
    return any(object_of(each.get("pageInfo")).get("hasNextPage") for each in lists)


def _codes(response: httpx.Response) -> str:
    errors = objects_of(object_of(body_of(response)).get("errors"))
    details = [error.get("extensions") for error in errors]
    return " ".join([*texts_of(details, "code"), *texts_of(details, "type")]).lower()
