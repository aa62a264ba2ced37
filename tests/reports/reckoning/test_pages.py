import re
from html.parser import HTMLParser

import markdown
import pytest

from support.hostile import PAYLOADS
from support.ledgers import brief, case, entry, issue, reckoned, requirement, waiver
from tallymark.render.neighbours import Neighbours
from tallymark.reports.reckoning.compare.changes import between
from tallymark.reports.reckoning.pages.files import render_files


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.text = [], [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.tags.append((tag, sorted(given)))
        self.ids += filter(None, [given.get("id")])
        self.links += filter(None, [given.get("href")])

    def handle_data(self, data):
        self.text += data


def pages(record, earlier=None):
    compared = (
        {"baseline": "2026-02-01-aaa", "changes": between(earlier, record)} if earlier else {}
    )
    record = record.model_copy(update={"id": "2026-03-01-bbb", **compared})
    page, letter = render_files(record, Neighbours(record.baseline)).values()
    return Parsed(markdown.markdown(page, extensions=["tables"])), Parsed(letter)


def everything(text="text", passes=3):
    return reckoned(
        requirement("REQ-1", text),
        requirement("REQ-2", text, status="done"),
        requirement("REQ-3", text),
        brief("loose", f"refund {text}"),
        brief("a", text, cites=("REQ-9",), depends_on=("BRIEF-b", "BRIEF-loose")),
        brief("b", text, cites=("REQ-9",), depends_on=("BRIEF-a",)),
        brief("done", text, cites=("REQ-1",)),
        issue("GH-1", "closed", title=text),
        entry("defect", "DEF-1", f"odd {text}", text),
        case(f"refund {text}", "fail", text, ["REQ-2"]),
        case(f"skipped {text}", "blocked", f"reason {text}", suite=text),
        case("waived", "blocked"),
        case("ticketed", cites=["GH-2"]),
        *(case(f"test_{n}", cites=["REQ-1"]) for n in range(passes)),
        waiver("*::waived", text),
        waiver(f"nothing {text}", text),
    )


@pytest.mark.covers("REQ-080")
@pytest.mark.parametrize("passes", [3, 300, 1100])
def test_every_link_and_item_has_one_anchor(passes):
    record = everything(passes=passes)
    page, letter = pages(record, reckoned(case("gone")))
    for each in (page, letter):
        assert len(set(each.ids)) == len(each.ids)
        assert {link[1:] for link in each.links if link.startswith("#")} <= set(each.ids)
    assert {item.anchor for item in record.items()} - {""} <= set(page.ids)
    assert record.mentions()["GH-2"][0].anchor in page.ids
    for each, most in ((page, 200), (letter, 1000)):
        unlisted = [row for row in record.rows if row.anchor not in each.ids]
        assert len(unlisted) == (passes if passes > most else 0)


def test_both_pages_carry_the_caveats():
    earlier = reckoned(case("gone")).model_copy(update={"tool_version": "0.9"})
    for each in pages(everything(), earlier):
        text = re.sub(r"\s+", " ", each.text)
        for words in ("1,842", "no failure rate", "a floor", "never proved", "version 0.9"):
            assert words in text
        assert "can speak for little" in text


def test_both_pages_give_each_row_its_whole_id():
    record = everything()
    for each in pages(record):
        assert all(row.id in each.text for row in record.rows if row.entity != "surface")


def test_a_few_failures_are_named_apart_from_the_causes():
    record = reckoned(case("test_a", "fail"), case("test_b", "blocked", "needs Redis"))
    assert record.summary()[:3] == [
        "1 of 2 tests gave no verdict, and 1 failed.",
        "The cause of no verdict: “needs Redis” (1).",
        "Failed: t.py::test_a.",
    ]


@pytest.mark.covers("REQ-009")
def test_other_peoples_text_adds_no_markup():
    plain = pages(everything("x refund"))
    for payload in PAYLOADS:
        for mine, theirs in zip(plain, pages(everything(f"x refund {payload}")), strict=True):
            assert {str(tag) for tag in theirs.tags} == {str(tag) for tag in mine.tags}, payload
            assert all("example.org" not in link for link in theirs.links)
