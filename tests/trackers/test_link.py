import json
from urllib.parse import urldefrag

import pytest

from support.project import FILES, PLAN, junit
from support.repo import Repo
from support.trackers import FakeLinear
from tallymark.archive.published import note_published
from tallymark.project.workspace import Workspace
from tallymark.publish.addresses import site_url
from tallymark.startup import open_session

SITE = "https://example.org/shop/"
PLAN_FILE = "docs/plans/cache.md"


@pytest.fixture
def shop(repo):
    repo.commit("Begin", FILES | {PLAN_FILE: PLAN.replace("ENG-12", "ENG-1")}, date="2026-01-02")
    repo.write({"junit.xml": junit({"test_total [ENG-1] [GH-1]": "skip: needs Redis"})})
    return repo


@pytest.fixture
def remote(shop, tmp_path):
    bare = Repo.create(tmp_path / "remote.git", "--bare")
    shop.git("remote", "add", "origin", bare.path)
    shop.git("push", "-q", "origin", "main")
    return bare


def link(repo, *arguments):
    return repo.run("link", *arguments, "--site-url", SITE)


def mark_as_published(repo):
    archive = open_session(Workspace.open(repo.path)).archive
    records = [path.relative_to(repo.archive).as_posix() for path in repo.archive.glob("*/2*/*")]
    note_published(archive, records=records)


def test_a_link_that_is_not_published_is_marked_and_never_posted(shop, start):
    shop.run("prospect", PLAN_FILE)
    linear = start(FakeLinear)
    assert link(shop, "eng-1").out.splitlines()[:2] == [
        f"{SITE}tickets/ENG-1/ (not published yet)",
        f"[All reports on this ticket]({SITE}tickets/ENG-1/) (not published yet)",
    ]
    done = link(shop, "ENG-1", "--post")
    assert (done.code, "nothing was posted" in done.err, linear.requests) == (64, True, [])


@pytest.mark.covers("REQ-104")
def test_a_published_link_is_posted_once(shop, service):
    record = shop.run("reckon", "--json").json
    mark_as_published(shop)
    assert [link(shop, service.ticket, "--post").code for _ in range(3)] == [0, 0, 0]
    [comment] = service.comments
    assert f"{SITE}reckonings/{record['id']}/" in json.dumps(comment.body)
    assert "test_total" in json.dumps(comment.body).replace("&#95;", "_")
    assert list(service.links) == ([] if service.name == "github" else [f"{SITE}tickets/ENG-1/"])


def test_a_report_can_be_named_in_many_ways(shop):
    wanted = shop.run("prospect", PLAN_FILE, "--json", on="2026-02-01").json["id"]
    shop.run("prospect", "-", stdin=PLAN, on="2026-02-01")
    page = shop.archive / "prospects" / f"{wanted}.md"
    for name in (wanted, page, wanted[-6:], "2026-02-01", "prospect", "latest"):
        assert link(shop, "ENG-1", name).out.split()[0] == f"{SITE}prospects/{wanted}/"


def test_an_old_verdict_does_not_replace_a_new_one(shop, start):
    linear = start(FakeLinear)
    shop.run("prospect", PLAN_FILE, on="2026-02-01")
    mark_as_published(shop)
    shop.run("prospect", PLAN_FILE, on="2026-02-02")
    assert (link(shop, "ENG-1", "--post").code, linear.comments) == (64, [])


@pytest.mark.covers("REQ-105")
def test_a_password_in_the_sites_address_is_left_out(shop):
    shop.run("prospect", PLAN_FILE)
    done = shop.run("link", "ENG-1", "--site-url", SITE.replace("//", "//us:hunter2@"))
    assert done.out.startswith(f"{SITE}tickets/")


def test_what_cannot_be_linked_says_why(shop):
    shop.run("prospect", PLAN_FILE)
    for done, cause in [
        (link(shop, "../x"), "is no ticket's id"),
        (link(shop, "ENG-2"), "no report in the archive names ENG-2"),
        (link(shop, "ENG-1", "abc123"), "no report `abc123`"),
        (shop.run("link", "ENG-1"), "--site-url"),
        (shop.run("link", "ENG-1", "--site-url", "example.org"), "https://"),
    ]:
        assert (done.code, done.out, cause in done.err) == (64, "", True), done.err


@pytest.mark.slow
@pytest.mark.parametrize("directory_urls", [True, False])
def test_after_publish_each_link_leads_to_a_page(shop, remote, directory_urls):
    config = f"site_name: Shop\nsite_url: {SITE}\nuse_directory_urls: {directory_urls}\n"
    shop.commit("Add a site", {"mkdocs.yml": f"{config}plugins: [tallymark]\n"})
    shop.git("push", "-q", "origin", "main")
    assert shop.run("publish", "--pages-branch", "pages").code == 0
    done = shop.run("link", "ENG-1", "reckoning")
    assert "not published" not in done.out + done.err
    report, ticket = map(urldefrag, done.out.splitlines()[::2])
    pages = [
        f"{url.removeprefix(SITE)}{'index.html' * directory_urls}" for url, _ in (report, ticket)
    ]
    assert f'id="{report.fragment}"' in remote.git("show", f"pages:{pages[0]}")
    assert "ENG-1" in remote.git("show", f"pages:{pages[1]}")


@pytest.mark.slow
def test_a_site_from_gh_deploy_counts_as_published(shop, remote):
    config = f"site_name: Shop\nsite_url: {SITE}\nplugins: [tallymark]\n"
    shop.commit("Add a site", {"mkdocs.yml": config})
    shop.git("push", "-q", "origin", "main")
    assert shop.spawn("gh-deploy", module="mkdocs").code == 0
    assert shop.run("link", "ENG-1").out.startswith(f"{SITE}health/tickets/ENG-1/\n")


@pytest.mark.covers("REQ-105")
@pytest.mark.parametrize(
    ("address", "subdir", "expected"),
    [
        ("https://us:hunter2@github.com/Ada/Shop.git", None, "https://ada.github.io/Shop/"),
        ("git@github.com:Ada/ada.github.io.git", "health", "https://ada.github.io/health/"),
        ("https://example.org/ada/shop.git", None, None),
    ],
)
def test_the_address_of_pages_follows_from_the_remote(repo, address, subdir, expected):
    repo.git("remote", "add", "origin", address)
    workspace = Workspace.open(repo.path).with_flags(pages_subdir=subdir)
    assert site_url(open_session(workspace)) == expected


def test_the_address_is_that_of_the_last_publish_unless_the_site_moves(repo):
    repo.git("remote", "add", "origin", "git@github.com:ada/shop.git")
    repo.git("remote", "add", "upstream", "git@github.com:team/shop.git")
    workspace = Workspace.open(repo.path)
    note_published(open_session(workspace).archive, remote="upstream", subdir="health")
    assert site_url(open_session(workspace)) == "https://team.github.io/shop/health/"
    assert site_url(open_session(workspace), subdir="") == "https://team.github.io/shop/"
