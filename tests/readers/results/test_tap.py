import pytest

from support.inputs import cases_in, verdicts_in

pytestmark = pytest.mark.covers("REQ-040")

ENDED = "planned, but the run ended first"


def test_directives_and_details(tmp_path):
    stream = """1..6
ok 1 - plain \\# SKIP is no directive
not ok 2 - fails
  ---
  message: |-
    too slow
  output: |
    ok 9 - only text
  ...
not ok 3 - known # TODO later
ok 4 - bonus # TODO later
ok 5 - to write # TODO
not ok 6 - away # Skipped: no disk
"""
    assert verdicts_in(tmp_path, stream) == {
        "plain # SKIP is no directive": ("pass", ""),
        "fails": ("fail", "too slow"),
        "known": ("known-fail", "later"),
        "bonus": ("pass", ""),
        "to write": ("unoracled", ""),
        "away": ("blocked", "no disk"),
    }


@pytest.mark.covers("REQ-043")
@pytest.mark.parametrize(
    ("stream", "rest"),
    [
        ("1..3\nok 2 a\n", {"run::test 1": ("open", ENDED), "run::test 3": ("open", ENDED)}),
        ("1..2\nok 1 a\nBail out! no db\nok 2 b", {"run::test 2": ("open", "Bail out! no db")}),
        ("ok 1 a\nBail out!\n", {"run": ("inconclusive", "Bail out!")}),
        ("TAP version 13\nok 1 a\n", {"run": ("inconclusive", "the stream ends with no plan")}),
        ("1..999999999\nok 1 a\n", {"run::tests 2 to 999999999": ("open", ENDED)}),
    ],
)
def test_a_run_that_ends_early_is_not_clean(tmp_path, stream, rest):
    assert verdicts_in(tmp_path, stream) == {"a": ("pass", ""), **rest}


def test_mochas_dialect(tmp_path):
    stream = """ok 1 ships # SKIP -
not ok 2 "before all" hook for "opens"
  no till
not ok 3 pays
  no card
# tests 3
1..3
"""
    assert verdicts_in(tmp_path, stream) == {
        "ships": ("blocked", ""),
        '"before all" hook for "opens"': ("blocked", "no till"),
        "pays": ("fail", "no card"),
    }


def test_a_file_that_is_skipped_whole(tmp_path):
    assert verdicts_in(tmp_path, "1..0 # SKIP no database\n") == {"run": ("blocked", "no database")}


@pytest.mark.parametrize(
    "stream",
    [
        "# Subtest: cart\n    ok 1 - adds\n    not ok 2 - pays\n    1..2\nnot ok 1 - cart\n1..1\n",
        "1..1\nnot ok 1 - cart # time=2ms {\n    1..2\n    ok 1 - adds\n    not ok 2 - pays\n}\n",
        "TAP version 13\n# cart\nok 1 adds\nnot ok 2 pays\n\n1..2\n# tests 2\n",
    ],
    ids=["indented", "braced", "tape"],
)
def test_subtests_are_the_cases(tmp_path, stream):
    assert verdicts_in(tmp_path, stream) == {"cart::adds": ("pass", ""), "cart::pays": ("fail", "")}


def test_a_failure_that_no_subtest_explains_is_a_case(tmp_path):
    cases = cases_in(tmp_path, "    ok 1 - adds\n    1..1\nnot ok 1 - cart\n1..1\n")
    assert {name: each.status for name, each in cases.items()} == {
        "cart": "fail",
        "cart::adds": "pass",
    }


def test_each_of_several_streams_has_its_own_plan(tmp_path):
    stream = "TAP version 13\n1..2\nok 1 a\nTAP version 13\n1..1\nok 1 b\n"
    assert list(cases_in(tmp_path, stream)) == ["a", "b", "run::test 2"]
