import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.inputs import case, cases_in, gathered, junit, statuses, verdicts_in

pytestmark = pytest.mark.covers("REQ-040")


@pytest.mark.covers("REQ-043")
@pytest.mark.parametrize(
    ("inside", "attributes", "verdict"),
    [
        ("", "", ("pass", "")),
        ("<system-out>FAIL</system-out>", 'status="run"', ("pass", "")),
        ('<failure message="no">trace</failure>', "", ("fail", "no")),
        ("<error>\n  Boom\n at x</error>", "", ("fail", "Boom")),
        ("<error>Traceback (most recent call last):\n a\nOSError</error>", "", ("fail", "OSError")),
        ("<skipped/><failure/>", "", ("fail", "")),
        ("", 'status="failed"', ("fail", "")),
        ("", 'status="disabled"', ("blocked", "")),
        ("", 'status="notrun" result="suppressed"', ("blocked", "")),
        ("", 'status="notrun"', ("open", "")),
        ("", 'status="sideways"', ("inconclusive", "the status is sideways")),
        ('<skipped message="pending"/>', 'status="pending"', ("unoracled", "")),
        ('<skipped message="needs Redis"/>', "", ("blocked", "needs Redis")),
        ('<skipped message="Skipped"> a_test.go:6: no GPU</skipped>', "", ("blocked", "no GPU")),
        ('<skipped message="Waived: gone"/>', "", ("waived", "Waived: gone")),
        ('<skipped message="n/a: no screen"/>', "", ("waived", "n/a: no screen")),
        ('<skipped message="waived:"/>', "", ("blocked", "waived:")),
        ('<skipped message="not waived: later"/>', "", ("blocked", "not waived: later")),
        (
            "<skipped>a.TestAbortedException: Assumption failed: no disk\n\tat a.B</skipped>",
            "",
            ("blocked", "no disk"),
        ),
        ('<skipped type="pytest.xfail" message="bug"/>', "", ("known-fail", "bug")),
        ('<skipped type="pytest.xfail" message="[NOTRUN] hangs"/>', "", ("open", "hangs")),
        ('<flakyFailure message="timeout"/>', "", ("flaky", "timeout")),
        ('<failure message="no"/><rerunFailure/>', "", ("fail", "no")),
    ],
)
def test_what_a_case_says(tmp_path, inside, attributes, verdict):
    document = junit(case("pays", inside, attributes=attributes))
    assert verdicts_in(tmp_path, document) == {"Shop::pays": verdict}


def test_cases_in_nested_suites_and_under_the_root_are_kept_and_totals_ignored(tmp_path):
    document = f"""<testsuites tests="99">{case("top")}<testsuite name="empty" tests="0"/>
        <testsuite name="a"><testsuite name="b">{case("deep", classname="")}</testsuite>
        {case("after")}</testsuite></testsuites>"""
    assert list(cases_in(tmp_path, document)) == ["Shop::after", "Shop::top", "a::b::deep"]


@pytest.mark.parametrize(
    ("suite", "classname", "attributes", "name"),
    [
        ("pytest", "tests.test_a.TestB", "", "tests/test_a.py::TestB::t"),
        ("renamed", "tests.test_a", "", "tests/test_a.py::t"),
        ("pytest", "tests.test_a.lower", "", "tests/test_a.py::lower::t"),
        ("pytest", "tests.test_io.test_csv", "", "tests/test_io/test_csv.py::t"),
        ("pytest", "tests.test_a.TestB", 'file="tests/base.py"', "tests/test_a.py::TestB::t"),
        ("pytest", "v1.2.test_a", 'file="v1.2/test_a.py"', "v1.2/test_a.py::t"),
        ("pytest", "docs.index.rst", "", "docs/index.rst::t"),
        ("perl", "make_test.basic_t", "", "make_test.basic_t::t"),
        ("py312 on Linux", "com.shop.CartTest", "", "com.shop.CartTest::t"),
        (r"src\a.test.js", "cart", "", "src/a.test.js::cart::t"),
        ("src/a.test.ts", "src/a.test.ts", "", "src/a.test.ts::t"),
        ("rspec", "spec.a_spec", 'file="./spec/a_spec.rb"', "spec/a_spec.rb::t"),
        ("all", "CartTest", 'file="/ci/7/CartTest.php"', "CartTest.php::t"),
        ("all", "A", 'file="/ci/test/7/test/api/a.js"', "test/api/a.js::A::t"),
        ("all", "A", 'file="/home/test/shop/a.js"', "a.js::A::t"),
        ("all", "GET /x/y.js", 'file="test/a.js"', "test/a.js::GET /x/y.js::t"),
        ("undefined", " t", "", "t"),
    ],
)
def test_ids(tmp_path, suite, classname, attributes, name):
    document = junit(case("t", "", classname, attributes), suite=suite)
    assert list(cases_in(tmp_path, document)) == [name]


def test_a_suite_that_failed_outside_its_cases_is_a_case(tmp_path):
    error = '<error message="no class"/>'
    assert verdicts_in(tmp_path, junit(error)) == {"suite": ("blocked", "no class")}
    after = verdicts_in(tmp_path, junit(case("pays"), case("", error)))
    assert after == {"Shop": ("fail", "no class"), "Shop::pays": ("pass", "")}


def test_cases_with_no_name_stay_apart(tmp_path):
    assert len(cases_in(tmp_path, junit("<testcase><failure/></testcase>" * 3))) == 3


@pytest.mark.covers("REQ-043")
def test_a_jest_todo_is_no_pass_or_else_the_doubt_is_told(tmp_path):
    def run(seconds):
        cases = case("real", attributes=f'time="{seconds}"'), case("todo", attributes='time="0"')
        document = junit(*cases, attributes='tests="1"')
        named = document.replace("<testsuites>", '<testsuites name="jest tests">')
        return gathered(tmp_path, {"junit.xml": named})

    assert statuses(run(0.01)) == {"Shop::real": "pass", "Shop::todo": "unoracled"}
    assert "1 test had no body" in run(0).files[0].notes[0]


def test_a_failed_mocha_set_up_hook_blocks(tmp_path):
    hook = case("&quot;before all&quot; hook for x", "<failure>no server</failure>")
    assert list(verdicts_in(tmp_path, junit(hook)).values()) == [("blocked", "no server")]


def test_records_of_one_name_are_attempts_only_where_the_runner_writes_attempts(tmp_path):
    failed, passed = case("T", '<failure message="no"/>'), case("T")
    go = '<properties><property name="go.version" value="1"/></properties>'
    assert verdicts_in(tmp_path, junit(go, failed, passed)) == {"Shop::T": ("flaky", "no")}
    assert verdicts_in(tmp_path, junit(failed, passed)) == {
        "Shop::T": ("pass", ""),
        "Shop::T #2": ("fail", "no"),
    }


def test_a_pytest_test_that_was_collected_twice_is_no_rerun(tmp_path):
    twice = [case("test_a", classname="test_m")] * 2
    for total in ('tests="1"', 'tests="5"'):  # Subtests swell the total.
        rerun = cases_in(tmp_path, junit(*twice, suite="pytest", attributes=total))
        assert [each.status for each in rerun.values()] == ["flaky"]
    for total in ('tests="2"', ""):
        doubled = cases_in(tmp_path, junit(*twice, suite="pytest", attributes=total))
        assert [each.status for each in doubled.values()] == ["pass", "pass"]


CASES = st.lists(
    st.builds(
        case, st.sampled_from(["a", "a #2", "b"]), st.sampled_from(["", "<skipped/>", "<error/>"])
    ),
    max_size=8,
)


@pytest.mark.covers("REQ-042")
@given(data=st.data(), cases=CASES)
def test_no_record_is_lost_and_order_changes_nothing(tmp_path, data, cases):
    found = cases_in(tmp_path, junit(*cases))
    assert len(found) == len(cases)
    assert cases_in(tmp_path, junit(*data.draw(st.permutations(cases)))) == found


@pytest.mark.covers("REQ-007")
def test_names_and_messages_are_scrubbed_and_short(tmp_path):
    failure = f'<failure message="/home/ann/a.txt {"x" * 5000}"/>'
    ((name, (_, reason)),) = verdicts_in(tmp_path, junit(case("t[a@example.org]", failure))).items()
    assert "@" not in name
    assert reason.startswith("~/a.txt")
    assert len(reason) <= 300
