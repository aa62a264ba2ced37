import pytest

from support.services import Reply
from support.trackers import FakeJiraCloud, FakeJiraDataCenter, FakeJiraGateway
from tallymark.core.errors import ServiceError, UsageError
from tallymark.evidence.issues import Issue
from tallymark.trackers.comment import Comment


@pytest.fixture(params=[FakeJiraCloud, FakeJiraDataCenter])
def jira(request, start):
    return start(request.param)


def test_an_issue_is_read_whole(jira, client):
    jira.issues[1]["fields"] |= {
        "description": "h2. Steps",
        "status": {"name": "Fertig", "statusCategory": {"key": "done"}},
        "resolution": {"name": "Won't Do"},
        "issuetype": {"name": "Bug"},
        "labels": ["api"],
        "issuelinks": [
            {"type": {"name": "Blocks"}, "inwardIssue": {"key": "ENG-7"}},
            {"type": {"name": "Blocks"}, "outwardIssue": {"key": "ENG-8"}},
        ],
    }
    assert client(jira).issue("ENG-1") == Issue(
        "ENG-1", "Issue 1", "## Steps", "declined", "Fertig",
        is_bug=True, blocked_by=("ENG-7",),
    )  # fmt: skip


def test_a_moved_issue_is_read_and_commented_under_its_new_key(jira, client):
    assert client(jira).issue("OLD-1").id == "ENG-1"
    assert client(jira).post("OLD-1", Comment("prospect", "A plan", ())) == "created"


@pytest.mark.covers("REQ-103")
def test_fewer_issues_than_promised_is_an_error(jira, client):
    jira.next_time(Reply(200, {"issues": [jira.issues[1]], "total": 5, "isLast": False}), times=9)
    with pytest.raises(ServiceError, match="only part"):
        client(jira).issues()


def test_the_projects_must_be_known_and_exist(jira, client, monkeypatch):
    with pytest.raises(ServiceError, match="no issue of the projects EGN"):
        client(jira, jira_projects="EGN").issues()
    monkeypatch.delenv("JIRA_PROJECT")
    with pytest.raises(UsageError, match="jira_projects"):
        client(jira).issues()


def test_cloud_taken_for_data_center_says_so(start, client):
    with pytest.raises(ServiceError, match="jira_deployment: cloud"):
        client(start(FakeJiraCloud), jira_deployment="data-center").issues()


def test_the_accounts_language_changes_nothing(jira, client):
    jira.translations = [("Bug", "Fehler"), ("Won't Do", "Wird nicht erledigt")]
    jira.issues[1]["fields"] |= {
        "status": {"name": "Fertig", "statusCategory": {"key": "done"}},
        "resolution": {"name": "Won't Do"},
        "issuetype": {"name": "Bug"},
    }
    (issue,) = client(jira).issues()
    assert (issue.is_bug, issue.state) == (True, "declined")


def test_a_comment_is_kept_from_customers(jira, client):
    client(jira).post("ENG-1", Comment("prospect", "A plan", ()))
    assert [note.is_internal for note in jira.comments] == [True]


@pytest.fixture
def scoped(start, monkeypatch):
    site = start(FakeJiraGateway)
    monkeypatch.setattr("tallymark.trackers.jira._GATEWAY", f"{site.url}/ex/jira/")
    return site


def test_a_scoped_token_goes_through_the_gateway(scoped, client, monkeypatch):
    monkeypatch.setattr("tallymark.trackers.jira._CLOUD_SITES", "127.0.0.1")
    assert client(scoped).post("ENG-1", Comment("prospect", "A plan", ())) == "created"
    _refused, lookup, *rest = scoped.requests
    assert "authorization" not in lookup.headers
    assert all(request.path.startswith("/ex/jira/c10d/rest/") for request in rest)
    monkeypatch.setenv("JIRA_API_TOKEN", "another-0123456789")
    with pytest.raises(ServiceError, match="read:jira-work"):
        client(scoped).issues()


def test_the_token_of_a_site_that_atlassian_does_not_host_goes_to_no_gateway(scoped, client):
    with pytest.raises(ServiceError, match="refused the token"):
        client(scoped).issues()
    assert len(scoped.requests) == 1
