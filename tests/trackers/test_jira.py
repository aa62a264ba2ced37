import pytest

from support.services import Reply
from support.trackers import FakeJiraCloud, FakeJiraDataCenter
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
