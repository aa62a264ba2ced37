import datetime as dt
from dataclasses import replace

import pytest

from support.ledgers import (
    TODAY,
    brief,
    case,
    classes,
    entry,
    issue,
    reckoned,
    requirement,
    rows,
    waiver,
)
from tallymark.evidence.cases import Result

pytestmark = pytest.mark.covers("REQ-043")


def behind(name, *statuses):
    return [case(f"test_{n}", status, "why", [name]) for n, status in enumerate(statuses)]


def test_each_way_of_giving_no_verdict_has_its_own_remedy():
    statuses = ["blocked", "flaky", "inconclusive", "unoracled", "open"]
    found = rows(*(case(status, status, "a reason") for status in statuses)).values()
    assert {row.class_ for row in found} == {"unmeasured"}
    assert len({row.remedy for row in found}) == len(statuses)
    assert all("junit.xml: a reason" in row.why for row in found)


def test_a_test_in_several_files_lists_each_result_and_names_where_it_failed():
    results = (Result("linux.xml", "pass"), Result("windows.xml", "fail"))
    (row,) = reckoned(replace(case("test_a", "fail"), results=results)).rows
    assert [(each.file, each.status) for each in row.results] == [
        ("linux.xml", "pass"),
        ("windows.xml", "fail"),
    ]
    assert row.why == "Failed in windows.xml."


@pytest.mark.parametrize(
    ("status", "class_", "unclassified"),
    [
        ("pass", "verified-done", False),
        ("PASS: does not crash", "verified-done", False),
        ("fail", "broken", False),
        ("n/a: no printer is sold", "waived", False),
        ("skip (not this release)", "waived", False),
        ("skip", "unmeasured", False),
        ("n/a", "unmeasured", False),
        ("blocked: no hook", "unmeasured", False),
        ("unselected", "unmeasured", False),
        ("", "unmeasured", False),
        ("pass (unverified)", "unmeasured", False),
        ("pass · not re-measured", "unmeasured", False),
        ("passable", "unmeasured", True),
        ("pass?", "unmeasured", True),
        ("pass-ish", "unmeasured", True),
        ("pass on retry", "unmeasured", True),
        ("pass (partial)", "unmeasured", True),
    ],
)
def test_a_campaign_case(status, class_, unclassified):
    (row,) = reckoned(entry("case", "CASE-1", status)).rows
    assert (row.class_, row.unclassified) == (class_, unclassified)


@pytest.mark.parametrize(
    ("status", "class_"),
    [
        ("", "broken"),
        ("In Progress", "broken"),
        ("partially-fixed", "broken"),
        ("fixed except on Safari", "broken"),
        ("not fixed", "broken"),
        ("mended", "broken"),
        ("fixed", "verified-done"),
        ("Fixed in 1.2", "verified-done"),
        ("answered · F12", "verified-done"),
        ("answered · F12 · not re-measured", "unmeasured"),
        ("fixed but unverified", "unmeasured"),
        ("fixed-unverified", "unmeasured"),
        ("Won't fix", "waived"),
        ("by design", "waived"),
        ("resolved: duplicate", "waived"),
        ("closed as duplicate", "waived"),
        ("cannot reproduce", "waived"),
    ],
)
def test_a_campaign_defect(status, class_):
    assert classes(entry("defect", "DEF-1", status)) == {"DEF-1": class_}


def test_a_fixed_defect_with_a_failing_case_is_undecided():
    found = classes(entry("defect", "DEF-1", "fixed"), *behind("DEF-1", "fail"))
    assert found["DEF-1"] == "undecided"


@pytest.mark.parametrize(
    ("claim", "statuses", "class_"),
    [
        ("observed", ["pass"], "verified-done"),
        ("observed", [], "unmeasured"),
        ("observed", ["blocked"], "unmeasured"),
        ("observed", ["pass", "fail"], "undecided"),
        ("reported", ["pass"], "unmeasured"),
        ("built-unwatched", [], "unmeasured"),
        ("probably", ["pass"], "unmeasured"),
        ("contradicted", [], "undecided"),
        ("vacuous", ["pass"], "undecided"),
    ],
)
def test_a_campaign_requirement(claim, statuses, class_):
    found = classes(entry("requirement", "REQ-1", claim), *behind("REQ-1", *statuses))
    assert found["REQ-1"] == class_


@pytest.mark.parametrize(
    ("claim", "statuses", "class_"),
    [
        ("", ["pass", "pass"], "verified-done"),
        ("", ["pass", "waived"], "verified-done"),
        ("", ["waived"], "unmeasured"),
        ("", ["pass", "flaky"], "unmeasured"),
        ("", ["pass", "known-fail", "blocked"], "broken"),
        ("done", [], "unmeasured"),
        ("✅ Done", ["fail"], "undecided"),
    ],
)
def test_a_markdown_requirement(claim, statuses, class_):
    found = classes(requirement("REQ-1", status=claim), *behind("REQ-1", *statuses))
    assert found["REQ-1"] == class_


@pytest.mark.parametrize(
    ("claim", "statuses", "class_"),
    [
        ("", ["pass"], "retirable"),
        ("open", ["pass", "waived"], "retirable"),
        ("in progress", ["pass"], "undecided"),
        ("partially done", ["pass"], "undecided"),
        ("done, except exports", ["pass"], "undecided"),
        ("nearly there", ["pass"], "undecided"),
        ("", ["pass", "blocked"], "unmeasured"),
        ("", ["fail", "blocked"], "broken"),
        ("", ["waived"], "waived"),
        ("wontfix", ["fail"], "waived"),
        ("", [], "unjoined"),
        ("archive", ["pass"], "verified-done"),
        ("done", [], "unmeasured"),
        ("done", ["fail"], "undecided"),
        ("answered · F12 · not re-measured", ["pass"], "unmeasured"),
    ],
)
def test_a_brief(claim, statuses, class_):
    assert classes(brief("a", status=claim), *behind("BRIEF-a", *statuses))["BRIEF-a"] == class_


@pytest.mark.parametrize(
    ("state", "status", "bug", "statuses", "class_"),
    [
        ("open", "OPEN", False, ["pass"], "retirable"),
        ("open", "To Do", False, ["pass"], "retirable"),
        ("open", "In Progress", False, ["pass"], "undecided"),
        ("declined", "Won't Do", False, [], "waived"),
        ("open", "OPEN", True, [], "broken"),
        ("open", "OPEN", True, ["blocked"], "broken"),
        ("open", "OPEN", True, ["pass"], "retirable"),
        ("closed", "Done", True, [], "unmeasured"),
        ("closed", "Done", True, ["pass"], "verified-done"),
        ("closed", "Done", True, ["fail"], "undecided"),
    ],
)
def test_an_issue(state, status, bug, statuses, class_):
    found = classes(issue("ENG-1", state, status, bug=bug), *behind("ENG-1", *statuses))
    assert found["ENG-1"] == class_


@pytest.mark.parametrize(("state", "class_"), [("open", "broken"), ("closed", "unmeasured")])
def test_a_bug_is_not_cleared_by_the_requirement_that_it_complains_of(state, class_):
    bug = issue("ENG-1", state, bug=True, cites=("REQ-1",))
    assert classes(bug, requirement("REQ-1"), *behind("REQ-1", "pass"))["ENG-1"] == class_


def test_a_requirement_is_not_proved_while_a_test_that_it_cites_is_in_no_results():
    promise = requirement("REQ-1", cites=("t.py::test_a", "t.py::test_gone", "REQ-9"))
    row = rows(promise, case("test_a"))["REQ-1"]
    assert row.class_ == "unmeasured"
    assert row.why.endswith("t.py::test_gone.")
    assert classes(promise, case("test_a"), case("test_gone"))["REQ-1"] == "verified-done"


def test_closed_issues_that_nothing_cites_are_rows_and_no_jobs():
    record = reckoned(issue("GH-1", "closed"), issue("GH-2", "closed", cites=("GH-1", "GH-9")))
    assert [(row.class_, row.never_proved) for row in record.rows] == [("unmeasured", True)] * 2
    assert record.jobs == ()


def test_a_brief_that_cites_only_fixed_defects_is_not_broken():
    things = brief("a", cites=("DEF-1",)), entry("defect", "DEF-1", "fixed")
    assert classes(*things)["BRIEF-a"] == "unmeasured"
    assert classes(*things, *behind("DEF-1", "pass"))["BRIEF-a"] == "retirable"


@pytest.mark.parametrize(
    ("oracle", "class_"),
    [
        ("presence", "unmeasured"),
        ("", "unmeasured"),
        ("outcome", "retirable"),
        ("Visual", "retirable"),
    ],
)
def test_only_a_strong_oracle_retires_a_brief(oracle, class_):
    found = classes(
        brief("a", cites=("REQ-1",)),
        entry("requirement", "REQ-1", "observed"),
        entry("case", "CASE-1", "pass", oracle=oracle, cites=("REQ-1",)),
    )
    assert found["BRIEF-a"] == class_


def test_a_brief_with_a_part_that_nothing_has_is_not_retired():
    things = brief("a", cites=("REQ-1", "REQ-9")), requirement("REQ-1"), *behind("REQ-1", "pass")
    assert classes(*things)["BRIEF-a"] == "unmeasured"


def test_a_test_file_is_a_surface_only_where_promises_are_written():
    tests = case("test_a", cites=["REQ-1"]), case("test_b", suite="stray.py")
    record = reckoned(requirement("REQ-1"), *tests)
    assert [row.title for row in record.rows if row.class_ == "unnamed"] == ["stray.py"]
    assert record.denominators.surfaces_spoken_for.pct == 50
    assert reckoned(issue("GH-1"), *tests).denominators.surfaces_spoken_for.pct is None


def test_a_surface_of_the_inventory_is_reached_through_its_cases():
    found = classes(
        entry("surface", "SURF-1"),
        entry("surface", "SURF-2"),
        entry("requirement", "REQ-1", "observed"),
        entry("case", "CASE-1", "pass", cites=("REQ-1",), surfaces=("SURF-1",)),
        entry("case", "CASE-2", "pass", surfaces=("SURF-2",)),
    )
    assert (found["SURF-1"], found["SURF-2"]) == ("verified-done", "unnamed")


def test_only_a_star_is_special_in_a_waiver():
    tests = [case(name, "blocked") for name in ("test_a[1]", "test_a1", "test_b?", "test_bc")]
    found = classes(*tests, waiver("*::test_a[1]"), waiver("t.py::*b?"))
    assert [name for name in found if found[name] == "waived"] == [
        "t.py::test_a[1]",
        "t.py::test_b?",
    ]


def test_a_waiver_holds_on_its_last_day_and_then_waives_nothing():
    record = reckoned(
        case("test_a", "blocked"),
        case("test_b", "blocked"),
        case("test_c"),
        waiver("t.py::test_a", until=TODAY),
        waiver("t.py::test_b", until=TODAY - dt.timedelta(days=1)),
        waiver("t.py::test_c"),
        waiver("u.py::*"),
    )
    assert [row.class_ for row in record.rows] == ["waived", "unmeasured", "verified-done"]
    assert [(use.state, use.waives) for use in record.waivers] == [
        ("in force", 1),
        ("expired", 0),
        ("in force", 0),
        ("matches nothing", 0),
    ]
