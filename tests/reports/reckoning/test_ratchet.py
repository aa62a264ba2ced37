from dataclasses import replace

import pytest

from support.ledgers import brief, case, entry, issue, reckoned, requirement, waiver
from tallymark.evidence.cases import Result
from tallymark.reports.reckoning.compare.changes import between
from tallymark.reports.reckoning.compare.ratchet import hold

pytestmark = pytest.mark.covers("REQ-048")

STEADY = case("test_steady", suite="steady.py")


def skip(name, reason="needs Redis", **rest):
    return case(name, "blocked", reason, **rest)


def held(before, after):
    return hold(reckoned(STEADY, *before), reckoned(STEADY, *after))


EVERYDAY = {
    "passes": ([skip("a")], [case("a")]),
    "fails": ([skip("a")], [case("a", "fail")]),
    "waived in place": ([skip("a")], [case("a", "waived", "waived: no Redis here")]),
    "waived by file": ([skip("a")], [skip("a"), waiver("t.py::a")]),
    "renamed": ([skip("test_saves_cart")], [skip("test_saves_the_whole_cart")]),
    "renamed, with the same body": (
        [replace(skip("a"), body="1")],
        [replace(case("b"), body="1")],
    ),
    "renamed under the same promise": (
        [requirement("REQ-1"), skip("a", cites=["REQ-1"])],
        [requirement("REQ-1"), skip("b", cites=["REQ-1"])],
    ),
    "failure renamed": ([case("test_tax", "fail", "1")], [case("test_tax_rate", "fail", "2")]),
    "hook mended": ([case('"after all" hook', "fail"), case("a")], [case("a")]),
    "crash mended": ([case("internal", "fail", suite="pytest")], []),
    "failure mended": ([case("a", "fail")], [case("a")]),
    "file renamed": ([skip("a"), skip("b")], [skip("a", suite="u.py"), skip("b", suite="u.py")]),
    "moved and run": ([skip("a")], [case("a", suite="u.py")]),
    "parametrised": ([skip("a")], [case("a[1]"), case("a[2]")]),
    "new parameters": ([skip("a[1]"), skip("a[2]")], [case("a[1-x]")]),
    "unparametrised": ([skip("a[1]"), skip("a[2]")], [case("a")]),
    "subtests": ([skip("TestA")], [case("TestA/one")]),
    "module runs": ([skip("")], [case("a"), skip("b", "needs Docker")]),
    "folder runs": ([skip("", suite="db.py")], [case("a", suite="db/test_a.py")]),
    "module skipped": ([skip("a"), skip("b")], [skip("", "no numpy")]),
    "plan completed": ([case("test 2", "open", "planned")], [case("logs in")]),
    "requirement proved": (
        [requirement("REQ-1")],
        [requirement("REQ-1"), case("a", cites=["REQ-1"])],
    ),
    "requirement renumbered": ([requirement("REQ-1")], [requirement("REQ-2")]),
    "brief renamed": ([brief("a", status="done")], [brief("b", status="done")]),
    "brief put away once proved": (
        [brief("a"), brief("b"), skip("a", cites=["BRIEF-a"])],
        [brief("b"), case("a")],
    ),
    "issue reopened": ([issue("GH-1", "closed")], [issue("GH-1")]),
    "cited bug reopened": (
        [issue("GH-1", "closed", bug=True), skip("a", cites=["GH-1"])],
        [issue("GH-1", bug=True), skip("a", cites=["GH-1"])],
    ),
    "defect reopened": (
        [entry("defect", "DEF-1", "fixed, unverified")],
        [entry("defect", "DEF-1", "reopened")],
    ),
    "old issue not exported": ([issue("GH-1", "closed"), issue("GH-2")], [issue("GH-2")]),
    "issue closed and so not exported": (
        [issue("GH-1"), issue("GH-2"), skip("a", cites=["GH-1"])],
        [issue("GH-2"), skip("a", cites=["GH-1"])],
    ),
    "issue labelled as a bug": (
        [issue("GH-1"), skip("a", cites=["GH-1"])],
        [issue("GH-1", bug=True), skip("a", cites=["GH-1"])],
    ),
    "passing test deleted": ([case("a")], []),
    "results renamed": ([skip("a", file="0301.trx")], [skip("a", file="0302.trx")]),
    "java class renamed": (
        [skip("a", suite="x.A", file="out/TEST-x.A.xml")],
        [skip("a", suite="x.B", file="out/TEST-x.B.xml")],
    ),
}

LAUNDERING = {
    "deleted": ([skip("a")], [], "t.py::a"),
    "deleted beside an old twin": ([skip("a"), skip("b")], [skip("b")], "t.py::a"),
    "replaced by a pass": ([skip("a")], [case("b")], "t.py::a"),
    "replaced by a longer name": ([skip("a")], [case("ab")], "t.py::a"),
    "replaced by another skip": ([skip("a")], [skip("b", "needs Docker")], "t.py::a"),
    "replaced by a skip for the same reason": ([skip("a")], [skip("b")], "t.py::a"),
    "two for one": ([skip("pay_a"), skip("pay_b")], [skip("pay_c")], "t.py::pay_b"),
    "failure deleted": ([case("a", "fail")], [], "t.py::a"),
    "known failure deleted": ([case("a", "known-fail")], [], "t.py::a"),
    "failure replaced by a like-named pass": ([case("pay", "fail")], [case("pay_b")], "t.py::pay"),
    "one parameter deleted": ([skip("a[1]"), case("a[2]")], [case("a[2]")], "t.py::a[1]"),
    "module deleted": ([skip("")], [case("a", suite="tt.py")], "t.py"),
    "java class deleted": (
        [skip("a", suite=n, file=f"out/TEST-{n}.xml") for n in ("x.A", "x.B")],
        [skip("a", suite="x.B", file="out/TEST-x.B.xml")],
        "x.A::a",
    ),
    "requirement deleted": (
        [requirement("REQ-1"), requirement("REQ-2")],
        [requirement("REQ-2")],
        "REQ-1",
    ),
    "requirement relabelled": (
        [entry("requirement", "REQ-1", "reported")],
        [entry("requirement", "REQ-1", "vacuous")],
        "REQ-1",
    ),
    "defect relabelled": (
        [entry("defect", "DEF-1", "fixed · not re-measured")],
        [entry("defect", "DEF-1", "fixed")],
        "DEF-1",
    ),
    "citation removed": (
        [brief("a", cites=("REQ-1",)), requirement("REQ-1")],
        [brief("a"), requirement("REQ-1")],
        "BRIEF-a",
    ),
}


@pytest.mark.parametrize("name", EVERYDAY)
def test_it_is_silent_on_everyday_work(name):
    ratchet = held(*EVERYDAY[name])
    assert (ratchet.tripped, ratchet.missing) == ((), ())


@pytest.mark.parametrize("name", LAUNDERING)
def test_it_trips_on_a_move_with_no_evidence(name):
    before, after, row = LAUNDERING[name]
    assert [departure.id for departure in held(before, after).tripped] == [row]


def test_a_requirement_relabelled_observed_neither_leaves_unmeasured_nor_could_pass():
    before = reckoned(entry("requirement", "REQ-1", "reported"))
    after = reckoned(entry("requirement", "REQ-1", "observed"))
    assert after.rows[0].class_ == "unmeasured"
    after.rows[0].class_ = "verified-done"
    assert [departure.id for departure in hold(before, after).tripped] == ["REQ-1"]


def test_a_partial_run_is_held_only_for_what_it_read():
    jest = skip("a", suite="a.js", file="jest.xml"), case("b", suite="a.js", file="jest.xml")
    cites_jest = brief("a", cites=("a.js::a",))
    before, after = reckoned(STEADY, skip("x"), cites_jest, *jest), reckoned(STEADY, cites_jest)
    ratchet = hold(before, after)
    assert ratchet.missing == ("jest.xml",)
    assert [departure.id for departure in ratchet.tripped] == ["t.py::x"]
    changes = between(before, after)
    assert ([change.id for change in changes.gone], changes.not_read) == (["t.py::x"], 2)


def test_one_missing_job_of_a_matrix_is_partial_and_trips_nothing():
    both = replace(case("a"), results=(Result("junit.xml", "pass"), Result("win.xml", "pass")))
    ratchet = held([both, skip("only_there", file="win.xml")], [case("a")])
    assert (ratchet.tripped, ratchet.missing) == ((), ("win.xml",))


def test_changes_are_sorted_under_their_headings():
    before = reckoned(case("a"), case("b"), skip("c"), case("d"), skip("e"), case("same"))
    after = reckoned(
        case("a", "fail"), skip("b"), case("c"), skip("e"), case("same"), waiver("t.py::e")
    )
    changes = between(before, after)
    groups = changes.newly_broken, changes.newly_unmeasured, changes.newly_proved, changes.gone
    assert [[each.title for each in group] for group in (*groups, changes.other)] == [
        [name] for name in "abcde"
    ]
