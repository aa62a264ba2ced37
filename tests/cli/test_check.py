import gzip
import json

import pytest

from support.project import junit

pytestmark = pytest.mark.covers("REQ-047")

SKIPPED = "tests/test_cart.py::test_b"


def ledger_of(repo, cases, *flags):
    repo.write({"junit.xml": junit(cases)})
    return repo.run("reckon", "--json", *flags).json


@pytest.fixture
def ledger(repo):
    return ledger_of(repo, {"test_a": "fail", "test_b": "skip: needs Redis"}, "--no-save")


def check(repo, ledger, against=None):
    repo.write({"new.json": json.dumps(ledger), "old.json": json.dumps(against)})
    return repo.run("check", "new.json", *(["--against", "old.json"] if against else []))


def test_a_sound_ledger_passes_plain_gzipped_or_saved_as_utf_16(repo, ledger):
    text = json.dumps(ledger)
    for data in (text.encode(), gzip.compress(text.encode()), text.encode("utf-16")):
        repo.write({"ledger": data})
        done = repo.run("check", "ledger", "--against", "ledger")
        assert (done.code, done.out) == (0, "The ledger is sound, and the ratchet holds.\n")


def test_an_illegal_class_is_the_gates_fault_and_the_lowest_code_wins(repo, ledger):
    ledger["rows"][1]["class"] = "fine"
    done = check(repo, ledger)
    assert done.code == 1
    assert f"gate 1: {SKIPPED}" in done.err
    assert "gate 2: counts.unmeasured" in done.err


def test_a_count_of_any_type_is_the_gates_fault(repo, ledger):
    ledger["counts"]["broken"] = "none"
    assert check(repo, ledger).code == 2


@pytest.mark.covers("REQ-048")
def test_the_ratchet_against_an_earlier_ledger(repo, ledger):
    deleted = ledger_of(repo, {"test_a": "fail"}, "--no-save")
    assert check(repo, deleted).code == 0
    done = check(repo, deleted, against=ledger)
    assert (done.code, SKIPPED in done.err) == (3, True)


def test_a_ledger_answers_for_its_own_trip_and_its_own_acceptance(repo):
    first = ledger_of(repo, {"test_a": "pass", "test_b": "skip: needs Redis"})
    assert check(repo, ledger_of(repo, {"test_a": "pass"})).code == 3
    accepted = ledger_of(repo, {"test_a": "pass"}, "--accept", "Redis is gone")
    assert check(repo, accepted, against=first).code == 0


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"kind": "reckoning", "rows": [', "not valid JSON"),
        (b'{"kind": "reflection"}', "no ledger"),
        (b"[]", "no ledger"),
        (b'{"kind": "reckoning", "format": 99}', "format 99"),
        # With the time in its header, each worker would collect a test of another name.
        (gzip.compress(b"{}", mtime=0)[:-6], "cut off"),
    ],
)
def test_what_is_no_ledger_is_an_input_error(repo, data, cause):
    repo.write({"ledger.json": data})
    done = repo.run("check", "ledger.json")
    assert done.code == 65
    assert "ledger.json" in done.err
    assert cause in done.err
