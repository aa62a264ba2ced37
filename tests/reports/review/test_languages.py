"""The findings that need only the source, in each language."""

import pytest

from support.languages import LANGUAGES, TESTS

pytestmark = pytest.mark.covers("REQ-070", "REQ-071")

FUNCTIONS = [function for _, function, *_ in TESTS]


@pytest.fixture(params=LANGUAGES)
def language(request, repo):
    it = LANGUAGES[request.param]
    repo.commit("Start", {it.path: it.holding(it.tests()), it.code_path: it.code(FUNCTIONS)})
    return it


def with_first(language, *tests):
    return {language.path: language.holding([*tests, *language.tests()[1:]])}


def test_a_deleted_test_blocks_unless_its_code_went_too(language, review):
    assert review(with_first(language)) == [("test-deleted", True)]
    assert review.findings[0]["subject"].endswith("adds")
    assert review.findings[0]["path"] == language.path

    assert review({language.code_path: language.code(FUNCTIONS[1:])}) == [("test-deleted", False)]
    assert "`total`" in review.findings[0]["text"]


def test_another_new_test_does_not_stand_in_for_a_deleted_one(language, review):
    other = language.one("rounds", "rounded", 41, 42)
    assert review(with_first(language, other)) == [("test-deleted", True)]
    assert [name[-6:] for name in review.record["gained"]["tests_added"]] == ["rounds"]


def test_renaming_moving_and_reformatting_are_silent(language, review):
    assert review(with_first(language, language.one("sums", *TESTS[0][1:]))) == []

    first = language.tests()[0].replace("(11)", "(  11 )")
    folder, _, name = language.path.rpartition("/")
    assert review(with_first(language) | {f"{folder}/more/{name}": language.holding([first])}) == []
    assert review.record["gained"]["tests_added"] == []


def test_splitting_a_test_is_silent(language, review):
    halves = language.one("adds", "total", 11), language.one("again", "total", 12)
    assert review(with_first(language, *halves)) == []


def test_a_skip_blocks_unless_it_has_a_condition(language, review):
    first = language.tests()[0]
    skipped = first.replace(*language.skipped, 1)
    assert review(with_first(language, skipped)) == [("test-skipped", True)]
    assert ("too slow" in review.findings[0]["text"]) == ("too slow" in skipped)

    conditional = first.replace(*language.conditionally_skipped, 1)
    assert review(with_first(language, conditional)) == [("test-skipped", False)]
    assert "offline" in review.findings[0]["text"]


def test_an_old_skip_is_silent(language, repo, review):
    skipped = language.tests()[0].replace(*language.skipped, 1)
    repo.commit("Skip", with_first(language, skipped))
    assert review(with_first(language, skipped.replace("11", "13"))) == []


def test_only_a_focus_mark_blocks_as_one(language, review):
    """Where the runners have no such mark, the word alone is none."""
    first = language.tests()[0]
    assert review(with_first(language, first.replace("adds", "adds_only"))) == []
    if language.focused:
        focused = first.replace(*language.focused, 1)
        assert review(with_first(language, focused)) == [("test-focused", True)]


def test_an_emptied_test_blocks(language, review):
    constant = language.with_body("adds", language.constant)
    assert review(with_first(language, constant)) == [("test-emptied", True)]

    end = ";" if language.check.endswith(";") else ""
    only_calls = language.with_body("adds", f"total(11){end}")
    assert review(with_first(language, only_calls)) == [("test-emptied", True)]


def test_fewer_assertions_are_noted_and_other_ones_are_not(language, review):
    fewer = language.one("adds", "total", 11)
    assert review(with_first(language, fewer)) == [("assertions-removed", False)]
    assert review.findings[0]["text"] == "It had 2 assertions, and has 1."

    assert review(with_first(language, language.one("adds", "total", 11, 14))) == []


def test_a_new_test_that_is_skipped_has_no_verdict(language, review):
    new = language.one("rounds", "rounded", 41)
    first = language.tests()[0]
    assert review(with_first(language, first, new)) == []

    skipped = new.replace(*language.skipped, 1)
    assert review(with_first(language, first, skipped)) == [("test-not-run", False)]
