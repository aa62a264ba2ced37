import pytest

from support.inputs import case, gathered, junit

pytestmark = pytest.mark.covers("REQ-044")

DOCUMENTS = {
    "requirements.md": "- REQ-012 a\n- REQ-1 b\n- REQ-1.2 c\n- REQ-AUTH-7 d\n",
    "docs/features-to-triage/dark-mode.md": "# Dark\n",
    "docs/features-to-triage/ENG-5-export.md": "# Export\n",
}


def cites(folder, *cases, **settings):
    (found,) = gathered(folder, DOCUMENTS | {"junit.xml": junit(*cases)}, **settings).cases
    return list(found.cites)


@pytest.mark.parametrize(
    ("name", "cited"),
    [
        ("test_req_012_login", ["REQ-012"]),
        ("testReq012Login", ["REQ-012"]),
        ("TestREQ012", ["REQ-012"]),
        ("[REQ-012] logs in, see REQ-999", ["REQ-012", "REQ-999"]),
        ("REQ-012_logs_in", ["REQ-012"]),
        ("test_req_12", ["REQ-12"]),
        ("test_req_1_2", ["REQ-1.2"]),
        ("[REQ-1.3] is not its parent", ["REQ-1.3"]),
        ("test_req_auth_7", ["REQ-AUTH-7"]),
        ("test_prereq_012", []),
        ("test_brief_dark_mode_toggles", ["BRIEF-dark-mode"]),
        ("test_eng_5", ["ENG-5"]),
        ("fixes OPS-4", ["OPS-4"]),
        ("test_ops_4", []),
        ("test_issue_123", ["GH-123"]),
        ("test_gh_123", ["GH-123"]),
        ("no crash (#123)", ["GH-123"]),
        ("test_high_123", []),
        ("reads UTF-8 and SHA-256", []),
        ("testAdd with data set #1", []),
        ("TestTable/#01", []),
        ("repetition #2", []),
        ("test_q[ABC-256]", []),
        ("test_q[issue-7]", []),
        ("test_q[REQ-012-x]", ["REQ-012"]),
        ("test_q[1-REQ-012]", ["REQ-012"]),
    ],
)
def test_names(tmp_path, name, cited):
    assert cites(tmp_path, case(name)) == cited


def test_a_class_or_a_file_cites_for_its_tests(tmp_path):
    assert cites(tmp_path, case("t", classname="tests.test_issue_4.TestReq012")) == [
        "GH-4",
        "REQ-012",
    ]


def test_set_ticket_prefixes_may_be_spelt_loosely_and_shut_out_others(tmp_path):
    assert cites(tmp_path, case("test_ops_4 ABC-1"), ticket_prefixes=["OPS"]) == ["OPS-4"]


@pytest.mark.parametrize(
    ("name", "value", "cited"),
    [
        ("covers", "REQ-012, req-1,BRIEF-Dark-Mode", ["REQ-012", "REQ-1", "BRIEF-dark-mode"]),
        ("Verifies", "ES-4", ["ES-4"]),
        ("issue", "12", ["GH-12"]),
        ("issue", "https://example.org/a/b/issues/12", ["GH-12"]),
        ("owner", "REQ-012", []),
    ],
)
def test_properties(tmp_path, name, value, cited):
    inside = f'<properties><property name="{name}" value="{value}"/></properties>'
    assert cites(tmp_path, case("t", inside)) == cited
    assert cites(tmp_path, inside, case("t")) == cited


def test_the_number_of_a_second_record_is_no_issue(tmp_path):
    inputs = gathered(tmp_path, {"junit.xml": junit(case("t"), case("t"))})
    assert [each.cites for each in inputs.cases] == [(), ()]
