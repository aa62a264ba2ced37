"""Source tests beside the ids that each runner's results give."""

import pytest

from tallymark.evidence.cases import Case, Result
from tallymark.evidence.matching.matches import Matches
from tallymark.evidence.source import SourceIndex
from tallymark.readers.source.parse import parse_tests


def case(case_id, status="pass"):
    suite, _, title = case_id.partition("::")
    return Case(
        case_id, title, suite, status, "", (Result("results.xml", status),), whole_suite=not title
    )


def matched(files, *cases):
    index = SourceIndex({path: parse_tests(path, text) for path, text in files.items()}, {})
    return Matches(index, [case(it) if isinstance(it, str) else it for it in cases])


def names(tests):
    return [test.name for test in tests]


PYTHON = {"app/tests/test_a.py": "class TestA:\n  def test_x(s): go()\n  def test_other(s): go()"}
SCRIPT = {
    "web/a.test.ts": "describe('A', () => { describe('B', () => { "
    "it('x y', go); it('other', go) }) })"
}
GO = {"cart/a_test.go": "package a\nfunc TestX(t *T) { go1() }\nfunc TestOther(t *T) { go1() }\n"}
JAVA = {
    "ATest.java": 'package p; class ATest { class In { @Test @DisplayName("An x") '
    "void x() { go(); } @Test void other() { go(); } } }"
}
KOTLIN = {
    "ATest.kt": "package p\nclass ATest {\n@Test fun `x (y)`() = go()\n@Test fun other() = go()\n}"
}
SHARP = {
    "ATests.cs": "namespace P.Q { class A { [Theory] void X(int i) => Go(); "
    "[Fact] void Other() => Go(); } }"
}
RUST = {"shop/src/a/mod.rs": "mod tests { #[rstest] fn x() { go() } #[test] fn other() { go() } }"}
RSPEC = {
    "spec/a_spec.rb": "describe P::A do\n describe '#b' do\n"
    " it('x y') { go }\n it('other') { go }\n end\nend"
}
RAILS = {"test/a_test.rb": "class ATest < T\n test('x y') { go }\n def test_other\n go\n end\nend"}

NAMINGS = {
    "pytest": (PYTHON, "app/tests/test_a.py::TestA::test_x[a::b-1]"),
    "pytest, from a folder": (PYTHON, "tests/test_a.py::TestA::test_x"),
    "unittest": (PYTHON, "app.tests.test_a.TestA::test_x (i=1)"),
    "Vitest": (SCRIPT, "web/a.test.ts::A > B > x y"),
    "Jest": (SCRIPT, "A::A B x y"),
    "Mocha": (SCRIPT, "A B::x y #2"),
    "Mocha, innermost group": (SCRIPT, "a.test.ts::B::x y"),
    "Playwright": (SCRIPT, "a.test.ts::A › B › x y [chromium]"),  # noqa: RUF001
    "compiled": (SCRIPT, "build/a.test.js::A::B::x y"),
    "CTRF": (SCRIPT, Case("x y", "x y", "r.json", "pass", "", (Result("r.json", "pass"),))),
    "go test": (GO, "example.com/shop/cart::TestX/a_row#01"),
    "Surefire": (JAVA, "p.ATest$In::x{String, int}[2]"),
    "Gradle": (JAVA, "core/p.ATest$In::x(String)"),
    "Gradle, display name": (JAVA, "p.ATest$In::An x"),
    "Kotlin": (KOTLIN, "p.ATest::x (y)()"),
    "TRX": (SHARP, "P.Q.A::X(i: 2)"),
    "xUnit.net": (SHARP, "A collection::P.Q.A.X(i: 2)"),
    "NUnit": (SHARP, "P.Q.A(1)::X(2)"),
    "nextest": (RUST, "shop::a::tests::x::case_1_small"),
    "cargo2junit": (RUST, "a::tests::x"),
    "RSpec": (RSPEC, "spec/a_spec.rb::P::A#b x y"),
    "Rails": (RAILS, "test/a_test.rb::ATest::test_x_y"),
}


@pytest.mark.parametrize(("files", "given"), NAMINGS.values(), ids=NAMINGS)
def test_the_one_that_ran_is_matched_and_the_other_has_no_result(files, given):
    matches = matched(files, given)
    (ran,) = matches.tests_of(given if isinstance(given, str) else given.id)
    (missing,) = matches.without_result
    assert "other" in missing.name.lower()
    assert "other" not in ran.name.lower()
    assert len(matches.cases_of(ran)) == 1
    assert matches.unmatched == ()


def test_an_inherited_test_is_expected_of_each_subclass():
    matches = matched(
        {
            "tests/base.py": "class Rules:\n  def test_x(s): go()",
            "tests/test_a.py": "from base import Rules as R\nclass TestA(R): pass\n"
            "class TestB(TestA): pass\n"
            "class TestC(R):\n  test_x = None",
        },
        "tests/test_a.py::TestA::test_x",
    )
    (declared,) = matches.tests_of("tests/test_a.py::TestA::test_x")
    assert declared.path == "tests/base.py"
    assert [it.id for it in matches.without_result] == ["tests/test_a.py::TestB::test_x"]
    assert matches.missing_of(declared) == matches.without_result


def test_a_name_made_at_run_time_is_matched_by_its_template():
    text = "it.each(r)('adds %i to $b', go); it(`drops ${n}`, go); it('adds 1 to 2', go)"
    matches = matched({"a.test.js": text}, "a.test.js::adds 3 to 4", "a.test.js::adds 1 to 2")
    assert names(matches.tests_of("a.test.js::adds 3 to 4")) == ["adds %i to $b"]
    assert names(matches.tests_of("a.test.js::adds 1 to 2")) == ["adds 1 to 2"]
    assert names(matches.without_result) == ["drops ${n}"]


def test_tests_behind_a_skipped_file_or_parent_have_its_case():
    go = {"a_test.go": 'package a\nfunc TestA(t *T) { t.Run("b", check) }\n'}
    matches = matched(
        PYTHON | go, case("app/tests/test_a.py", "blocked"), case("x.org/a::TestA", "blocked")
    )
    assert (matches.without_result, matches.unmatched) == ((), ())
    hidden = matches.tests_of("app/tests/test_a.py::TestA::test_x")[0]
    assert [it.id for it in matches.cases_of(hidden)] == ["app/tests/test_a.py"]


@pytest.mark.parametrize(
    ("files", "cases"),
    [
        ({"a_test.go": "//go:build e2e\npackage a\nfunc TestY(t *T) { go1() }\n"}, []),
        ({"tests/fixtures/test_y.py": "def test_y(): go()"}, []),
        ({"test_y.py": "if NEW:\n  def test_y(): go()"}, []),
        ({"y.test.js": "function shared() { it('y', go) }"}, []),
        (
            {"YTest.java": "class YTest { @ParameterizedTest void y(int n) { go(); } }"},
            ["YTest::[1] 7"],
        ),
        ({"y.test.js": "it('y', go)"}, ["suite::test 1"]),
        (dict.fromkeys(["a/y.test.js", "b/y.test.js"], "it('y', go)"), ["y.test.js::y"]),
    ],
    ids=["build tag", "fixture", "branch", "helper", "display name", "foreign names", "two files"],
)
def test_where_it_cannot_be_told_there_is_no_row(files, cases):
    matches = matched(files, *cases)
    assert (matches.without_result, len(matches.unmatched)) == ((), len(files))
    assert not any(map(matches.tests_of, cases))


def test_a_test_that_ran_lifts_the_doubt_about_its_fellows():
    tagged = {path: f"//go:build e2e\n{text}" for path, text in GO.items()}
    assert names(matched(tagged, "x.org/cart::TestX").without_result) == ["TestOther"]


@pytest.mark.parametrize(
    ("files", "ran", "deleted"),
    [
        (PYTHON, [], "app/tests/test_a.py::test_x"),
        (PYTHON, [], "app/tests/test_a.py::TestA::test_x_2"),
        (PYTHON, [], "lib/tests/test_a.py::TestA::test_x"),
        (SCRIPT, ["web/a.test.ts::A > B > x y"], "web/a.test.ts::A > C > x y"),
        (GO | {"pay/b_test.go": "package b\nfunc TestB(t *T) {}\n"}, [], "x.org/pay::TestX"),
        (JAVA, [], "p.BTest::x"),
        (RUST, [], "shop::b::tests::x"),
    ],
)
def test_a_namesake_does_not_stand_in_for_a_deleted_test(files, ran, deleted):
    assert not matched(files, *ran).is_in_source(deleted)
