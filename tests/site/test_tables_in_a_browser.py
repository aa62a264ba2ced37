"""What the archive's script and style make of any page's tables."""

import pytest

from support.browser import serious_violations, served, too_wide, unfold, watched_page
from support.repo import Repo

pytestmark = [pytest.mark.slow, pytest.mark.covers("REQ-083")]

LONG = "com.example.checkout.internal.PaymentGatewayReconciliationServiceIntegrationTest"
ROWS = "\n".join(
    f'| <a id="row-{n}"></a><code>{LONG}::{name}</code> | {n} | Fails in {LONG}::{name}. '
    f"| Make {LONG} pass. | 2026-05-{n + 1:02} |"
    for n, name in enumerate(["café", *(f"refund_{n}" for n in range(20))])
)
TABLE = f"| Row | Runs | Why | Remedy | Since |\n|---|--:|---|---|---|\n{ROWS}"
PAGE = f"""# Tables

<!-- begin byline -->

Today

<!-- end -->

| Month | Commits |
|---|--:|
| 2026-05 | 12 |

{TABLE}

<!-- begin fold -->

**Folded**

{TABLE.replace("row-", "folded-")}

<!-- end -->
"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    top = tmp_path_factory.mktemp("tables")
    project = Repo.create(top / "project")
    project.commit(files={"README.md": "# Shop\n"})
    project.run("init")
    project.write({"content/tables.md": PAGE})
    assert project.run("build", "--site-dir", top / "www").code == 0
    with served(top / "www") as site:
        yield f"{site}/tables/"


def stacked(page):
    return page.eval_on_selector_all("table", "all => all.map(t => t.matches('.tm-stacked'))")


@pytest.mark.parametrize(("width", "stacks"), [(375, True), (1280, False)])
def test_every_column_is_on_the_screen(browser, address, width, stacks):
    with watched_page(browser, width, color_scheme="dark" if stacks else "light") as page:
        page.goto(address)
        unfold(page)
        assert stacked(page) == [False, stacks, stacks]
        assert too_wide(page) == []
        assert serious_violations(page) == []
        assert page.problems == []


def test_rows_stack_and_unstack_as_the_window_changes(browser, address):
    with watched_page(browser, 1280) as page:
        page.goto(address)
        page.set_viewport_size({"width": 375, "height": 900})
        remedy = page.locator(".tm-stacked td", has_text="Make").first
        assert "Remedy" in remedy.evaluate("cell => getComputedStyle(cell, '::before').content")
        page.set_viewport_size({"width": 1280, "height": 900})
        page.wait_for_function("!document.querySelector('.tm-stacked')")


def test_stacked_rows_sort_and_filter_without_regard_to_accents(browser, address):
    with watched_page(browser, 375) as page:
        page.goto(address)
        rows = page.locator(".tm-stacked tbody tr:visible")
        for _ in ("ascending", "descending"):
            page.get_by_role("button", name="Runs").click()
        assert "refund_19" in rows.first.inner_text()
        page.locator(".tm-filter input").first.fill("CAFE")
        assert rows.count() == 1


def test_a_rows_copied_link_leads_to_it_on_a_phone(browser, address):
    with watched_page(browser, 375, permissions=["clipboard-read", "clipboard-write"]) as page:
        page.goto(address)
        unfold(page)
        page.locator("tr:has(#folded-15)").get_by_title("Copy the link to this row").click()
        page.get_by_role("link", name="Copied").wait_for()
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied == f"{address}#folded-15"
        page.goto("about:blank")
        page.goto(copied)
        unfold(page)
        assert 0 < page.locator(".tm-target").bounding_box()["y"] < 900
