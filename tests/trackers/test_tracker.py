"""What holds for every tracker."""

import json
import re
from dataclasses import replace

import pytest

from support.services import TOKEN, Reply, Service
from tallymark.core.errors import ServiceError, UsageError
from tallymark.trackers.comment import Comment, Link
from tallymark.trackers.failures import NotFoundError

COMMENT = Comment("prospect", "Add a cache", ("PROCEED: all is well.",), ("PROCEED: Write it",))


def from_request(service, number):
    return lambda _: len(service.requests) >= number


@pytest.mark.covers("REQ-103")
def test_every_page_is_read(service, client):
    for number in range(2, 251):
        service.add(number)
    assert [i.id for i in client(service).issues()] == [
        f"{service.prefix}-{number}" for number in range(1, 251)
    ]


@pytest.mark.covers("REQ-103")
@pytest.mark.parametrize(
    "fault",
    [
        Reply(502, b"Bad gateway"),
        Reply(200, b"<html>Sign in</html>"),
        Reply(200, {"message": "Something went wrong"}),
        Reply(200, b"[]", {"Content-Length": 900}),
        Reply(307, headers={"Location": "//xn--/"}),
    ],
)
def test_a_list_that_breaks_off_is_an_error(service, client, fault):
    for number in range(2, 151):
        service.add(number)
    service.next_time(fault, when=from_request(service, 2), times=9)
    with pytest.raises(ServiceError):
        client(service).issues()


def test_a_passing_fault_is_tried_again(service, client, waits):
    service.next_time(Reply(503), times=2)
    assert client(service).issue(service.ticket).title == "Issue 1"
    assert waits == [1, 4]


@pytest.mark.covers("REQ-103")
def test_throttling_is_waited_out_but_not_for_ever(service, client, waits):
    service.next_time(Reply(429, headers={"Retry-After": 7}))
    service.next_time(Reply(429))
    assert len(client(service).issues()) == 1
    assert waits == [7, 60]
    service.next_time(Reply(429, headers={"Retry-After": 0}), times=9)
    with pytest.raises(ServiceError, match="tracker_patience"):
        client(service, tracker_patience=3).issues()


def test_a_missing_issue_is_named(service, client):
    with pytest.raises(NotFoundError, match="404"):
        client(service).issue(f"{service.prefix}-404")


@pytest.mark.covers("REQ-103")
def test_an_expired_token_is_never_an_empty_list(service, client, monkeypatch):
    monkeypatch.setenv(service.token_variable, "expired-long-ago")
    with pytest.raises(ServiceError, match=f"expired\nSet {service.token_variable}"):
        client(service).issues()


@pytest.mark.covers("REQ-105")
@pytest.mark.parametrize("status", [301, 302, 307])
def test_a_redirect_to_another_server_is_not_followed(service, client, status):
    with Service() as other:
        service.next_time(Reply(status, headers={"Location": f"{other.url}/?key={TOKEN}"}))
        with pytest.raises(ServiceError, match="was sent nothing") as caught:
            client(service).issues()
    assert other.requests == []
    assert TOKEN not in str(caught.value)


def test_a_redirect_within_the_service_keeps_the_write(service, client):
    service.next_time(lambda r: Reply(307, headers={"Location": r.path}), when=service.creates)
    assert client(service).post(service.ticket, COMMENT) == "created"
    assert len(service.comments) == 1


@pytest.mark.covers("REQ-105")
def test_a_token_that_the_service_echoes_is_not_repeated(service, client):
    service.next_time(lambda r: Reply(422, {"message": f"Bad: {r.headers['authorization']}"}))
    with pytest.raises(ServiceError, match=r"Bad: .*\[token\]"):
        client(service).issues()
    service.add(2, body=f"Use {TOKEN}, or ask someone@example.org")
    body = client(service).issue(f"{service.prefix}-2").body
    assert re.match(r"Use redacted_\w+, or ask e-mail-", body)


@pytest.mark.covers("REQ-105")
def test_a_token_or_address_that_cannot_be_used_is_refused_unseen(service, client, monkeypatch):
    for address in (service.url.replace("//", "//us:hunter2@"), service.url.replace("http", "ftp")):
        for variable in ("GITHUB_API_URL", "LINEAR_API_URL", "JIRA_URL"):
            monkeypatch.setenv(variable, address)
        with pytest.raises(UsageError, match="https://") as caught:
            client(service)
        assert "hunter2" not in str(caught.value)
    monkeypatch.delenv(service.token_variable)
    with pytest.raises(ServiceError, match=f"Set {service.token_variable}"):
        client(service)
    assert service.requests == []


@pytest.mark.covers("REQ-104")
def test_posting_three_times_leaves_one_comment(service, client):
    for number in range(120):
        service.comment(f"Remark {number}", author="colleague")
    later = replace(COMMENT, lines=("HOLD: think again.",))
    outcomes = [client(service).post(service.ticket, each) for each in (COMMENT, COMMENT, later)]
    assert outcomes == ["created", "unchanged", "updated"]
    [ours] = service.comments[120:]
    assert "think again" in json.dumps(ours.body)


@pytest.mark.covers("REQ-104")
def test_each_kind_of_report_has_its_own_comment(service, client):
    for kind in ("prospect", "reckoning", "prospect"):
        client(service).post(service.ticket, replace(COMMENT, kind=kind))
    assert len(service.comments) == 2


@pytest.mark.slow
@pytest.mark.covers("REQ-104")
def test_a_time_out_after_the_write_went_through_leaves_one_comment(service, client):
    service.next_time(service.hang_after, when=service.creates)
    assert client(service, tracker_timeout=2).post(service.ticket, COMMENT) == "created"
    assert len(service.comments) == 1


@pytest.mark.covers("REQ-104")
def test_a_write_that_lands_late_is_not_sent_twice(service, client):
    service.next_time(Reply(504), when=service.creates)
    with pytest.raises(ServiceError, match="will not repeat it"):
        client(service).post(service.ticket, COMMENT)
    [write] = filter(service.creates, service.requests)
    service.answer(write)
    assert client(service).post(service.ticket, COMMENT) == "unchanged"
    assert len(service.comments) == 1


@pytest.mark.covers("REQ-104")
def test_a_comment_that_this_account_may_not_edit_gets_one_successor(service, client):
    client(service).post(service.ticket, COMMENT)
    service.comments[0].author = "colleague"
    outcomes = [client(service).post(service.ticket, replace(COMMENT, title=t)) for t in "AB"]
    assert outcomes == ["created", "updated"]
    assert len(service.comments) == 2


@pytest.mark.covers("REQ-104")
def test_going_back_to_an_old_text_still_updates_the_newest_comment(service, client):
    client(service).post(service.ticket, COMMENT)
    service.comments[0].author = "colleague"
    client(service).post(service.ticket, replace(COMMENT, title="Another"))
    client(service).post(service.ticket, COMMENT)
    assert service.comments[1].body == service.comments[0].body


@pytest.mark.covers("REQ-104")
def test_an_account_that_may_not_edit_its_own_comment_adds_no_other(service, client):
    service.may_edit = False
    client(service).post(service.ticket, COMMENT)
    with pytest.raises(ServiceError, match="cannot be updated"):
        client(service).post(service.ticket, replace(COMMENT, title="Another"))
    assert len(service.comments) == 1


def test_a_huge_report_fits_in_a_comment(service, client):
    huge = replace(COMMENT, lines=("[" * 9000,) * 2, items=("`[] " * 900,) * 2000)
    client(service).post(service.ticket, huge)
    assert "more in the report" in json.dumps(service.comments[0].body)


def test_a_link_is_listed_once(service, client):
    for _ in range(2):
        client(service).attach(service.ticket, Link("Reports", "https://example.org/t/"))
    expected = [] if service.name == "github" else ["https://example.org/t/"]
    assert list(service.links.values()) == expected
