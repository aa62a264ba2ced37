import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.ledgers import brief, case, entry, reckoned, requirement
from tallymark.reports.reckoning import gate

pytestmark = pytest.mark.covers("REQ-047")

SKIPPED, FAILING = "t.py::test_skipped", "t.py::test_failing"


def sound():
    record = reckoned(
        requirement("REQ-1"),
        requirement("REQ-2"),
        brief("loose"),
        brief("late", cites=("REQ-9",), depends_on=("DEF-1",)),
        entry("defect", "DEF-1", "open"),
        case("test_passing", cites=["REQ-1"]),
        case("test_skipped", "blocked", "needs Redis"),
        case("test_failing", "fail"),
    )
    return json.loads(record.model_dump_json())


def row(ledger, row_id):
    return next(each for each in ledger["rows"] if each["id"] == row_id)


def reclassed(row_id, class_):
    return lambda ledger: row(ledger, row_id).update({"class": class_})


DAMAGE = {
    "lost": (lambda d: d["rows"].remove(row(d, FAILING)), 1, FAILING, "is lost"),
    "doubled": (lambda d: d["rows"].append(row(d, FAILING)), 1, FAILING, "is doubled"),
    "invented": (lambda d: d["rows"].append(row(d, FAILING) | {"id": "x"}), 1, "x", "no input"),
    "blocked as done": (reclassed(SKIPPED, "verified-done"), 1, SKIPPED, "`blocked`"),
    "no such class": (reclassed(SKIPPED, "fine"), 1, SKIPPED, "`fine`"),
    "waived for nothing": (reclassed(SKIPPED, "waived"), 1, SKIPPED, "no reason"),
    "proved by nothing": (reclassed("REQ-2", "verified-done"), 1, "REQ-2", "nothing proved"),
    "broken by nothing": (reclassed("REQ-2", "broken"), 1, "REQ-2", "no failure"),
    "unjoined as unbuilt": (reclassed("BRIEF-loose", "unbuilt"), 1, "BRIEF-loose", "absent"),
    "open as fixed": (reclassed("DEF-1", "verified-done"), 1, "DEF-1", "not marked as fixed"),
    "unscheduled": (lambda d: d["waves"][0]["jobs"].remove(FAILING), 1, FAILING, "0 times"),
    "scheduled twice": (lambda d: d["waves"][1]["jobs"].append(FAILING), 1, FAILING, "2 times"),
    "out of order": (lambda d: d["waves"].reverse(), 1, "BRIEF-late", "no earlier wave"),
    "decision in a wave": (
        lambda d: d["waves"][0]["jobs"].append("BRIEF-loose"),
        1,
        "BRIEF-loose",
        "no duration",
    ),
    "timed decision": (lambda d: d["asides"][1].update(tier="S"), 1, "BRIEF-loose", "a duration"),
    "no cause": (lambda d: d["causes"][0].update(cases=[]), 1, SKIPPED, "under 0 causes"),
    "low too low": (lambda d: d["waves"][0].update(low_minutes=9), 1, "wave 1", "÷ 4"),
    "wrong high": (lambda d: d["waves"][0].update(high_minutes=99), 1, "wave 1", "high_minutes"),
    "wrong total": (
        lambda d: d["schedule"].update(low_minutes=1),
        1,
        "schedule.low_minutes",
        "the waves give",
    ),
    "wrong count": (lambda d: d["counts"].update(broken=0), 2, "counts.broken", "rows give 2"),
    "missing count": (lambda d: d["counts"].pop("jobs"), 2, "counts.jobs", "rows give 4"),
    "wrong share": (
        lambda d: d["denominators"]["cases_adjudicated"].update(n=3, pct=100.0),
        2,
        "denominators.cases_adjudicated",
        "2 of 3",
    ),
    "wrong pct": (
        lambda d: d["denominators"]["briefs_joined"].update(pct=None),
        2,
        "denominators.briefs_joined",
        "pct",
    ),
}


def test_it_is_silent_on_a_sound_ledger_with_work_left():
    assert gate.inspect(sound()) == []


@pytest.mark.parametrize("name", DAMAGE)
def test_it_fires_and_names_the_row(name):
    damage, code, subject, words = DAMAGE[name]
    ledger = sound()
    damage(ledger)
    faults = gate.inspect(ledger)
    assert faults[0].code == code
    assert any(fault.subject == subject and words in fault.problem for fault in faults), faults


def places(value):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        yield value, key
        if isinstance(child, dict | list):
            yield from places(child)


@given(st.data(), st.sampled_from([None, 0, -1, 1e400, True, "", "x", [], [[]], {}, [{}], 10**400]))
def test_any_value_in_any_place_gives_faults_and_never_an_exception(data, value):
    ledger = sound()
    for holder, key in data.draw(st.permutations(list(places(ledger))))[:12]:
        holder[key] = value
    assert {fault.code for fault in gate.inspect(ledger)} <= {1, 2}


@pytest.mark.parametrize(
    ("promise", "problem"),
    [
        (requirement("ONE-1"), "cites what is unmeasured"),
        (entry("defect", "ONE-1", "fixed · not re-measured"), "says that it was not measured"),
    ],
)
def test_what_is_not_known_cannot_be_shown_as_done(promise, problem):
    tests = case("test_a", cites=["ONE-1"]), case("test_b", "blocked", cites=["ONE-1"])
    ledger = json.loads(reckoned(promise, *tests).model_dump_json())
    row(ledger, "ONE-1")["class"] = "verified-done"
    first = gate.inspect(ledger)[0]
    assert (first.code, first.subject) == (1, "ONE-1")
    assert problem in first.problem


def test_an_observed_requirement_of_a_campaign_needs_only_one_passing_case():
    tests = case("test_a", cites=["REQ-1"]), case("test_b", "blocked", cites=["REQ-1"])
    record = reckoned(entry("requirement", "REQ-1", "observed"), *tests)
    assert record.rows[0].class_ == "verified-done"
