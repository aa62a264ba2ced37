import pytest

from support.plans import plan_of, steps_plan
from tallymark.evidence.knowledge import Library, Pattern
from tallymark.reports.prospect.patterns.check import BUILT_IN_LIBRARY, check_patterns

pytestmark = pytest.mark.covers("REQ-065")

# For each pattern: a plan in which it fires, and the nearest plan in which it must not.
CASES = {
    "theory-driven-refactor": (
        steps_plan("Rewrite the query layer, since the slowness comes from the ORM"),
        steps_plan("Rewrite the query layer, since the slowness comes from the ORM (840 ms)"),
    ),
    "no-acceptance-signal": (
        steps_plan("Add the view"),
        steps_plan("Add the view", more="Done when the file downloads."),
    ),
    "one-option-considered": (
        steps_plan("Move the sessions to Redis"),
        steps_plan("Move the sessions to Redis", more="## Alternatives\nCookies are too small."),
    ),
    "scope-creep": (
        steps_plan("Add the view", "While we're at it, restyle the footer"),
        steps_plan("Add the view", "Do not restyle the footer while we're at it"),
    ),
    "abstraction-first": (
        steps_plan("Add the view", "Create an exporter interface for future providers"),
        steps_plan("Add the view", "Create an exporter interface for CSV and PDF"),
    ),
    "irreversible-step": (
        steps_plan("Drop the `orders_v1` table"),
        steps_plan("Take a backup", "Drop the `orders_v1` table"),
    ),
}


def checked(plan, *patterns, judged=range(9)):
    return check_patterns(plan, plan.goal or "", [Library("team.md", patterns)], judged)


def hits(plan, *patterns, **options):
    return {hit.pattern.name: hit for hit in checked(plan, *patterns, **options).hits}


@pytest.mark.parametrize("name", [pattern.name for pattern in BUILT_IN_LIBRARY.patterns])
class TestEachBuiltInPattern:
    def test_fires_as_advice(self, name):
        assert not hits(CASES[name][0])[name].documented

    def test_is_silent(self, name):
        assert name not in hits(CASES[name][1])


@pytest.mark.parametrize(
    ("name", "goal", "step"),
    [
        ("theory-driven-refactor", "It is slow, and I think the ORM is why", "Rewrite the queries"),
        ("theory-driven-refactor", "Mend the cart", "Split the store, which should fix the bug"),
        ("scope-creep", "Add an export", "Since we're already touching it, rename the columns"),
        ("scope-creep", "Add an export", "Take the opportunity to redo the templates"),
        ("abstraction-first", "Take cards", "Define an interface to swap providers later"),
        ("abstraction-first", "Give a discount", "Build a general-purpose rules engine"),
        ("no-acceptance-signal", "Improve the form", "Add validation and a confirm dialog"),
        ("one-option-considered", "Mail is in the way, so we'll use Kafka", "Add the consumer"),
        ("one-option-considered", "Tidy the state", "Replace Redux with MobX across the app"),
        ("irreversible-step", "Tidy the schema", "Drop the `first` and `last` columns"),
        ("irreversible-step", "Cut the cost", "Delete old files from the production bucket"),
        ("irreversible-step", "Start again", "Run this:\n   ```sql\n   TRUNCATE orders;\n   ```"),
    ],
)
def test_other_wordings(name, goal, step):
    assert name in hits(steps_plan(step, goal=goal))


@pytest.mark.parametrize(
    ("name", "goal", "step"),
    [
        ("theory-driven-refactor", "I think that the names are poor", "Refactor the names"),
        ("theory-driven-refactor", "We suspect a race, and reproduced it", "Rework the queue"),
        ("scope-creep", "Guide the agent", 'Warn against "while we\'re here" changes'),
        ("abstraction-first", "Export", "Add an interface\n   - Keep the logs for future use"),
        ("irreversible-step", "Add it", "Run:\n   ```sql\n   DROP TABLE IF EXISTS a;\n   ```"),
    ],
)
def test_near_misses(name, goal, step):
    assert name not in hits(steps_plan(step, goal=goal))


def test_an_abstraction_as_the_first_step_comes_too_soon():
    steps = ["Build a plugin system", "Add the view"]
    assert "abstraction-first" in hits(steps_plan(*steps))
    assert "abstraction-first" not in hits(steps_plan(*reversed(steps)))


def test_missing_english_words_mean_nothing_in_another_language():
    assert hits(plan_of("# Tilaukset\n\n1. Lisää malli\n2. Testaa se\n")) == {}


def test_a_teams_phrase_matches_whole_words_in_judged_steps_that_do_not_deny_it():
    plan = steps_plan("Add a  Sleep", "Don't add a sleep", "Add a sleeper", "Add a sleep")
    hit = hits(plan, Pattern("sleep", "", "", phrases=("add a sleep",)), judged=[1, 2, 3])["sleep"]
    assert (hit.steps, hit.library, hit.documented) == ((1,), "team.md", True)
    assert hit.evidence == "Step 1 says “Add a Sleep”."


def test_a_phrase_in_the_goal_alone_falsifies_no_step():
    hit = hits(steps_plan("Add it"), Pattern("export", "", "", phrases=("export",)))["export"]
    assert (hit.steps, hit.documented) == ((), False)


def test_prose_cues_need_a_reader_and_the_closest_comes_first():
    far = Pattern("far", "Colours drift between themes", "")
    near = Pattern("near", "Caching hides stale orders", "")
    found = checked(steps_plan("Cache the orders"), far, near)
    assert [(unread.pattern, unread.shared_words) for unread in found.unread] == [
        (near, ("caching", "orders")),
        (far, ()),
    ]
    assert {hit.library for hit in found.hits} <= {"built-in"}
