from dataclasses import replace

import pytest

from support.services import Reply, Service
from support.trackers import FakeGitHub
from tallymark.core.errors import ServiceError
from tallymark.trackers.comment import Comment, as_markdown
from tallymark.trackers.failures import DeniedError

COMMENT = Comment("prospect", "Add a cache", ("PROCEED",))


@pytest.fixture
def github(start):
    return start(FakeGitHub)


def test_closed_issues_are_read_and_pull_requests_are_not(github, client):
    github.add(2, state="closed", state_reason="completed", labels=[{"name": "bug"}])
    github.add(3, state="closed", state_reason="not_planned")
    github.add(4, state="closed", state_reason="duplicate")
    github.add(5, state="closed", body=None)
    github.add(6, state_reason="reopened")
    github.add(7, pull_request={})
    issues = client(github).issues()
    assert [i.state for i in issues] == ["open", "closed", "declined", "declined", "closed", "open"]
    assert [i.id for i in issues if i.is_bug] == ["GH-2"]


@pytest.mark.covers("REQ-103")
@pytest.mark.parametrize(
    ("headers", "message", "wait"),
    [
        ({"retry-after": 9, "x-ratelimit-remaining": 0, "x-ratelimit-reset": 1100}, "", 9),
        ({"retry-after": "Thu, 01 Jan 1970 00:17:00 GMT"}, "", 20),
        ({"x-ratelimit-remaining": 0, "x-ratelimit-reset": 1100}, "", 101),
        ({"x-ratelimit-remaining": 5, "x-ratelimit-reset": 1100}, "A secondary rate limit", 60),
    ],
)
def test_throttling_under_403(github, client, waits, monkeypatch, headers, message, wait):
    monkeypatch.setattr("tallymark.trackers.http.time", lambda: 1000)
    github.next_time(Reply(403, {"message": message}, headers))
    client(github).issues()
    assert waits == [wait]


def test_a_missing_permission_is_not_waited_for(github, client, waits):
    github.next_time(Reply(403, {"message": "Resource not accessible by integration"}))
    with pytest.raises(DeniedError, match="not accessible"):
        client(github).issues()
    assert waits == []


@pytest.mark.covers("REQ-105")
def test_a_next_page_on_another_server_is_not_asked_for(github, client):
    with Service() as other:
        github.next_time(Reply(200, [], {"Link": f'<{other.url}/issues>; rel="next"'}))
        with pytest.raises(ServiceError, match="was sent nothing"):
            client(github).issues()
    assert other.requests == []


def test_pages_in_a_circle_end(github, client):
    github.next_time(Reply(200, [], {"Link": '</again>; rel="next"'}), times=9)
    with pytest.raises(ServiceError, match="circle"):
        client(github).issues()


@pytest.mark.covers("REQ-105")
def test_a_token_with_a_line_break_is_not_shown(github, client, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "first\nsecond")
    with pytest.raises(ServiceError, match=r"^GITHUB_TOKEN holds characters that no token has$"):
        client(github)


def test_a_look_alike_and_a_quotation_are_left_alone(github, client):
    body = as_markdown(COMMENT)
    github.comment(body, author="stranger")
    github.comment("> " + body.replace("\n", "\n> "))
    assert client(github).post("GH-1", COMMENT) == "created"
    assert "PATCH" not in [request.method for request in github.requests]


def test_the_token_of_a_workflow_finds_its_own_comment(github, client):
    bot = {"id": 1, "body": as_markdown(COMMENT), "user": {"login": "a[bot]", "type": "Bot"}}
    stranger = {"id": 2, "body": "Hi", "user": {"login": "stranger"}}
    github.next_time(Reply(200, [stranger, bot]), when=lambda r: r.path.endswith("/comments"))
    github.next_time(Reply(403, {"message": "Not accessible"}), when=lambda r: r.path == "/user")
    assert client(github).post("1", COMMENT) == "unchanged"


@pytest.mark.covers("REQ-104")
def test_an_issue_that_was_moved_keeps_one_comment(github, client):
    github.home = "/repositories/7"
    moved = Reply(301, headers={"Location": f"{github.url}{github.home}/issues/1"})
    github.next_time(moved, when=lambda r: r.path == "/repos/o/r/issues/5", times=2)
    outcomes = [client(github).post("5", replace(COMMENT, title=title)) for title in "AB"]
    assert outcomes == ["created", "updated"]


def test_only_a_remote_on_the_apis_host_names_the_repository(github, client, repo, monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY")
    repo.git("remote", "add", "origin", "https://example.org/o/r.git")
    assert "which repository" in repo.run("reckon", "--tracker", "github").err
    repo.git("remote", "set-url", "origin", f"{github.url}/o/r.git")
    assert "GH-1" in repo.run("reckon", "--tracker", "github", "--json").out


def test_blockers_are_read_unless_they_are_another_repositorys(github, client):
    github.add(2)
    github.block(1, "o/r/issues/2", "o/other/issues/3")
    assert [issue.blocked_by for issue in client(github).issues()] == [("GH-2",), ()]
