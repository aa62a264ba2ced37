"""The headline and the table of specs, and what a large ledger's pages leave out."""

import re

import pytest

from support.ledgers import case, issue, reckoned
from support.reckoning_pages import ID, every_field, many_specs, pages, promise, task, with_rows
from tallymark.reports.reckoning.model.ledger import SourceTests, Unreadable
from tallymark.reports.reckoning.pages.spec_table import SpecTable

TESTED, UNTESTED = reckoned(case("test_a")), reckoned()
PROVED = promise("specs/cart", "1", "verified-done")
NOT_RUN = promise("specs/cart", "2")
UNTIED = promise("specs/cart", "3", untied=True)
UNREAD = (Unreadable(path="specs/cart/more.md", line=None, cause="no requirement was found"),)

KIRO = {
    ".kiro/specs/cart/requirements.md": """# Requirements

### Requirement 1: Totals

#### Acceptance Criteria

1. WHEN an item is added THEN the system SHALL raise the total
2. WHEN the cart is exported THEN the system SHALL write CSV
3. WHEN the cart is empty THEN the system SHALL say so
""",
    ".kiro/specs/cart/tasks.md": """# Tasks

- [x] 1. Add up the cart
  - _Requirements: 1.1_
- [x] 2. Create `src/export/csv_writer.py`
  - _Requirements: 1.2_
- [ ] 3. Word the empty cart
  - _Requirements: 1.3_
""",
    "src/cart.py": "def total(items):\n    return sum(items)\n",
    "test_cart.py": "# Validates: Requirements 1.1\ndef test_total():\n    assert total([1])\n",
}


def test_a_kiro_project_with_no_settings_opens_with_its_claims(repo):
    repo.commit(files=KIRO)
    passed = (
        '<testsuite name="pytest"><testcase classname="test_cart" name="test_total"/></testsuite>'
    )
    repo.write({"junit.xml": passed})
    made = repo.run("reckon", "--json").json["id"]
    for name in f"{made}.md", f"{made}/reckoning.html":
        text = re.sub(r"<[^>]+>", "", (repo.archive / "reckonings" / name).read_text("utf-8"))
        assert "Ticked tasks claim 2 criteria. Tests prove 1." in text
        assert "1 tick names a file that was never written." in text


@pytest.mark.parametrize(
    ("record", "headline"),
    [
        (
            with_rows(TESTED, PROVED, NOT_RUN, layout="openspec"),
            "The specs promise 2 scenarios. Tests prove 1.",
        ),
        (
            with_rows(TESTED, UNTIED, layout="spec-kit"),
            "The specs promise 1 requirement. No tie to a test was found for any.",
        ),
        (
            with_rows(
                reckoned(case("a"), case("b", "open"), case("c", "open")),
                PROVED,
                NOT_RUN,
                source=SourceTests(no_result=2),
            ),
            "The specs promise 2 criteria. The 1 test that ran proves 1.",
        ),
        (
            with_rows(
                TESTED,
                PROVED,
                task("specs/cart", "1", "verified-done", claims=[PROVED]),
                *(promise("specs/cart", f"9.{n}", untied=True) for n in range(40)),
            ),
            "The specs promise 41 criteria. Tests prove 1.",
        ),
        (with_rows(UNTESTED, NOT_RUN), "1 criterion. With no test results, none is proved."),
        (with_rows(TESTED, NOT_RUN, stale=True), "With stale test results, none is proved."),
        (with_rows(TESTED, PROVED, unreadable=UNREAD), "prove 1, but 1 input could not be read."),
        (
            with_rows(TESTED, task("specs/cart", "1", "undecided")),
            "1 task is ticked. Tests prove none of them. 1 tick stands against a failing test.",
        ),
    ],
)
def test_the_headline(record, headline):
    for each in pages(record):
        assert headline in each.text


def test_the_table_counts_each_spec_and_comes_before_every_bar():
    record = every_field()
    for each in pages(record):
        table = each.html[each.html.index("<table") : each.html.index("</table>")]
        cells = [
            [re.sub(r"<[^>]+>", "", cell).strip() for cell in re.split(r"<t[dh]\b[^>]*>", line)[1:]]
            for line in table.partition("<tbody>")[2].split("</tr>")[:-1]
        ]
        assert cells == [
            ["All 2 specs", "3", "1", "1", "", "1", "2", "1", "1"],
            ["cart text", "2", "1", "", "", "1", "2", "1", "1"],
            ["refunds text", "1", "0", "1", "", "", "", "", ""],
        ]
        assert each.text.index("All 2 specs") < each.text.index("Passed on other code")
        assert len(set(each.ids)) == len(each.ids)
        assert {link[1:] for link in each.links if link.startswith("#")} <= set(each.ids)
        assert {row.anchor for row in record.rows} <= set(each.ids)


def test_tests_promises_and_tasks_each_have_a_bar():
    page, letter = pages(every_field())
    on_the_page = re.findall(r"<strong>(\d+ \w+)</strong></p>\s*<!-- begin classes", page.html)
    in_the_letter = re.findall(r"<figcaption><b>(.*?)</b>", letter.html)
    assert sorted(on_the_page) == sorted(in_the_letter) == ["3 promises", "3 tasks", "4 tests"]


def test_an_untied_promise_is_never_said_to_have_no_test():
    for each in pages(with_rows(TESTED, UNTIED, PROVED)):
        assert "no tie to a test was found, though a test may exist" in each.text
        assert not re.search(r"no test (exists|is|at all)|on nothing|untested", each.text, re.I)


def test_an_unread_file_of_results_is_named_before_any_number_of_documents():
    results = Unreadable(path="test-results/go.json", line=1, cause="it is cut off")
    for each in pages(with_rows(TESTED, PROVED, unreadable=(*UNREAD * 5, results))):
        assert "includes them: test-results/go.json and 5 more." in each.text


def test_no_all_clear_stands_over_what_was_not_read():
    page, letter = pages(with_rows(TESTED, PROVED, unreadable=UNREAD))
    for each in page, letter:
        assert "cart not all read" in each.text
        assert "left to do" not in each.text
    assert "Nothing that was read is open. But 1 input could not be read" in letter.text


@pytest.mark.slow
def test_a_large_ledger_gives_light_pages_and_each_promise_still_has_an_anchor():
    record = many_specs()
    page, letter, full = pages(record)
    assert max(len(each.html.encode()) for each in (page, letter)) < 200_000
    assert {row.anchor for row in record.rows if row.spec} <= set(full.ids)
    assert {line.anchor for line in SpecTable(record).lines} <= set(page.ids)
    for each in page, letter:
        assert record.rows[-1].anchor in each.ids
        assert "2,400 promises and 3,200 tasks" in each.text
        assert {link[1:] for link in each.links if link.startswith("#")} <= set(each.ids)
    onward = {link.partition("#")[2] for link in page.links if f"{ID}/reckoning-full" in link}
    assert len(onward) > 100
    assert onward <= set(full.ids)


def test_a_large_tracker_leaves_its_open_bugs_and_the_specs_on_the_page():
    issues = (issue(f"GH-{n}", "closed" if n % 2 else "open") for n in range(1, 402))
    record = with_rows(reckoned(case("test_a"), issue("GH-999", bug=True), *issues), PROVED)
    page, _, full = pages(record)
    listed = [row.id for row in record.rows if row.anchor in page.ids]
    assert listed == ["GH-999", "t.py::test_a", PROVED.id]
    assert {row.anchor for row in record.rows} <= set(full.ids)
    assert {link[1:] for link in page.links if link.startswith("#")} <= set(page.ids)
