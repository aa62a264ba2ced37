"""Any mix of inputs. `reckoned` also puts each ledger through the gate."""

from typing import get_args

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from support.ledgers import brief, case, entry, issue, reckoned, requirement, waiver
from tallymark.evidence.cases import Status
from tallymark.reports.reckoning.compare.ratchet import hold
from tallymark.reports.reckoning.model.ledger import Ratchet
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import CLASSES

pytestmark = [pytest.mark.covers("REQ-042"), pytest.mark.slow]

# Shrinking a whole project takes minutes.
unshrunk = settings(phases=[Phase.generate])

_KINDS = ("REQ-", "BRIEF-", "ENG-", "DEF-", "CASE-", "SURF-", "t.py::test_")
NAMES = [f"{kind}{n}" for kind in _KINDS for n in range(3)]
names = st.lists(st.sampled_from(NAMES), max_size=4).map(tuple)
number = st.integers(0, 2)
reasons = st.sampled_from(["", "needs Redis", "redis is down", "disk is full", "full disk hook"])
titles = st.sampled_from(["Export invoices", "Invoice totals", "Log in"])
_CASE_WORDS = ["", "pass", "fail", "skip: later", "blocked: disk", "who knows"]
_OTHER_WORDS = ["observed", "vacuous", "fixed", "wontfix", "fixed, unverified", "in progress"]
claims = st.sampled_from(_CASE_WORDS + _OTHER_WORDS)
links = {"cites": names, "depends_on": names, "title": titles, "size": st.sampled_from(["", "L"])}


def numbered(prefix):
    return number.map(lambda n: f"{prefix}{n}")


def entries(entity, prefix):
    surfaces = st.lists(numbered("SURF-"), max_size=1).map(tuple)
    oracles = st.sampled_from(["touch", "outcome"])
    return st.builds(
        entry,
        st.just(entity),
        numbered(prefix),
        claims,
        cites=names,
        surfaces=surfaces,
        oracle=oracles,
    )


things = st.one_of(
    st.builds(
        case,
        numbered("test_"),
        st.sampled_from(get_args(Status)),
        reasons,
        names,
        st.sampled_from(["t.py", "u.py"]),
    ),
    st.builds(requirement, numbered("REQ-"), status=claims, **links),
    st.builds(brief, number, status=claims, aliases=st.sampled_from([(), ("ENG-1",)]), **links),
    st.builds(
        issue,
        numbered("ENG-"),
        st.sampled_from(["open", "closed", "declined"]),
        claims,
        bug=st.booleans(),
        **links,
    ),
    entries("case", "CASE-"),
    entries("requirement", "REQ-"),
    entries("defect", "DEF-"),
    entries("surface", "SURF-"),
    st.builds(waiver, st.sampled_from([*NAMES, "*1", "surface:*"])),
)
mixes = st.lists(
    things, min_size=6, max_size=24, unique_by=lambda t: (type(t), getattr(t, "id", t))
)


@settings(unshrunk, max_examples=150)
@given(mixes, st.integers(1, 9))
def test_the_partition_is_total_and_the_schedule_is_sound(mix, slots):
    record = reckoned(*mix, slots=slots)
    read = {thing.id for thing in mix if hasattr(thing, "id")}
    assert sorted(read) == [row.id for row in record.rows if not row.id.startswith("surface:")]
    assert sum(record.counts[name] for name in CLASSES) == len(record.rows)
    assert all(row.why and row.remedy for row in record.rows)
    assert [job for wave in record.waves for job in wave.jobs] == [job.id for job in record.jobs]
    for wave in record.waves:
        assert wave.serial_minutes / 4 <= wave.low_minutes <= wave.high_minutes


@unshrunk
@given(mixes, st.randoms())
def test_the_order_of_inputs_changes_nothing(mix, random):
    shuffled = random.sample(mix, len(mix))
    assert reckoned(*shuffled).model_dump_json() == reckoned(*mix).model_dump_json()


@unshrunk
@given(mixes)
def test_a_ledger_read_back_is_the_same_and_holds_against_itself(mix):
    record = reckoned(*mix)
    stored = Reckoning.model_validate_json(record.model_dump_json())
    assert stored == record
    assert hold(stored, record) == Ratchet()
