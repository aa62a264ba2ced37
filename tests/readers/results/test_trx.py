import pytest

from support.inputs import cases_in, verdicts_in

pytestmark = pytest.mark.covers("REQ-040")

DEFINITION = """<TestDefinitions><UnitTest id="1"><TestMethod className="Shop.Cart, Shop"/>
<Properties><Property><Key>Covers</Key><Value>REQ-1</Value></Property></Properties>
<TestCategory><TestCategoryItem TestCategory="ENG-2"/></TestCategory>
</UnitTest></TestDefinitions>"""


def result(outcome, inside="", name="Shop.Cart.Pays"):
    attributes = f'testId="1" testName="{name}" outcome="{outcome}"'
    return f"<UnitTestResult {attributes}>{inside}</UnitTestResult>"


def run(results, ending="Completed"):
    summary = f'<ResultSummary outcome="{ending}"/>'
    return f'<TestRun xmlns="urn:x"><Results>{results}</Results>{DEFINITION}{summary}</TestRun>'


def said(message):
    return f"<Output><ErrorInfo><Message>{message}</Message></ErrorInfo></Output>"


@pytest.mark.parametrize(
    ("outcome", "inside", "verdict"),
    [
        ("Passed", "", ("pass", "")),
        ("Timeout", said("slow"), ("fail", "slow")),
        ("NotExecuted", "<Output><StdOut>no disk</StdOut></Output>", ("blocked", "no disk")),
        ("NotExecuted", said("Assert.Inconclusive"), ("inconclusive", "Assert.Inconclusive")),
        ("Aborted", "", ("inconclusive", "")),
        ("Pending", "", ("unoracled", "")),
    ],
)
def test_outcomes(tmp_path, outcome, inside, verdict):
    assert verdicts_in(tmp_path, run(result(outcome, inside))) == {"Shop.Cart::Pays": verdict}


def test_properties_and_categories_cite(tmp_path):
    assert cases_in(tmp_path, run(result("Passed")))["Shop.Cart::Pays"].cites == ("ENG-2", "REQ-1")


def test_rows_of_data_count_and_a_failure_above_them_is_kept(tmp_path):
    rows = f"<InnerResults>{result('Passed', name='Pays (1)')}</InnerResults>"
    assert list(cases_in(tmp_path, run(result("Passed", rows)))) == ["Shop.Cart::Pays (1)"]
    assert cases_in(tmp_path, run(result("Failed", rows)))["Shop.Cart::Pays"].status == "fail"


@pytest.mark.covers("REQ-043")
def test_a_run_whose_host_crashed_is_not_clean(tmp_path):
    found = verdicts_in(tmp_path, run(result("Passed"), ending="Failed"))
    assert found["run.out"] == ("inconclusive", "the run did not finish")
