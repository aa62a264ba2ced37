"""The ticket scopes, ticket context, `reckon --tracker` and `prospect --post`."""

import json

import pytest

from support.project import FILES, PLAN, junit
from support.services import TOKEN, Reply
from support.trackers import FakeGitHub, FakeJiraCloud, FakeJiraDataCenter, FakeLinear

PLAN_FILE = "docs/plans/cache.md"
TICKET = """\
Make the cart page load in under a second.

1. Modify `shop/cart.py` to keep totals in memory.
2. Create `shop/expiry.py` and tell @ada.

Acceptance criteria:

- Refunds reach the bank within a day
"""


@pytest.fixture
def shop(repo):
    repo.commit("Begin", FILES | {PLAN_FILE: PLAN.replace("ENG-12", "ENG-1")}, date="2026-01-02")
    return repo


@pytest.fixture
def linear(start):
    service = start(FakeLinear)
    service.add(1, TICKET)
    return service


def test_a_ticket_is_a_plan(shop, service):
    service.add(1, TICKET)
    record = shop.run("prospect", service.name, service.ticket.lower(), "--json").json
    assert (record["title"], record["tickets"]) == ("Issue 1", [service.ticket])
    assert len(record["steps"]) == 2
    assert service.comments == []


@pytest.mark.covers("REQ-104")
def test_three_prospects_leave_one_comment(shop, service):
    for number in range(3):
        service.add(1, TICKET.replace("expiry", f"expiry{number}"))
        done = shop.run("prospect", service.name, service.ticket, "--post", "--json")
        assert done.code == 0, done.err
    [comment] = service.comments
    text = json.dumps(comment.body)
    assert "expiry2" in text
    assert all(step["action"] in text for step in done.json["steps"])
    assert done.json["verdict"] in text
    assert "not published yet" in text
    assert "://" not in text


def test_a_named_ticket_anchors_the_frame(shop, linear):
    record = shop.run("prospect", PLAN_FILE, "--json").json
    assert "the ticket ENG-1" in record["sources"]
    assert "Refunds reach the bank" in json.dumps(record["frame"])


@pytest.mark.parametrize("fault", [Reply(503), Reply(429), Reply(401), Reply(200, b"<html>")])
def test_a_prospect_does_not_wait_for_its_tickets(shop, linear, waits, fault):
    linear.next_time(fault)
    done = shop.run("prospect", PLAN_FILE)
    assert (done.code, len(linear.requests), waits) == (0, 1, [])
    [page] = shop.archive.glob("prospects/2*.md")
    assert "ticket context unavailable" in page.read_text("utf-8").lower()


def test_without_a_token_nothing_is_asked(shop, service, monkeypatch):
    monkeypatch.delenv(service.token_variable)
    assert shop.run("prospect", PLAN_FILE).code == 0
    prospect = ["prospect", service.name, service.ticket]
    for command in (prospect, ["reckon", "--tracker", service.name]):
        done = shop.run(*command)
        assert (done.code, service.token_variable in done.err) == (69, True)
    assert shop.run("prospect", PLAN_FILE, "--post").code == 69
    assert service.requests == []


def test_ticket_context_can_be_turned_off(shop, linear):
    shop.write({"mkdocs.yml": "site_name: Shop\nplugins: [tallymark: {ticket_context: false}]\n"})
    assert shop.run("prospect", PLAN_FILE).code == 0
    assert linear.requests == []


@pytest.mark.parametrize("fake", [FakeLinear, FakeJiraCloud, FakeJiraDataCenter])
def test_a_dry_run_shows_what_is_then_sent(shop, start, fake):
    service = start(fake)
    dry = shop.run("prospect", PLAN_FILE, "--post", "--dry-run", "--json")
    assert (dry.json["kind"], service.comments) == ("prospect", [])
    shop.run("prospect", PLAN_FILE, "--post")
    given = next(filter(service.creates, service.requests)).body
    body = given.get("body") or given["variables"]["input"]["body"]
    sent = body if isinstance(body, str) else json.dumps(body, ensure_ascii=False)
    assert all(line in dry.err for line in sent.splitlines())


def test_a_dry_run_needs_no_token(shop):
    done = shop.run("prospect", PLAN_FILE, "--post", "--dry-run")
    assert (done.code, "Would post on ENG-1" in done.out + done.err) == (0, True)


def test_between_two_trackers_it_does_not_guess(shop, linear, start, monkeypatch):
    jira = start(FakeJiraCloud)
    monkeypatch.delenv("JIRA_PROJECT")
    assert shop.run("prospect", PLAN_FILE, "--post").code == 64
    assert shop.run("prospect", PLAN_FILE, "--linear-post").code == 0
    assert (len(linear.comments), len(jira.comments)) == (1, 0)


def test_each_ticket_goes_to_its_own_tracker_and_a_missing_one_stops_none(shop, linear, start):
    github = start(FakeGitHub)
    shop.write({PLAN_FILE: PLAN.replace("ENG-12", "ENG-404, GH-1 and ENG-1")})
    done = shop.run("prospect", PLAN_FILE, "--post")
    assert (done.code, "nothing was posted on ENG-404:" in done.err) == (69, True)
    assert (len(linear.comments), len(github.comments)) == (1, 1)


def test_a_plan_with_no_ticket_is_stored_and_not_posted(shop, linear):
    shop.write({PLAN_FILE: PLAN.replace(" (ENG-12)", "")})
    done = shop.run("prospect", PLAN_FILE, "--post")
    assert (done.code, "Stored" in done.out, linear.requests) == (64, True, [])


def test_a_trackers_issues_are_reckoned(shop, service):
    service.add(2)
    shop.write({"junit.xml": junit({f"test_total [{service.ticket}]": "skip: needs Redis"})})
    rows = {
        row["id"] for row in shop.run("reckon", "--tracker", service.name, "--json").json["rows"]
    }
    assert {service.ticket, f"{service.prefix}-2"} <= rows


@pytest.mark.covers("REQ-103")
def test_half_the_issues_make_no_reckoning(shop, service):
    for number in range(2, 151):
        service.add(number)
    service.next_time(Reply(502), when=lambda _: len(service.requests) > 1, times=9)
    assert shop.run("reckon", "--tracker", service.name).code == 69
    assert list(shop.archive.glob("reckonings/2*")) == []


@pytest.mark.covers("REQ-105")
def test_no_token_is_stored_or_printed(shop, service):
    secrets = [TOKEN, service.authorization.split()[-1], "hunter2"]
    shop.git("remote", "add", "origin", f"{service.url.replace('//', '//us:hunter2@')}/o/r.git")
    service.add(1, f"{TICKET}- Sign in with {TOKEN}\n")
    commands = [
        ["prospect", service.name, service.ticket, "--post"],
        ["reckon", "--tracker", service.name, "--json"],
    ]
    runs = [shop.run(*command) for command in commands]
    for status in (401, 403, 422, 500):
        echo = Reply(status, {"message": f"Bad header: {service.authorization}"})
        service.next_time(echo, times=3 if status == 500 else 1)
        runs.append(shop.run(*commands[1], env={"TALLYMARK_DEBUG": "1"}))
    assert [run.code for run in runs] == [0, 0, 69, 69, 69, 69]
    files = (path.read_text("latin-1") for path in shop.archive.rglob("*") if path.is_file())
    for text in [*files, *(run.out + run.err for run in runs), repr(service.comments)]:
        assert not any(secret in text for secret in secrets)


def test_an_id_of_another_trackers_shape_is_wrong_usage(repo, service):
    wrong = "ENG-1" if service.name == "github" else "1"
    done = repo.run("prospect", service.name, wrong)
    assert (done.code, service.requests) == (64, [])
    assert f"`{wrong}` is no" in done.err


def test_a_locked_issue_stops_no_other_post(shop, start):
    github = start(FakeGitHub)
    github.add(2, locked=True)
    shop.write({PLAN_FILE: PLAN.replace("ENG-12", "GH-2 and GH-1")})
    done = shop.run("prospect", PLAN_FILE, "--post")
    assert (done.code, len(github.comments)) == (69, 1)
    assert "nothing was posted on GH-2" in done.err
