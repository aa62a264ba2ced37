from dataclasses import replace

import pytest

from support.hostile import PAYLOADS
from support.ledgers import brief, case, entry, issue, reckoned, requirement, waiver
from support.reckoning_pages import every_field, pages, with_rows
from tallymark.reports.reckoning.compare.changes import between
from tallymark.reports.reckoning.model.ledger import RunCommand, SourceTests


def after(earlier, record):
    compared = {"baseline": "2026-02-01-aaa", "changes": between(earlier, record)}
    return record.model_copy(update=compared)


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
    page, letter = pages(after(reckoned(case("gone")), record))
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
    for each in pages(after(earlier, everything())):
        for words in ("1,842", "no failure rate", "a floor", "never proved", "version 0.9"):
            assert words in each.text
        assert "can speak for little" in each.text


def test_both_pages_give_each_row_its_whole_id():
    record = everything()
    for each in pages(record):
        assert all(row.id in each.text for row in record.rows if row.entity != "surface")


def test_both_pages_explain_waves_and_sizes():
    for each in pages(everything()):
        assert "each wave waits for the one before" in each.text
        assert "M (medium)" in each.text or "M, medium (7 to 56)" in each.text


def test_passes_that_are_only_counted_are_not_said_to_be_there():
    few, many = (pages(everything(passes=passes))[1].text for passes in (3, 1100))
    assert "Nothing is dropped" in few
    assert "Nothing is dropped" not in many
    assert "only counted, and search does not find them: 1,100 passing tests." in many


@pytest.mark.parametrize(
    "words",
    [
        "reports/text.xml",
        "1 failing test vanished with no evidence",
        "Some test results are stale.",
        "junit.xml — text changed",
        "npx vitest run text",
        "2 tests that ran before did not run",
    ],
)
def test_what_weakens_every_figure_comes_before_the_headline(words):
    for each in pages(every_field()):
        assert words in each.text.partition("Ticked tasks claim")[0]


@pytest.mark.parametrize(
    "words",
    [
        "1 test has no result in this run.",
        "could not match 5 tests",
        "1 file that may hold tests was not read.",
        "Passed on other code",
        "Vanished",
        "Since 2026-02-03",
        "Skipped since 2025-01-09",
        "ties.yml, by Ada",
        "1 citation names an id that no spec has.",
        "1 citation is ambiguous",
    ],
)
def test_both_pages_say(words):
    for each in pages(every_field()):
        assert words in each.text


def test_with_no_results_the_pages_count_the_source_and_give_its_own_runner():
    record = reckoned(*(case(f"test_{n}", "open") for n in range(1200)))
    run = RunCommand(runner="Vitest", command="npx vitest run --reporter=junit")
    source = SourceTests(tests=1200, files=1, no_result=1200, commands=(run,))
    unrun = (replace(row, no_result=True) for row in record.rows)
    for each in pages(with_rows(record, *unrun, source=source)):
        assert "The source has 1,200 tests in 1 file." in each.text
        assert run.command in each.text
        assert "pytest" not in each.text
        assert "test_77" not in each.text.partition("by suite")[2]
        assert {link[1:] for link in each.links if link.startswith("#")} <= set(each.ids)


def test_a_few_failures_are_named_apart_from_the_causes():
    record = reckoned(case("test_a", "fail"), case("test_b", "blocked", "needs Redis"))
    assert record.summary()[:3] == [
        "1 of 2 tests gave no verdict, and 1 failed.",
        "The cause of no verdict: “needs Redis” (1).",
        "Failed: t.py::test_a.",
    ]


@pytest.mark.covers("REQ-009")
@pytest.mark.parametrize("ledger", [everything, every_field])
def test_other_peoples_text_adds_no_markup(ledger):
    plain = pages(ledger("x refund"))
    for payload in PAYLOADS:
        for mine, theirs in zip(plain, pages(ledger(f"x refund {payload}")), strict=True):
            assert {str(tag) for tag in theirs.tags} == {str(tag) for tag in mine.tags}, payload
            assert theirs.html.count("<script") == mine.html.count("<script")
            assert all("example.org" not in link for link in theirs.links)
