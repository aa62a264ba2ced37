"""NUnit, xUnit.net, TestNG and Robot Framework."""

import pytest

from support.inputs import cases_in, gathered, verdicts_in

pytestmark = pytest.mark.covers("REQ-040")


def failure(message):
    return f"<failure><message>{message}</message></failure>"


def nunit(inside, attributes='result="Failed" site="Child"'):
    return f"""<test-run>
        <test-suite type="TestFixture" name="Cart" fullname="Shop.Cart" {attributes}>
        <properties><property name="Category" value="GH-7"/></properties>
        {inside}</test-suite></test-run>"""


@pytest.mark.parametrize(
    ("attributes", "inside", "verdict"),
    [
        ('result="Passed"', "", ("pass", "")),
        ('result="Failed" label="Error"', failure("no card"), ("fail", "no card")),
        ('result="Failed" site="Parent"', failure("no db"), ("blocked", "no db")),
        ('result="Failed" label="Invalid"', failure("no arguments"), ("blocked", "no arguments")),
        (
            'result="Skipped"',
            "<reason><message>n/a: fax</message></reason>",
            ("waived", "n/a: fax"),
        ),
        ('result="Failed" label="Cancelled"', "", ("inconclusive", "cancelled")),
        ('result="Warning"', "", ("inconclusive", "")),
    ],
)
def test_nunit_3(tmp_path, attributes, inside, verdict):
    test = f'<test-case name="Pays" fullname="Shop.Cart.Pays" {attributes}>{inside}</test-case>'
    assert verdicts_in(tmp_path, nunit(test, "")) == {"Shop.Cart::Pays": verdict}


def test_an_nunit_fixture_hands_down_its_marks_and_shows_its_own_failure(tmp_path):
    inside = f"""{failure("disk full")}<test-suite type="Theory" name="Pays">
        <test-case name="Pays(1)" fullname="x" result="Passed" duration="1.5"/></test-suite>"""
    cases = cases_in(tmp_path, nunit(inside, 'result="Failed" site="TearDown"'))
    assert (cases["Shop.Cart"].status, cases["Shop.Cart"].reason) == ("fail", "disk full")
    row = cases["Shop.Cart::Pays(1)"]
    assert (row.status, row.seconds, row.cites) == ("pass", 1.5, ("GH-7",))


def test_nunit_2(tmp_path):
    document = """<test-results><test-suite name="Cart"><results>
        <test-case name="Shop.Cart.Pays(1.5)" executed="True" success="False"/>
        <test-case name="Shop.Cart.Adds" executed="True" success="True"/>
        <test-case name="Shop.Cart.Faxes" executed="False"/>
        </results></test-suite></test-results>"""
    assert verdicts_in(tmp_path, document) == {
        "Shop.Cart::Adds": ("pass", ""),
        "Shop.Cart::Faxes": ("blocked", ""),
        "Shop.Cart::Pays(1.5)": ("fail", ""),
    }


def test_xunit(tmp_path):
    document = f"""<assemblies><assembly><errors>
        <error type="test-class-cleanup" name="Shop.Cart">{failure("disk full")}</error></errors>
        <collection>
        <test name="Shop.Cart.Adds(n: 1)" type="Shop.Cart" result="Pass" time="0.25">
        <traits><trait name="Issue" value="7"/></traits></test>
        <test name="Shop.Cart.Pays" type="Shop.Cart" result="Fail">{failure("no card")}</test>
        <test name="It prints" type="Shop.Cart" result="Skip"><reason>no printer</reason></test>
        <test name="Shop.Cart.Slow" type="Shop.Cart" result="NotRun"/>
        </collection></assembly></assemblies>"""
    assert verdicts_in(tmp_path, document) == {
        "Shop.Cart": ("fail", "disk full"),
        "Shop.Cart::Adds(n: 1)": ("pass", ""),
        "Shop.Cart::It prints": ("blocked", "no printer"),
        "Shop.Cart::Pays": ("fail", "no card"),
        "Shop.Cart::Slow": ("open", ""),
    }
    adds = cases_in(tmp_path, document)["Shop.Cart::Adds(n: 1)"]
    assert (adds.seconds, adds.cites) == (0.25, ("GH-7",))


def method(name, status, more="", message=""):
    thrown = message and f"<exception><message>{message}</message></exception>"
    return f'<test-method name="{name}" status="{status}" {more}>{thrown}</test-method>'


CONFIG = 'is-config="true"'


@pytest.mark.parametrize(
    ("methods", "verdicts"),
    [
        ([method("setUp", "PASS", CONFIG), method("a", "PASS")], {"C::a": ("pass", "")}),
        (
            [method("setUp", "FAIL", CONFIG, "no db"), method("a", "SKIP")],
            {"C::a": ("blocked", "no db")},
        ),
        (
            [method("a", "PASS"), method("tearDown", "FAIL", CONFIG, "leak")],
            {"C::a": ("pass", ""), "C": ("fail", "leak")},
        ),
        (
            [method("a", "SKIP", 'retried="true"', "late"), method("a", "PASS")],
            {"C::a": ("flaky", "late")},
        ),
        (
            [
                method("a", status, retried).replace("</test-method>", f"{given}</test-method>")
                for status, retried, address in (("SKIP", 'retried="true"', 1), ("FAIL", "", 2))
                for given in [f"<params><param><value>Cart@e11c{address}</value></param></params>"]
            ],
            {"C::a": ("fail", "")},
        ),
        (
            [method("a", "FAIL", "", "no"), method("a", "PASS")],
            {"C::a": ("pass", ""), "C::a #2": ("fail", "no")},
        ),
    ],
)
def test_testng(tmp_path, methods, verdicts):
    inside = f'<suite><test><class name="C">{"".join(methods)}</class></test></suite>'
    assert verdicts_in(tmp_path, f"<testng-results>{inside}</testng-results>") == verdicts


def robot(status, message="", tag="a", after=""):
    return f"""<robot generator="Robot 7"><suite name="Shop"><suite name="Cart"><test name="Pays">
        <kw><status status="FAIL">caught</status></kw><tag>{tag}</tag>
        <status status="{status}">{message}</status></test></suite>{after}</suite></robot>"""


TEARDOWN = '<kw type="TEARDOWN"><status status="FAIL">leak</status></kw>'
SKIPPED_FAILURE = "Failed test skipped using 'a' tag.\n\nOriginal failure:\nno card"


@pytest.mark.parametrize(
    ("document", "verdict"),
    [
        (robot("PASS"), ("pass", "")),
        (robot("FAIL", "no card"), ("fail", "no card")),
        (robot("SKIP", "no printer"), ("blocked", "no printer")),
        (robot("FAIL", "Parent suite setup failed:\nno db"), ("blocked", "no db")),
        (robot("SKIP", SKIPPED_FAILURE), ("known-fail", "no card")),
        (robot("FAIL", "Stopped.", "robot:exit"), ("open", "Stopped.")),
        (robot("PASS", after=TEARDOWN), ("fail", "suite teardown failed: leak")),
    ],
)
def test_robot(tmp_path, document, verdict):
    assert verdicts_in(tmp_path, document) == {"Shop.Cart::Pays": verdict}


def test_default_names_are_found_and_look_alikes_are_not(tmp_path):
    files = {
        "output.xml": robot("PASS"),
        "TestResult.xml": nunit("", ""),
        "reports/arm.xml": '<robot name="arm"><link name="base"/></robot>',
        "reports/assembly.xml": "<assembly><id>bin</id></assembly>",
    }
    inputs = gathered(tmp_path, files)
    assert ([file.format for file in inputs.files], inputs.unreadable) == (["nunit", "robot"], ())
