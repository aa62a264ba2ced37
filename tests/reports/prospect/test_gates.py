import pytest

from support.prospects import ADRIFT, CLAIM, PROJECT, SOUND, plan_of, prospect_of
from support.repo import Repo
from tallymark.core.errors import TallymarkError
from tallymark.project.session import Session
from tallymark.reports.prospect.decide import gates
from tallymark.reports.prospect.decide.tally import tally

pytestmark = pytest.mark.covers("REQ-066")

EXPECTED = gates.Expected(steps=3, judged={1, 2, 3}, libraries=["built-in"])


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("gates") / "project")
    repo.commit("Start", PROJECT)
    return prospect_of(repo, SOUND, ADRIFT, CLAIM)


def with_step(record, number, **fields):
    steps = [s.model_copy(update=fields) if s.number == number else s for s in record.steps]
    return {"steps": steps}


DAMAGE = {
    gates.anchor_is_whole: lambda r: {"goal": ""},
    gates.every_step_is_listed: lambda r: {"steps": r.steps[1:]},
    gates.every_candidate_is_sourced: lambda r: with_step(r, 1, sourcing_result=None),
    gates.every_field_is_filled: lambda r: with_step(r, 1, necessary=None),
    gates.no_proceed_breaks_the_table: lambda r: with_step(r, 3, accepted=None),
    gates.every_library_is_named: lambda r: {"libraries": []},
    gates.tallies_match_the_steps: lambda r: {"counts": r.counts | {"unsupported": 0}},
    gates.hypotheses_are_there: lambda r: {"hypotheses": []},
    gates.everything_is_decided: lambda r: with_step(r, 2, action=None),
    gates.only_open_asks_remain: lambda r: {"asks": [r.asks[0].model_copy(update={"step": 1})]},
}


@pytest.mark.parametrize("gate", gates.GATES)
def test_a_gate_is_silent_on_a_sound_prospect(sound, gate):
    assert not list(gate(sound, EXPECTED))


@pytest.mark.parametrize("gate", gates.GATES)
def test_a_gate_fires_on_a_damaged_prospect(sound, gate):
    damaged = sound.model_copy(update=DAMAGE[gate](sound))
    assert list(gate(damaged, EXPECTED))
    with pytest.raises(TallymarkError, match="failed a gate"):
        gates.pass_gates(damaged, EXPECTED)


def test_the_tally_gate_catches_a_fault_in_the_counting_itself(shop, monkeypatch):
    def lossy(steps, *rest):
        return tally(steps[1:], *rest)

    monkeypatch.setattr("tallymark.reports.prospect.decide.judge.tally", lossy)
    outcome = shop.run("prospect", stdin=plan_of(SOUND, CLAIM))
    assert (outcome.code, "the tally has 1 steps" in outcome.err) == (70, True)


def test_a_prospect_that_fails_a_gate_is_not_stored(shop, monkeypatch):
    monkeypatch.setattr("tallymark.reports.prospect.decide.judge.hypotheses", lambda *_: [])
    assert shop.run("prospect", stdin=plan_of(CLAIM)).code == 70
    assert not shop.archive.exists()


@pytest.mark.parametrize(("writes", "code"), [(True, 0), (False, 74)])
def test_the_last_gate_sees_that_the_files_were_written(shop, monkeypatch, writes, code):
    if not writes:
        monkeypatch.setattr(Session, "write_pages", lambda _: None)
    assert shop.run("prospect", stdin=plan_of(SOUND)).code == code
