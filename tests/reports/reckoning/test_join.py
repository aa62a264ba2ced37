import pytest

from support.ledgers import brief, case, classes, entry, issue, reckoned, requirement, rows

pytestmark = pytest.mark.covers("REQ-044")


def test_a_citation_ties_both_ends_whichever_wrote_it():
    by_test = rows(requirement("REQ-1"), case("test_a", cites=["REQ-1"]))
    by_document = rows(requirement("REQ-1", cites=("t.py::test_a",)), case("test_a"))
    assert by_test == by_document
    assert (by_test["REQ-1"].cited, by_test["t.py::test_a"].cited) == (["t.py::test_a"], ["REQ-1"])


def test_a_ticket_in_a_briefs_file_name_ties_it():
    record = reckoned(brief("eng-12-menu", aliases=("ENG-12",)), case("test_a", cites=["ENG-12"]))
    assert record.rows[0].class_ == "retirable"
    assert [item.id for item in record.mentions()["ENG-12"]] == [
        "BRIEF-eng-12-menu",
        "t.py::test_a",
    ]


@pytest.mark.parametrize(
    ("cited", "read", "class_"),
    [
        ("ENG-12", case("test_a"), "unjoined"),
        ("ENG-12", issue("GH-1"), "unjoined"),
        ("ENG-12", issue("ENG-1"), "unbuilt"),
        ("REQ-9", case("test_a"), "unjoined"),
        ("REQ-9", requirement("FR-1"), "unbuilt"),
        ("t.py::test_z", requirement("REQ-1"), "unjoined"),
        ("t.py::test_z", case("test_a"), "unbuilt"),
        ("BRIEF-b", brief("b"), "unjoined"),
    ],
)
def test_a_brief_is_unbuilt_only_when_that_kind_of_id_was_read(cited, read, class_):
    assert classes(brief("a", cites=(cited,)), read)["BRIEF-a"] == class_


def test_a_bare_citation_of_an_id_that_files_share_joins_nothing():
    record = reckoned(
        requirement("FR-1", id="a.md#FR-1", path="a.md"),
        requirement("FR-1", id="b.md#FR-1", path="b.md"),
        case("test_a", cites=["FR-1"]),
        brief("a", cites=("FR-1",)),
    )
    (ambiguity,) = record.ambiguous
    assert ambiguity.candidates == ("a.md#FR-1", "b.md#FR-1")
    assert ambiguity.cited_by == ("BRIEF-a", "t.py::test_a")
    assert [row.class_ for row in record.rows[:3]] == ["unjoined", "unmeasured", "unmeasured"]


def test_shared_words_give_hints_and_verify_nothing():
    row = rows(
        brief("export", "Export invoices as CSV"),
        requirement("REQ-1", "Invoices are exported as CSV"),
        case("test_export_invoices[a]"),
        case("test_export_invoices[b]"),
        case("test_invoice_totals_round_half_up_for_every_currency"),
        case("test_csv_of_many_other_quite_different_unrelated_things_entirely"),
        case("test_login"),
    )["BRIEF-export"]
    assert row.class_ == "unjoined"
    assert [(edge.to, edge.provenance) for edge in row.edges] == [
        ("REQ-1", "inferred"),
        ("t.py::test_export_invoices[a]", "inferred"),
    ]
    assert [miss.score for miss in row.near_misses] == [1.0, 0.67, 0.11]
    assert row.near_misses[0].line == "Covers REQ-1."


def test_the_nearest_miss_is_found_among_thousands_that_share_a_common_word():
    crowd = [case(f"test_order_{'x' * (n % 40 + 2)}_{'y' * (n // 40 + 2)}") for n in range(2000)]
    found = rows(brief("a", "Refund an order"), case("test_refund_order"), *crowd)
    assert found["BRIEF-a"].near_misses[0].to == "t.py::test_refund_order"


def test_a_shared_surface_is_only_a_hint():
    row = rows(
        brief("a", cites=("SURF-1",)),
        entry("surface", "SURF-1"),
        entry("case", "CASE-1", "pass", oracle="outcome", surfaces=("SURF-1",)),
    )["BRIEF-a"]
    assert row.class_ == "unjoined"
    assert ("CASE-1", "inferred") in [(edge.to, edge.provenance) for edge in row.edges]


def test_an_inventory_that_restates_a_requirement_adds_no_row():
    (row,) = reckoned(requirement("REQ-1"), entry("requirement", "REQ-1", "vacuous")).rows
    assert (row.class_, row.path) == ("undecided", "requirements.md")


def test_two_different_things_with_one_id_stay_two_rows():
    found = classes(issue("ENG-1", "closed"), entry("defect", "ENG-1", "open"))
    assert found == {"ENG-1": "unmeasured", "campaign.json#ENG-1": "broken"}
