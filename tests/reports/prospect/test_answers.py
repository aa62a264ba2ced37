import html
import json

import pytest

from support.prospects import (
    ADRIFT,
    CLAIM,
    SOUND,
    STALE,
    UNTESTED,
    WISH,
    plan_of,
    prospect_of,
    record_of,
)

pytestmark = pytest.mark.covers("REQ-064")

MEASURED = {"evidence": "measured", "because": "a profile puts 80% there"}


def test_a_file_moves_a_step_to_proceed_and_the_page_says_whose_word(shop):
    before = prospect_of(shop, SOUND, ADRIFT)
    answers = {"by": "the release manager", "answers": [{"ask": before.asks[0].id, **MEASURED}]}
    shop.write({"answers.json": json.dumps(answers)})
    after = record_of(shop.run("prospect", "plan.md", "--answers", "answers.json", "--json"))
    assert (before.steps[1].action, after.steps[1].action) == ("DEFER", "PROCEED")
    assert (after.asks, after.counts["upgraded_by_answer"]) == ([], 1)
    page = (shop.archive / f"prospects/{after.id}.md").read_text(encoding="utf-8")
    assert "the word of the release manager, in an answers file" in html.unescape(page)


def test_an_asks_id_does_not_depend_on_the_steps_place(shop):
    assert (
        prospect_of(shop, ADRIFT, SOUND).asks[0].id == prospect_of(shop, SOUND, ADRIFT).asks[0].id
    )


@pytest.mark.parametrize(
    ("text", "answer", "risk", "action"),
    [
        (CLAIM, MEASURED, "pre-validated", "PROCEED"),
        (CLAIM, {"evidence": "inferred", "because": "it looks so"}, "theory-driven", "PROCEED"),
        (SOUND, {"evidence": "contradicted", "because": "it rounds"}, "falsified", "KILL"),
        (ADRIFT, {"evidence": "untested"}, "unsupported", "DEFER"),
        (ADRIFT, {"accept": "it is behind a flag"}, "theory-driven", "PROCEED"),
        (SOUND, {"necessary": False, "because": "nobody asked"}, "pre-validated", "KILL"),
        (SOUND, {"smaller": "round the total only"}, "pre-validated", "SHRINK"),
        (WISH, {"smaller": "wrap the help at 80"}, "theory-driven", "SHRINK"),
        (SOUND, {"split": ["round", "show"]}, "pre-validated", "SPLIT"),
        (SOUND, {"skip": True}, "pre-validated", "DEFER"),
        ("Deploy to production.", MEASURED, "theory-driven", "PROCEED"),
    ],
)
def test_what_each_answer_does(shop, text, answer, risk, action):
    step = prospect_of(shop, text, SOUND, answers=[{"step": 1, **answer}]).steps[0]
    assert (step.risk, step.action) == (risk, action)


def test_a_contested_falsification_keeps_both_sides(shop):
    step = prospect_of(shop, STALE, answers={"step": 1, "contest": "a merge brings it"}).steps[0]
    assert (step.contested, step.action) == (True, "PROCEED")
    assert {"falsified", "upgraded"} <= {finding.result for finding in step.evidence}


def test_a_contradicted_hypothesis_is_ruled_out(shop):
    answers = {"answers": {1: {"evidence": "Contradicted", "because": "it sums once"}}}
    assert prospect_of(shop, CLAIM, answers=answers).hypotheses[0].ruled_out


def test_the_frame(shop):
    wrong = {"frame": {"right_problem": False, "because": "prices are fine"}}
    assert prospect_of(shop, SOUND, answers=wrong).verdict == "HOLD"
    signal = {"frame": {"success_signal": "no invoice is off by a cent"}}
    assert prospect_of(shop, SOUND, checked=False, answers=signal).verdict == "PROCEED"


def test_an_answer_holds_until_its_step_is_reworded(shop):
    shop.write({"plan.md": plan_of(ADRIFT), "a.yml": "- {step: 1, accept: it is behind a flag}"})
    first = record_of(shop.run("prospect", "plan.md", "--answers", "a.yml", "--json"))
    assert record_of(shop.run("prospect", "plan.md", "--json")).id == first.id
    shop.write({"plan.md": plan_of(WISH, ADRIFT)})
    assert record_of(shop.run("prospect", "plan.md", "--json")).steps[1].action == "PROCEED"
    shop.write({"plan.md": plan_of(f"{ADRIFT}\nAnd about vouchers.")})
    assert record_of(shop.run("prospect", "plan.md", "--json")).steps[0].action == "DEFER"


def test_a_fenced_answers_file_is_read(shop):
    shop.write({"a.yml": "```yaml\nstep: 1\naccept: it is behind a flag\n```\n"})
    assert prospect_of(shop, ADRIFT, flags=["--answers", "a.yml"]).steps[0].action == "PROCEED"


def test_an_answer_that_fits_nothing_is_named(shop):
    answers = [{"ask": "evidence-0", **MEASURED}, {"step": 1, "cite": "README.md:9", **MEASURED}]
    assert prospect_of(shop, ADRIFT, answers=answers).gaps == [
        "An answer was not used: the ask `evidence-0` is not in this plan.",
        "An answer's citation was left out: `README.md` has no line 9.",
    ]


@pytest.mark.covers("REQ-008")
@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "it is empty"),
        ("answers: [", "not valid YAML"),
        ("- {step: 1, evidense: measured}", "The nearest key is `evidence`"),
        ("- {step: 1, evidence: measured}", "say how you know"),
        ("- {step: 1, accept: null}", "it answers nothing"),
        ("- {accept: fine}", "give `ask` or `step`"),
        ("approve: [rules-1]", "no knowledge folder"),
    ],
)
def test_a_bad_answers_file_is_refused_by_name(shop, text, told):
    shop.write({"plan.md": plan_of(ADRIFT), "a.yml": text})
    outcome = shop.run("prospect", "plan.md", "--answers", "a.yml")
    assert (outcome.code, "a.yml" in outcome.err, told in outcome.err) == (65, True, True)
    assert not shop.archive.exists()


@pytest.mark.parametrize(
    "form",
    [
        lambda answers: answers,
        lambda answers: {"by": "the owner", "answers": answers},
        lambda answers: [{"id": ask, **answer} for ask, answer in answers.items()],
    ],
)
def test_every_ask_can_be_answered_by_its_id(shop, form):
    risk, signal = prospect_of(shop, UNTESTED, checked=False).asks
    answers = {risk.id: {"accept": "it is behind a flag"}, signal.id: {"because": "it sorts"}}
    record = prospect_of(shop, UNTESTED, checked=False, answers=form(answers))
    assert (record.verdict, record.asks, record.gaps) == ("PROCEED", [], [])
