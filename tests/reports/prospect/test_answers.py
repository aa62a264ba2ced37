import html
import json
import re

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
from tallymark.reports.prospect.pages import render_alone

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
    assert "the release manager, in an answers file" in html.unescape(page)


def test_an_asks_id_does_not_depend_on_the_steps_place(shop):
    assert (
        prospect_of(shop, ADRIFT, SOUND).asks[0].id == prospect_of(shop, SOUND, ADRIFT).asks[0].id
    )


@pytest.mark.parametrize(
    ("text", "answer", "risk", "action"),
    [
        (CLAIM, MEASURED | {"cite": "src/shop/cart.py:5"}, "pre-validated", "PROCEED"),
        (CLAIM, MEASURED, "theory-driven", "PROCEED"),
        (CLAIM, MEASURED | {"cite": "plan.md:1"}, "theory-driven", "PROCEED"),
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
    record = prospect_of(shop, STALE, answers={"step": 1, "contest": "a merge brings it"})
    [step], (verdict, fact, *_) = record.steps, record.summary()
    assert (step.contested, step.risk, step.action) == (True, "theory-driven", "PROCEED")
    assert verdict.endswith("This rests on 1 unchecked answer.")
    assert "checkout.py does not exist. Contested: “a merge brings it”" in fact


@pytest.mark.parametrize(
    ("text", "answer", "why"),
    [
        (STALE, MEASURED, "only `contest` or a mended plan"),
        (SOUND, {"contest": "it is there"}, "no falsification to contest"),
        (UNTESTED, MEASURED, "no citation that could be checked"),
    ],
)
def test_an_answer_that_moved_nothing_says_why(shop, text, answer, why):
    [told] = prospect_of(shop, text, answers={"step": 1, **answer}).idle_answers
    assert why in told


def test_a_models_judgements_are_model_labelled_on_the_page(shop):
    answers = {
        "model": "some-model",
        1: {"necessary": True, "because": "the goal names it", "minimal": True},
        2: {"smaller": "sort by month only"},
        "frame": {"right_problem": True, "because": "refunds come from rounding"},
    }
    page = html.unescape(render_alone(prospect_of(shop, SOUND, UNTESTED, answers=answers)))
    for field in ("Necessary?** YES. ", "Smallest version:**", "Right problem?**"):
        lines = [line for line in page.split("\n") if field in line]
        assert lines
        assert all("some-model, model-labelled" in line for line in lines)


def test_the_lines_that_brief_prints_close_every_ask_once_filled_in(shop):
    shop.write({"plan.md": plan_of(STALE, ADRIFT, WISH, SOUND, checked=False)})
    lines = shop.run("prospect", "plan.md", "--brief", "--no-save").out.splitlines()
    assert lines[1] == "plan.md:5: [path] Step 1: `src/shop/checkout.py` does not exist."
    form = "\n".join(lines[next(n for n, text in enumerate(lines) if text.startswith("model:")) :])
    shop.write({"a.yml": form})
    refused = shop.run("prospect", "plan.md", "--answers", "a.yml")
    assert (refused.code, "put your own words" in refused.err) == (65, True)
    shop.write({"a.yml": re.sub("<.*?>", "so it is", form.replace("<path:line>", "README.md:1"))})
    record = record_of(shop.run("prospect", "plan.md", "--answers", "a.yml", "--json"))
    assert (record.asks, record.steps[1].necessary.answer) == ([], "YES")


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
    risk, signal = prospect_of(shop, CLAIM, checked=False).asks
    answers = {risk.id: {"accept": "it is behind a flag"}, signal.id: {"because": "it sorts"}}
    record = prospect_of(shop, CLAIM, checked=False, answers=form(answers))
    assert (record.verdict, record.asks, record.gaps) == ("PROCEED", [], [])
