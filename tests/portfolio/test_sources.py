"""Where records come from, which are private, and what is read again."""

import base64
from pathlib import Path
from unittest.mock import patch

import pytest

from support.portfolio import TODAY
from support.project import CASES, PLAN
from support.repo import Repo
from tallymark.portfolio import reading
from tallymark.portfolio.sources.naming import named_sources
from tallymark.project.settings import Settings


def test_a_checkout_shows_only_what_it_could_publish_and_is_not_written_to(lead, service):
    shop = service("shop")
    shop.reckon("2026-05-19")
    shop.repo.run("prospect", "plan", stdin=PLAN.replace("a cache", "hushpiped"))
    shop.repo.commit("Not pushed")
    shop.reckon(TODAY, CASES | {"test_hushcommit": "fail"})
    before = {path: path.stat().st_mtime_ns for path in shop.repo.path.rglob("*")}

    row = lead.read(str(shop.repo.path))["shop"]

    assert (row["date"], row["held_back"]) == ("2026-05-19", 2)
    assert b"hush" not in lead.everything()
    assert "Private reports are left out" in lead.page()
    assert {path: path.stat().st_mtime_ns for path in shop.repo.path.rglob("*")} == before

    shop.repo.git("push", "-q", "origin", "main")
    assert lead.read(str(shop.repo.path))["shop"]["date"] == TODAY


def test_a_new_clone_has_the_published_reports(lead, service, tmp_path):
    shop = service("shop")
    shop.reckon()
    Repo(tmp_path).git("clone", "-q", shop.publish().forge.url, "fresh")
    assert lead.read("../fresh")["fresh"]["counts"]["broken_tests"] == 1


def test_only_new_records_are_fetched_and_parsed(lead, service):
    shop, other = service("shop"), service("other")
    shop.reckon("2026-05-18")
    other.reckon()
    lead.read(shop.publish(), other.publish())
    new = shop.reckon(TODAY, CASES | {"test_new": "fail"})["id"]
    shop.publish()
    objects = set(lead.pages.parent.glob("sources/*/git/objects/*/*"))

    with patch.object(reading, "from_json", wraps=reading.from_json) as parse:
        assert lead.read(shop, other)["shop"]["counts"]["broken_tests"] == 2

    assert {call.args[2] for call in parse.call_args_list} == {f"reckonings/{new}/ledger.json"}
    # A commit, three folders and the ledger.
    assert len(set(lead.pages.parent.glob("sources/*/git/objects/*/*")) - objects) == 5


@pytest.mark.slow
def test_a_remote_with_sha256(lead, service):
    shop = service("shop", options=["--object-format=sha256"])
    shop.reckon()
    assert shop.repo.run("publish").code == 0
    assert lead.read(shop)["shop"]["counts"]["broken_tests"] == 1


def test_a_password_in_an_address_is_used_and_never_kept(lead, service):
    shop = service("shop")
    shop.reckon()
    with shop.publish().forge.over_http(f"Basic {base64.b64encode(b'a:hush').decode()}") as place:
        assert lead.read(f"http://a:hush@{place}")["forge"]["status"] == "current"
        assert lead.read(f"http://a:hushwrong@{place}")["forge"]["status"] == "unreachable"
    files = filter(Path.is_file, lead.repo.path.rglob("*"))
    assert not [path for path in files if b"hush" in path.read_bytes()]


def test_namesakes_stay_apart_and_a_repeated_source_counts_once(tmp_path):
    given = [f"https://example.org/{path}" for path in ("a/api.git", "b/api", "a/Web", "a/web2")]
    given += ["git@example.org:a/api", "日本", "中国"]
    sources = named_sources(Settings(portfolio=given).portfolio, tmp_path)
    assert [source.name for source in sources] == ["a/api", "b/api", "Web", "web2", "日本", "中国"]
    assert len({source.folder for source in sources} - {""}) == 6
