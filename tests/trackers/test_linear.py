import pytest

from support.services import Reply
from support.trackers import FakeLinear, linear_error
from tallymark.core.errors import ServiceError
from tallymark.evidence.issues import Issue
from tallymark.trackers.comment import Comment, Link


@pytest.fixture
def linear(start):
    return start(FakeLinear)


def test_an_issue_is_read_whole(linear, client):
    relations = [
        {"type": "blocks", "issue": {"identifier": "ENG-7"}},
        {"type": "related", "issue": {"identifier": "ENG-8"}},
    ]
    linear.add(
        2,
        "Text",
        state={"name": "Shipped", "type": "completed"},
        estimate=3,
        labels={"nodes": [{"name": "Bug"}]},
        inverseRelations={"nodes": relations},
    )
    assert client(linear).issue("ENG-2") == Issue(
        "ENG-2", "Issue 2", "Text", "closed", "Shipped", True, 3, ("ENG-7",)
    )


def test_archived_issues_count_and_deleted_ones_do_not(linear, client):
    linear.add(2, state={"name": "Dropped", "type": "canceled"}, archivedAt="2026-01-01")
    linear.add(3, state={"name": "Done", "type": "started"})
    linear.add(4, trashed=True)
    assert [issue.state for issue in client(linear).issues()] == ["open", "declined", "open"]


def test_an_issue_with_many_labels_is_asked_for_again(linear, client):
    linear.add(1, labels={"nodes": [{"name": "a"}, {"name": "bug"}]})
    cut = linear.issues[1] | {"labels": {"nodes": [], "pageInfo": {"hasNextPage": True}}}
    page = {"nodes": [cut], "pageInfo": {"hasNextPage": False}}
    linear.next_time(Reply(200, {"data": {"issues": page}}))
    assert client(linear).issues()[0].is_bug


@pytest.mark.covers("REQ-103")
@pytest.mark.parametrize(
    ("more", "errors", "told"),
    [(False, [{"message": "Timed out"}], "Timed out"), (True, None, "only part")],
)
def test_part_of_a_list_under_200_is_an_error(linear, client, more, errors, told):
    page = {"nodes": [linear.issues[1]], "pageInfo": {"hasNextPage": more}}
    linear.next_time(Reply(200, {"data": {"issues": page}, "errors": errors}))
    with pytest.raises(ServiceError, match=told):
        client(linear).issues()


@pytest.mark.covers("REQ-103")
def test_throttling_under_400_waits_for_the_quota(linear, client, waits, monkeypatch):
    monkeypatch.setattr("tallymark.trackers.http.time", lambda: 1000)
    quota = {"x-ratelimit-complexity-remaining": 0, "x-ratelimit-complexity-reset": 1_030_000}
    linear.next_time(linear_error("Rate limit exceeded", "RATELIMITED", 400, **quota))
    client(linear).issues()
    assert waits == [31]


def test_a_misspelt_team_is_no_empty_tracker(linear, client):
    assert len(client(linear, ticket_prefixes=["ENG"]).issues()) == 1
    with pytest.raises(ServiceError, match="linear_teams"):
        client(linear, linear_teams="EGN").issues()


def test_a_write_that_did_not_succeed_is_an_error(linear, client):
    linear.next_time(Reply(200, {"data": {"commentCreate": {"success": False}}}), linear.creates)
    with pytest.raises(ServiceError, match="did not carry out"):
        client(linear).post("ENG-1", Comment("prospect", "A plan", ()))


def test_an_oauth_token_goes_as_bearer(linear, client, monkeypatch):
    monkeypatch.setenv("LINEAR_API_KEY", "lin_oauth_0123456789")
    linear.authorization = "Bearer lin_oauth_0123456789"
    assert client(linear).issue("ENG-1").id == "ENG-1"


def test_markdown_that_linear_has_rewritten_is_no_change(linear, client):
    def post(item, url):
        comment = Comment("prospect", "A plan", (), (item,), (Link("Report", url),))
        return client(linear).post("ENG-1", comment)

    assert post("a", "https://a.example/1") == "created"
    assert post("a", "https://a.example/1") == "unchanged"
    assert post("a", "https://a.example/2") == "updated"
    assert post("a_b", "https://a.example/2") == "updated"
