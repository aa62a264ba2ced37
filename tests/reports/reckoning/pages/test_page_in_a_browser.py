"""The Markdown page in a built site: with long names, and where it leaves rows out."""

import json

import pytest

from support.browser import serious_violations, served, too_wide, unfold, watched_page
from support.project import junit
from support.repo import Repo
from tallymark.core.record import anchor

pytestmark = [pytest.mark.slow, pytest.mark.covers("REQ-083")]

LONG = "test_the_payment_gateway_reconciles_each_partial_refund_against_the_original_order"
SPEC = "specs/085-reconcile-partial-refunds-against-the-original-order"
SMALL_PRINT = "specs/086-small-print/spec.md"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    top = tmp_path_factory.mktemp("shop")
    project = Repo.create(top / "shop")
    made = "internal/payments/reconciliation/partial_refunds/original_order_matcher.go"
    project.commit(
        files={
            f"{SPEC}/spec.md": "- **FR-900**: Refunds MUST match the original order\n",
            f"{SPEC}/tasks.md": f"- [x] T001 Create `{made}` (FR-900)\n- [ ] T002 Log it\n",
            SMALL_PRINT: "".join(f"- **FR-{n:03}**: Clause {n} MUST hold\n" for n in range(450)),
        }
    )
    cases = {f"test_{n}": "pass" for n in range(210)}
    cases |= {f"{LONG}_fr_900": "fail", f"{LONG}_twice": f"skip: needs {LONG}"}
    project.write({"junit.xml": junit(cases), "reports/cut-off-junit.xml": "<testsuite><testcase"})
    assert project.run("build", "--site-dir", top / "www").code == 0
    (ledger,) = project.archive.glob("reckonings/*/ledger.json")
    rows = json.loads(ledger.read_text("utf-8"))["rows"]
    with served(top / "www") as site:
        anchors = {row["title"]: anchor("row", row["id"]) for row in rows}
        yield f"{site}/reckonings/{ledger.parent.name}/", anchors


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_no_column_is_lost_and_the_page_is_accessible(browser, address, scheme, width):
    with watched_page(browser, width, color_scheme=scheme) as page:
        page.goto(address[0])
        assert "cut-off-junit.xml" in page.locator(".tm-alert").first.inner_text()
        unfold(page)
        assert (too_wide(page), serious_violations(page), page.problems) == ([], [], [])
        assert (page.locator(".tm-stacked").count() > 0) == (width == 375)


@pytest.mark.covers("REQ-080")
def test_a_link_to_a_row_that_is_left_out_arrives_at_it(browser, address):
    page_address, anchors = address
    with watched_page(browser) as page:
        page.goto(f"{page_address}#{anchors['Clause 77 MUST hold']}")
        page.wait_for_url("**/reckoning-full.html#*")
        assert "Clause 77 MUST hold" in page.locator("li:target:visible").inner_text()
        page.goto(f"{page_address}#{anchors['test_77']}")
        page.wait_for_url(f"**/tests/#{anchors['test_77']}")
        assert page.problems == []


def test_a_tests_row_leads_to_its_history(browser, address):
    page_address, anchors = address
    failing = anchors[f"{LONG}_fr_900"]
    with watched_page(browser) as page:
        page.goto(f"{page_address}#{failing}")
        page.locator(".tm-target").get_by_role("link", name="history").click()
        page.wait_for_url(f"**/tests/#{failing}")
