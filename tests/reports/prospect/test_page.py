import html
import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from markdown import markdown

from support.prospects import ADRIFT, CLAIM, PROJECT, SOUND, STALE, WISH, prospect_of, record_of
from support.repo import Repo
from tallymark.core.escaping import terminal
from tallymark.render.neighbours import Neighbours
from tallymark.reports.prospect.model.steps import Citation, steps_named
from tallymark.reports.prospect.pages import render_files

TITLES = [
    "Anchor & Inputs",
    "Plan-Specificity Gate",
    "Per-Step Verdict",
    "Failure-Mode Pattern Check",
    "Cross-Step Tally",
    "Frame Check",
    "Diagnosis Confidence",
    "Action Verdict",
    "Process Pre-mortem",
    "Pre-Execution Evidence Ask",
]


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("page") / "project")
    repo.commit("Start", PROJECT)
    later = f"{SOUND}\nDepends on Task 1."
    return prospect_of(repo, STALE, later, ADRIFT, CLAIM, WISH, goal="Finish ENG-7.")


def page_of(record):
    [page] = render_files(record, Neighbours()).values()
    _, front_matter, body = page.split("---\n", 2)
    return yaml.safe_load(front_matter), body


def sections(body):
    return re.findall(r"^### (\d+)\. (.+)$", body, re.M)


def test_what_to_change_comes_before_the_ten_sections(record):
    _, body = page_of(record)
    assert sections(body) == [(str(number), title) for number, title in enumerate(TITLES, 1)]
    first_screen = html.unescape(body[: body.index("### 1.")])
    assert "HOLD" in first_screen
    assert "<code>src/shop/checkout.py</code> does not exist" in first_screen
    assert "Step 1 is killed, which orphans step 2." in body
    assert "Do not start this plan without new evidence" in body


def test_each_item_and_each_link_has_its_anchor(record):
    _, body = page_of(record)
    anchors = re.findall(r'<a id="(.+?)"', body)
    assert len(anchors) == len(set(anchors))
    assert {item.anchor for item in record.items()} | {*re.findall(r"\(#(.+?)\)", body)} <= {
        *anchors
    }


def test_a_plan_that_is_still_a_goal_stops_after_section_2(shop):
    _, body = page_of(prospect_of(shop, WISH))
    assert (len(sections(body)), "still a goal" in body) == (2, True)


def test_a_section_that_does_not_apply_says_why(shop):
    _, body = page_of(prospect_of(shop, SOUND))
    assert (body.count("\nN/A: "), "Do not start" in body) == (3, False)


def test_a_sound_step_takes_one_line_and_an_unanswered_field_is_said_once(shop):
    _, body = page_of(prospect_of(shop, SOUND, f"{SOUND} Again.", "Update README"))
    steps = body[body.index("### 3.") : body.index("Code and a test show")].split("\n")
    assert (len(list(filter(None, steps[1:]))), body.count("Necessary?")) == (3, 1)


def test_a_line_of_an_edited_file_is_not_linked_to_the_commit(shop):
    shop.git("remote", "add", "origin", "https://github.com/acme/shop.git")
    assert "/src/shop/cart.py#L4" in page_of(prospect_of(shop, SOUND))[1]
    shop.write({"src/shop/cart.py": "\n" + PROJECT["src/shop/cart.py"]})
    body = page_of(prospect_of(shop, SOUND))[1]
    assert ("/cart.py#L" in body, "cart.py:5</code> (uncommitted)" in body) == (False, True)


def test_steps_past_the_limit_are_counted_one_by_one():
    assert steps_named([1, 2, 4, 5, 6, 8, 9, 10, 12], 3) == "Steps 1, 2, 4\u20136 and 4 more"


def test_the_front_matter(record):
    front, _ = page_of(record)
    assert front == {
        "type": "prospect",
        "date": record.date,
        "scope": "file",
        "goal": "Finish ENG-7.",
        "tickets": ["ENG-7"],
        "steps_count": 5,
        "sourcing_pass": {
            "candidates": 5,
            "upgraded_validated": 2,
            "upgraded_falsified": 1,
            "no_movement": 2,
        },
        "patterns_hit": [hit.name for hit in record.patterns],
        "overall_verdict": "HOLD",
        "related": [],
        "tags": ["prospect", "file", *(hit.name for hit in record.patterns)],
    }


HOSTILE = st.lists(
    st.sampled_from(
        ["<img src=x>", "[a](b)", "`", "\n---\n", '"', "\\", "|", ": ", "{: onclick=a}", "😀"]
    )
    | st.text(max_size=5),
    min_size=1,
    max_size=6,
).map("".join)


@pytest.mark.covers("REQ-009")
@given(text=HOSTILE)
def test_the_plans_words_stay_text(record, text):
    steps = [step.model_copy(update={"title": text, "reason": text}) for step in record.steps]
    said = {
        "text": text,
        "result": "unchecked",
        "citation": Citation(kind="file", ref=text, line=1),
    }
    update = {
        "claims": [claim.model_copy(update=said) for claim in record.claims],
        "changes": [change.model_copy(update={"text": text}) for change in record.changes],
        "asks": [ask.model_copy(update={"form": text}) for ask in record.asks],
        "idle_answers": [text],
    }
    update |= {"goal": text, "title": text, "steps": steps}
    front, body = page_of(record.model_copy(update=update))
    assert front["goal"] == terminal(text)
    assert not re.search(r'<img|href="b"|<[^>]*onclick', markdown(body, extensions=["extra"]))


def test_a_close_call_on_the_steps_is_said_above_them(shop):
    lists = [
        f"## Work\n### {word} 1: Add it\n### {word} 2: Show it\n" for word in ("Screen", "Module")
    ]
    outcome = shop.run("prospect", "--json", "--no-save", stdin="# Export\n" + "".join(lists))
    page = page_of(record_of(outcome))[-1]
    assert page.index("could also be read as 2 steps from line 6") < page.index(TITLES[1])
    assert "could also be read as 2 steps" in outcome.err
