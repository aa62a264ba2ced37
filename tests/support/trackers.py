"""GitHub, Linear and Jira on loopback, as their documents describe them."""

import base64
import json
import re
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from support.services import TOKEN, Reply, Service


@dataclass
class Note:
    """A comment. Only its author may edit it."""

    id: int
    body: Any
    author: str = "us"
    is_internal: bool = False
    """Whether Jira Service Management keeps it from the customer."""

    def shown(self, time_key):
        created = f"2026-01-01T00:{self.id // 60:02}:{self.id % 60:02}Z"
        authors = {"user": {"id": self.author}, "author": {"accountId": self.author}}
        return {"id": str(self.id), "body": self.body, time_key: created} | authors


class FakeTracker(Service):
    """Holds issues by number, each in the service's own form, and comments on the first."""

    prefix, may_edit = "ENG", True
    authorization = f"Bearer {TOKEN}"

    def __init__(self):
        super().__init__()
        self.issues, self.comments, self.links = {}, [], {}
        self.ticket = f"{self.prefix}-1"
        self.add(1)

    def add(self, number, body="", **fields):
        self.issues[number] = self.issue(number, body) | fields

    def comment(self, body, author="us"):
        self.comments.append(Note(len(self.comments) + 1, body, author))
        return self.comments[-1]

    def edit(self, comment_id, body):
        note = self.comments[int(comment_id) - 1]
        if allowed := self.may_edit and note.author == "us":
            note.body = body
        return allowed

    def answer(self, request):
        known = request.headers.get("authorization") == self.authorization
        return self.route(request) if known else self.stranger()


class FakeGitHub(FakeTracker):
    name, prefix, token_variable = "github", "GH", "GITHUB_TOKEN"
    home = "/repos/o/r"

    def __init__(self):
        super().__init__()
        self.blockers = {}

    def block(self, number, *blockers):
        """`blockers` are issues of any repository: `o/r/issues/2`."""
        self.issues[number]["issue_dependencies_summary"] = {"blocked_by": len(blockers)}
        self.blockers[number] = [
            self.issue(int(each.rpartition("/")[2]), "") | {"html_url": f"{self.url}/{each}"}
            for each in blockers
        ]

    def environment(self):
        return {"GITHUB_TOKEN": TOKEN, "GITHUB_API_URL": self.url, "GITHUB_REPOSITORY": "o/r"}

    def issue(self, number, body):
        title = f"Issue {number}"
        issue = {"id": number, "number": number, "title": title, "body": body, "state": "open"}
        return issue | {"html_url": f"{self.url}/o/r/issues/{number}"}

    def stranger(self):
        return Reply(401, {"message": "Bad credentials"})

    def creates(self, request):
        return request.method == "POST"

    def route(self, request):
        match request.method, request.path.removeprefix(self.home).split("/")[1:]:
            case "GET", ["user"]:
                return Reply(200, {"login": "us"})
            case "GET", ["issues"]:
                state = request.query.get("state", "open")
                wanted = [each for each in self.issues.values() if state in ("all", each["state"])]
                return self._page(request, wanted)
            case "PATCH", ["issues", "comments", number]:
                edited = self.edit(number, request.body["body"])
                return Reply(200, {"id": 1}) if edited else Reply(403, {"message": "Forbidden"})
            case "GET", ["issues", number] if int(number) in self.issues:
                return Reply(200, self.issues[int(number)])
            case "GET", ["issues", number, "dependencies", "blocked_by"]:
                return self._page(request, self.blockers[int(number)])
            case method, ["issues", number, "comments"] if self.issues[int(number)].get("locked"):
                refusal = {"message": "Unable to create comment because issue is locked."}
                return Reply(200, []) if method == "GET" else Reply(403, refusal)
            case "GET", ["issues", "1", "comments"]:
                return self._page(request, list(map(self._shown, self.comments)))
            case "POST", ["issues", "1", "comments"]:
                if len(request.body["body"]) > 65_536:
                    return Reply(422, {"message": "Validation Failed"})
                return Reply(201, self._shown(self.comment(request.body["body"])))
        return Reply(404, {"message": "Not Found"})

    def _shown(self, note):
        standing = "MEMBER" if note.author == "colleague" else "NONE"
        user = {"login": note.author, "type": "User"}
        return note.shown("created_at") | {"user": user, "author_association": standing}

    def _page(self, request, items):
        size = min(100, int(request.query.get("per_page", 30)))
        page = int(request.query.get("page", 1))
        after = f"{self.url}{request.path}?{urlencode(request.query | {'page': page + 1})}"
        link = {"Link": f'<{after}>; rel="next"'} if items[page * size :] else {}
        return Reply(200, items[(page - 1) * size : page * size], link)


def linear_error(message, code, status=200, **headers):
    errors = [{"message": message, "extensions": {"code": code}}]
    return Reply(status, {"data": None, "errors": errors}, headers)


def as_linear_keeps_it(markdown):
    """Linear stores a document, and writes Markdown of its own from that."""
    markdown = re.sub(r"\]\((\S+?)\)", r"](<\1>)", re.sub(r"(?m)^- ", "* ", markdown))
    return re.sub(r"(?m)^\*([^*\n]+)\*$", r"_\1_", markdown)


class FakeLinear(FakeTracker):
    name, token_variable, authorization = "linear", "LINEAR_API_KEY", TOKEN

    def environment(self):
        return {"LINEAR_API_KEY": TOKEN, "LINEAR_API_URL": f"{self.url}/graphql"}

    def issue(self, number, body):
        return {
            "id": f"uuid-{number}",
            "identifier": f"ENG-{number}",
            "title": f"Issue {number}",
            "description": body,
            "state": {"name": "Todo", "type": "unstarted"},
        }

    def stranger(self):
        return linear_error("Authentication required", "AUTHENTICATION_ERROR", 400)

    def creates(self, request):
        return "commentCreate" in request.body["query"]

    def route(self, request):
        query, given = request.body["query"], request.body["variables"]
        done = {"success": True}
        match query.split()[1].partition("(")[0]:
            case "Issues":
                teams = (given["filter"] or {"team": {"key": {"in": ["ENG"]}}})["team"]["key"]["in"]
                archived = "includeArchived: true" in query
                shown = [i for i in self.issues.values() if archived or not i.get("archivedAt")]
                data = {"issues": self._page(given, shown if "ENG" in teams else [])}
            case "Issue" | "IssueId":
                if not (issue := self.issues.get(int(given["id"].rpartition("-")[2]))):
                    return linear_error("Entity not found: Issue", "INPUT_ERROR")
                data = {"issue": issue}
            case "Viewer":
                data = {"viewer": {"id": "us"}}
            case "Comments":
                notes = [note.shown("createdAt") for note in self.comments]
                data = {"issue": {"comments": self._page(given, notes)}}
            case "CreateComment":
                self.comment(as_linear_keeps_it(given["input"]["body"]))
                data = {"commentCreate": done}
            case "UpdateComment":
                if not self.edit(given["id"], as_linear_keeps_it(given["input"]["body"])):
                    return linear_error("Forbidden", "FORBIDDEN")
                data = {"commentUpdate": done}
            case "Attach":
                self.links[given["input"]["url"]] = given["input"]["url"]
                data = {"attachmentCreate": done}
        return Reply(200, {"data": data})

    def _page(self, given, items):
        end = int(given["after"] or 0) + 100
        place = {"hasNextPage": end < len(items), "endCursor": str(end)}
        return {"nodes": items[end - 100 : end], "pageInfo": place}


class FakeJiraDataCenter(FakeTracker):
    name, token_variable, version, body_type = "jira", "JIRA_API_TOKEN", 2, str
    page_size = 50
    translations = ()
    """Names in English and in the account's language, which is used unless another is forced."""

    def environment(self):
        return {"JIRA_API_TOKEN": TOKEN, "JIRA_URL": f"{self.url}/jira", "JIRA_PROJECT": "ENG"}

    def issue(self, number, body):
        status = {"name": "To Do", "statusCategory": {"key": "new"}}
        fields = {"summary": f"Issue {number}", "description": body, "status": status}
        return {"id": str(number), "key": f"ENG-{number}", "fields": fields}

    def stranger(self):
        empty = {"issues": [], "total": 0, "isLast": True}
        return Reply(200, empty, {"X-Seraph-LoginReason": "AUTHENTICATED_FAILED"})

    def creates(self, request):
        return request.method == "POST" and request.path.endswith("/comment")

    def answer(self, request):
        reply = super().answer(request)
        forced = request.headers.get("x-force-accept-language") == "true"
        if not (forced and request.headers.get("accept-language", "").startswith("en")):
            for names in self.translations:
                reply.body = json.loads(json.dumps(reply.body).replace(*names))
        return reply

    def route(self, request):
        if body := (request.body or {}).get("body"):
            assert isinstance(body, self.body_type) and len(json.dumps(body)) <= 32_767
        place = request.path.removeprefix(f"/jira/rest/api/{self.version}")
        match request.method, place.split("/")[1:]:
            case "GET", ["myself"]:
                return Reply(200, {"accountId": "us"})
            case "GET", [*_, "search"] | ["search", "jql"]:
                return self.search(request)
            case "GET", ["issue", key] if issue := self.issues.get(int(key.partition("-")[2])):
                return Reply(200, issue)  # Any prefix answers, as after a move.
            case "GET", ["issue", "ENG-1", "comment"]:
                notes = [note.shown("created") for note in self.comments]
                return self._page(request, "comments", notes)
            case "POST", ["issue", "ENG-1", "comment"]:
                note = self.comment(body)
                internal = {"key": "sd.public.comment", "value": {"internal": True}}
                note.is_internal = internal in request.body.get("properties", ())
                return Reply(201, {"id": str(note.id)})
            case "PUT", ["issue", "ENG-1", "comment", number]:
                refusal = {"errorMessages": ["You do not have the permission to edit this."]}
                return (
                    Reply(200, {"id": number}) if self.edit(number, body) else Reply(400, refusal)
                )
            case "POST", ["issue", "ENG-1", "remotelink"]:
                self.links[request.body["globalId"]] = request.body["object"]["url"]
                return Reply(200, {"id": 1})
        return Reply(404, {"errorMessages": ["Issue does not exist."]})

    def search(self, request):
        return self._page(request, "issues", self._matching(request))

    def _matching(self, request):
        return list(self.issues.values()) if '"ENG"' in request.query["jql"] else []

    def _page(self, request, name, items):
        start = int(request.query.get("startAt", 0))
        return Reply(200, {name: items[start : start + self.page_size], "total": len(items)})


class FakeJiraCloud(FakeJiraDataCenter):
    version, body_type = 3, dict
    authorization = f"Basic {base64.b64encode(f'us@example.org:{TOKEN}'.encode()).decode()}"

    def environment(self):
        return super().environment() | {"JIRA_EMAIL": "us@example.org"}

    def search(self, request):
        if not request.path.endswith("/jql"):
            return Reply(410, {"errorMessages": ["The requested API has been removed."]})
        if not re.match(r"project\b", request.query["jql"]):
            return Reply(400, {"errorMessages": ["Unbounded JQL queries are not allowed here."]})
        items = self._matching(request)
        if "fields" not in request.query:
            items = [{"id": item["id"]} for item in items]
        end = int(request.query.get("nextPageToken", 0)) + self.page_size
        more = {"nextPageToken": str(end)} if items[end:] else {}
        return Reply(200, {"issues": items[end - self.page_size : end], "isLast": not more} | more)


class FakeJiraGateway(FakeJiraCloud):
    """A site that refuses the token, as it does a scoped one, and Atlassian's gateway to it."""

    def environment(self):
        return super().environment() | {"JIRA_URL": self.url}

    def answer(self, request):
        if request.path == "/_edge/tenant_info":
            return Reply(200, {"cloudId": "c10d"})
        if not request.path.startswith("/ex/jira/c10d/"):
            return Reply(401, {"message": "Client must be authenticated"})
        return super().answer(replace(request, path=request.path.replace("/ex/jira/c10d", "/jira")))


FAKES = [FakeGitHub, FakeLinear, FakeJiraCloud, FakeJiraDataCenter]
