"""A month of reports, browsed in Chromium under a sub-path."""

import re

import pytest

from support.browser import served, watched_page
from support.needs import node_package
from support.project import CASES, PLAN, fill, junit
from support.repo import Repo

pytestmark = pytest.mark.slow

PAGES = [
    *("", "trends/", "tickets/", "tickets/ENG-12/", "about/"),
    *(
        f"{kind}/{page}"
        for kind in ("reckonings", "prospects", "reflections")
        for page in ("", "latest/")
    ),
]


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    """The site's address, and the address of a row as it was copied on the first day."""
    top = tmp_path_factory.mktemp("month")
    project = fill(Repo.create(top / "project"))
    project.git("remote", "add", "origin", "https://github.com/acme/shop")
    project.run("init")
    config = (project.path / "mkdocs.yml").read_text("utf-8")
    project.write({"mkdocs.yml": f"{config}repo_url: https://github.com/acme/shop\n"})
    project.run("backfill", "--months", "4", on="2026-05-01")
    for day in range(1, 31):
        more = {f"test_{n}": "pass" if n < day else "skip: needs a GPU" for n in range(30)}
        project.write({"junit.xml": junit(CASES | more)})
        project.run("reckon", on=f"2026-05-{day:02}")
        if day % 5 == 1:
            project.write({"docs/plans/cache.md": PLAN.replace("old entries", f"after {day} days")})
            project.run("prospect", "docs/plans/cache.md", on=f"2026-05-{day:02}")
        if day == 1:
            ticket = (project.path / "content/tickets/ENG-12.md").read_text("utf-8")
            copied = re.search(r"reckonings/[\w-]+\.md#[\w-]+", ticket)[0].replace(".md", "/")
    done = project.run("build", "--site-dir", top / "www" / "shop", on="2026-05-30")
    assert (done.code, done.err) == (0, "")
    with served(top / "www") as address:
        yield f"{address}/shop/", copied


def settle(page, address):
    page.goto(address)
    page.wait_for_url(lambda url: "/latest/" not in url)
    page.wait_for_function(
        "[...document.querySelectorAll('.tm-chart')].every(c => c.querySelector('.main-svg'))"
    )


@pytest.mark.covers("REQ-080")
def test_from_home_by_a_trend_to_a_row_its_ticket_and_the_run_before(browser, month):
    with watched_page(browser) as page:
        page.goto(month[0])
        page.locator("article").get_by_role("link", name="Trends").click()
        bar = page.locator(".tm-plot").first.locator(".trace").last.locator(".point").nth(9)
        box = bar.bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
        page.locator(".hovertext").wait_for()
        page.mouse.down()
        page.mouse.up()
        page.wait_for_url("**/reckonings/2026-05-10-*/")

        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        page.locator("tr, li", has_text="test_export").get_by_role(
            "link", name="ENG-12", exact=True
        ).first.click()
        page.wait_for_url("**/tickets/ENG-12/")
        page.locator("tr", has_text="2026-05-30").get_by_role("link", name="test_export").click()
        page.wait_for_url("**/reckonings/2026-05-30-*/#*")
        page.get_by_role("link", name="Run before").click()
        page.wait_for_url("**/reckonings/2026-05-29-*/")
        assert page.problems == []


@pytest.mark.covers("REQ-080")
def test_a_link_copied_on_the_first_day_opens_its_row_on_the_last(browser, month):
    site, copied = month
    with watched_page(browser) as page:
        for address, day in (
            (copied, "01"),
            (f"reckonings/latest/#{copied.partition('#')[2]}", "30"),
        ):
            settle(page, site + address)
            row = page.locator(".tm-target")
            row.wait_for()
            assert "test_export" in row.inner_text()
            assert 0 < row.bounding_box()["y"] < 900
            assert f"2026-05-{day}" in page.url


@pytest.mark.covers("REQ-083")
@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_quiet_accessible_and_fits_a_phone(browser, month, path):
    axe = node_package("axe-core") / "axe.min.js"
    for scheme, width in ("light", 1440), ("dark", 375):
        with watched_page(browser, width, color_scheme=scheme) as page:
            settle(page, month[0] + path)
            page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
            page.add_script_tag(path=axe)
            found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            serious = [
                (v["id"], v["nodes"][0]["html"])
                for v in found
                if v["impact"] in ("serious", "critical")
            ]
            assert serious == []
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate("'Plotly' in window") == (page.locator(".tm-chart").count() > 0)
            assert page.problems == []


def test_home_fits_one_screen(browser, month):
    with watched_page(browser) as page:
        page.goto(month[0])
        last = page.locator(".tm-tiles").bounding_box()
        assert last["y"] + last["height"] <= 900
        assert page.locator(".tm-tiles li").count() == 5


def test_a_long_table_sorts_and_filters(browser, month):
    with watched_page(browser) as page:
        page.goto(f"{month[0]}reckonings/")
        rows = page.locator(".tm-table tbody tr:visible")
        assert rows.first.inner_text().startswith("2026-05-30")
        page.get_by_role("button", name="verified-done").click()
        assert rows.first.inner_text().startswith("2026-05-01")
        page.get_by_role("searchbox").fill("2026-05-2")
        assert rows.count() == 10


def test_charts_follow_the_colour_scheme(browser, month):
    with watched_page(browser) as page:
        settle(page, f"{month[0]}trends/")
        colour = "document.querySelector('.tm-plot').layout.font.color"
        light = page.evaluate(colour)
        page.get_by_title("Switch to dark mode").click()
        page.wait_for_function(f"{colour} != '{light}'")
        assert page.locator(".tm-chart").count() == page.locator(".tm-plot").count()
