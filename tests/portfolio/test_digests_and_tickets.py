import feedparser

from support.portfolio import TODAY
from support.project import CASES


def test_a_digest_says_what_moved_and_who_was_silent(lead, service):
    shop, calm, mute = map(service, ("shop", "calm", "mute"))
    for each in shop, calm, mute:
        each.reckon("2026-05-08")
    shop.reckon("2026-05-15", CASES | {"test_discount": "pass", "test_tax": "fail"})
    calm.reckon("2026-05-15")

    lead.read(shop.publish(), calm.publish(), mute.publish(), "../gone")

    moved, unknown, same = lead.page("digests/2026-05-11.md").split("\n## ")[1:]
    assert "All tests: 4 → 5. Newly broken: test_tax" in moved
    assert "No longer listed as broken: test_discount" in moved
    assert "No reckoning since 2026-05-08" in unknown
    assert "[gone]" in unknown
    assert "[calm]" in same
    feed = feedparser.parse(lead.page("feed.xml"))
    assert not feed.bozo
    weeks = ["Week of 2026-05-18, so far", "Week of 2026-05-11", "Week of 2026-05-04"]
    assert [entry.title for entry in feed.entries] == weeks
    assert "test_tax" in feed.entries[1].content[0].value


def test_a_ticket_that_several_name_has_one_page_that_stays(lead, service):
    shop, bank = service("shop"), service("bank")
    shop.reckon("2026-05-19", {"test_a [ENG-12]": "fail", "test_b [ENG-7] [GH-1]": "pass"})
    bank.reckon("2026-05-19", {"test_c [ENG-12]": "pass", "test_d [GH-1]": "pass"})
    lead.read(shop.publish(), bank.publish())

    assert {path.stem for path in lead.pages.glob("tickets/*.md")} == {"index", "ENG-12"}
    assert all(word in lead.page("tickets/ENG-12.md") for word in ("broken", "verified-done"))

    bank.reckon(TODAY, {"test_d [GH-1]": "pass"})
    lead.read(shop, bank.publish())
    assert "no longer named; it was verified-done" in lead.page("tickets/ENG-12.md")
