import pytest
import yaml

from support.prospects import CLAIM, SOUND, UNTESTED, plan_of, prospect_of, record_of, set_up

INDEX = "## Tag Index\n\n### prices\n- cart.md — The cart\n\n### report\n- cart.md — The cart\n"
PATTERN = {"name": "rounds-early", "summary": "Cents get lost.", "counter": "Round last."}


@pytest.fixture
def shop(shop):
    set_up(shop, knowledge="notes", archive="reports", projects={"shop": "src/shop"})
    shop.write({"notes/index.md": INDEX, "notes/cart.md": "# Cart\n"})
    return shop


@pytest.mark.covers("REQ-061")
@pytest.mark.parametrize(
    ("note", "risk"),
    [
        ("The slowness of total_price is from summing twice: 80% of a request.", "pre-validated"),
        ("The slowness of total_price is not from summing twice.", "theory-driven"),
        ("total_price lives in cart.py.", "theory-driven"),
    ],
)
def test_a_note_is_a_word_only_where_it_plainly_bears_the_claim_out(shop, note, risk):
    shop.write({"notes/cart.md": f"# Cart\n\n{note}\n"})
    record = prospect_of(shop, CLAIM)
    assert (record.knowledge.state, record.steps[0].risk) == ("loaded", risk)


@pytest.mark.covers("REQ-061")
@pytest.mark.parametrize(
    ("note", "results"),
    [
        ("Sorting in `monthly_report` takes 3 ms.", ["upgraded"]),
        ("Sorting in `monthly_report` was reverted.", ["inconclusive"]),
        ("`monthly_report` returns a list.", []),
    ],
)
def test_a_note_on_the_same_function_and_matter_is_cited(shop, note, results):
    shop.write({"notes/cart.md": note})
    evidence = prospect_of(shop, UNTESTED).steps[0].evidence
    assert [finding.result for finding in evidence if finding.kind == "word"] == results


def test_the_anchor_says_why_nothing_was_surfaced(shop):
    assert prospect_of(shop, SOUND, goal="Round them.").knowledge.state == "below threshold"
    set_up(shop, knowledge="notes", surface_knowledge=False)
    assert prospect_of(shop, SOUND).knowledge.state == "turned off"
    set_up(shop, knowledge="absent")
    assert "is not there" in prospect_of(shop, SOUND).gaps[0]


@pytest.mark.covers("REQ-065")
def test_a_pattern_that_the_user_adds_kills_the_next_plan_that_matches(shop):
    answers = {"patterns": [PATTERN | {"match": ["to round"], "project": "shop"}]}
    shop.write({"plan.md": plan_of(SOUND), "a.yml": yaml.safe_dump(answers)})
    first = record_of(shop.run("prospect", "plan.md", "--answers", "a.yml", "--json"))
    [library] = (shop.path / "notes/projects/shop").rglob("*.md")
    assert first.id in library.read_text(encoding="utf-8")
    step = prospect_of(shop, SOUND).steps[0]
    assert (step.action, step.sub_tag, step.breaks) == (
        "KILL",
        "documented-anti-pattern",
        ["rounds-early"],
    )


def test_only_the_page_is_written_unasked_and_nothing_under_no_save(shop):
    def written():
        notes = shop.path / "notes"
        return sorted(path.relative_to(notes).as_posix() for path in notes.glob("*/**/*.md"))

    answers = [{"step": 1, "evidence": "measured", "because": "80% of a request"}]
    [suggestion] = prospect_of(shop, CLAIM, answers=answers).suggestions
    assert written() == []
    record = record_of(shop.run("prospect", "plan.md", "--answers", "answers.yml", "--json"))
    assert written() == [f"logs/prospect/{record.id}.md"]
    shop.write({"answers.yml": yaml.safe_dump({"answers": answers, "approve": [suggestion.id]})})
    shop.run("prospect", "plan.md", "--answers", "answers.yml")
    assert "intake/insights-backlog.md" in written()
