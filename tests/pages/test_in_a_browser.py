"""The pages that span reports, over a month of runs of more tests than a reckoning lists."""

import re

import pytest

from support.browser import serious_violations, served, too_wide, watched_page
from support.project import junit
from support.repo import Repo
from tallymark.core.record import anchor

pytestmark = pytest.mark.slow

LONG = "test_" + "a_name_as_long_as_real_ones_get_" * 4
HOSTILE = "test_[</script><img src=x onerror=alert(1)>]"
PASSES = {f"test_plain_{number}": "pass" for number in range(210)}
REQUIREMENTS = "- REQ-001 Totals\n- REQ-002 Refunds reach the bank\n"
PLAIN = """\
site_name: Plain
docs_dir: .tallymark/archive
site_dir: plain
use_directory_urls: false
theme: {name: material, font: false}
extra_css: [assets/tallymark/tallymark.css]
extra_javascript: [assets/tallymark/tallymark.js]
validation: {anchors: warn}
"""


def cases_on(day):
    return {
        **PASSES,
        "test_req_001_café": "fail" if 10 <= day < 13 else "pass",
        LONG: "fail" if day >= 4 else "pass",
        HOSTILE: "fail" if day >= 25 else "pass",
        "test_db": "skip: needs PostgreSQL" if day >= 7 else "pass",
        **({f"{LONG}retired [ENG-12]": "pass"} if day < 19 else {}),
    }


def id_of(name):
    return f"tests/test_cart.py::{name}"


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("month") / "shop")
    repo.commit("Begin", {".gitignore": "junit.xml\n", "requirements.md": REQUIREMENTS})
    for day, titles in (1, ["The first of all"]), (2, range(21)), (4, ["The first of all"]):
        for title in titles:
            text = f"# {title}\n\nGoal: {title}.\n\n## Task 1: Do\n\nCreate `day{day}.py`.\n"
            repo.commit("Plan", {f"docs/plans/{title}.md": text})
            repo.run("prospect", f"docs/plans/{title}.md", on=f"2026-05-{day:02}")
    for day in range(1, 31, 3):
        repo.commit("Work", {"shop.py": f"day = {day}\n"})
        results = junit(cases_on(day)).replace(
            'name="test_plain_7"', 'name="test_plain_7" time="2.5"'
        )
        repo.write({"junit.xml": results})
        assert repo.run("reckon", on=f"2026-05-{day:02}").code == 0
        if day == 22:
            repo.write({"junit.xml": junit({"test_plain_0": "pass"})})
            repo.run("reckon", on="2026-05-23")
    repo.git("switch", "-qc", "spike")
    repo.commit("Spike")
    repo.write({"junit.xml": junit(cases_on(28) | {"test_spike": "fail"})})
    repo.run("reckon", on="2026-05-29")
    repo.git("switch", "-q", "main")
    repo.write({"junit.xml": results})
    assert repo.run("build", on="2026-05-30").code == 0
    return repo


@pytest.fixture(scope="module")
def site(month):
    with served(month.path / ".tallymark" / "site") as address:
        yield address


@pytest.fixture(scope="module")
def address(site):
    return f"{site}/tests/"


def test_the_lists_need_no_script(month):
    text = (month.archive / "tests" / "index.md").read_text("utf-8")
    lists = dict(re.findall(r"## (.+)\n((?:.|\n)*?)<!-- end", text))
    notes = {title: re.findall(r"<small>(.*?)<", items) for title, items in lists.items()}
    assert notes["Longest broken"] == ["since 2026-05-04", "since 2026-05-25"]
    assert notes["Longest skipped"] == ["since 2026-05-07"]
    assert notes["Slowest"] == ["2.5 s"]
    assert notes["Went away"] == ["last seen on 2026-05-16"]
    assert "spike" not in text


def test_a_passing_test_is_found_and_shows_its_month(browser, address):
    with watched_page(browser) as page:
        page.goto(address)
        page.get_by_placeholder("Find a test").fill("CAFE")
        page.locator(".tm-found a").click()

        panel = page.locator(".tm-test")
        assert "passed since 2026-05-13" in panel.inner_text()
        assert "REQ-001" in panel.inner_text()
        assert page.url == f"{address}#{anchor('row', id_of('test_req_001_café'))}"
        marks = panel.locator(".tm-strip a").evaluate_all("all => all.map(a => a.dataset.status)")
        assert marks == ["pass"] * 3 + ["fail"] + ["pass"] * 4 + [""] + ["pass"] * 3
        panel.locator("[data-status=fail]").click()
        page.wait_for_url("**/reckonings/2026-05-10-*/#row-*")
        assert page.problems == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (LONG, "failed since 2026-05-04"),
        (HOSTILE, HOSTILE),
        (f"{LONG}retired [ENG-12]", "went away"),
        ("test_spike", "No run that leads up to"),
    ],
)
def test_a_tests_address_opens_it_on_a_phone(browser, address, name, words):
    with watched_page(browser, width=375) as page:
        page.goto(f"{address}#{anchor('row', id_of(name))}")
        assert words in page.locator(".tm-test, .tm-finder .tm-note").inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert page.problems == []


def search(page, words):
    page.locator("[data-md-component=search-query]").click()
    page.keyboard.type(words)
    return page.locator(".tm-hits a")


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("lain_20", "test_plain_20"),
        ("001_cafe", "test_req_001_café"),
        ("retired", "went away"),
        ("onerror", HOSTILE),
        ("efunds reach", "REQ-002"),
        ("first of all", "The first of all"),
        ("eng-12", "This address stays"),
    ],
)
def test_search_leads_from_a_part_of_a_name_to_its_place(browser, site, words, shown):
    with watched_page(browser) as page:
        page.goto(f"{site}/trends/")
        search(page, words).first.wait_for()
        assert "No matching" not in page.locator(".md-search-result").inner_text()
        page.locator(".tm-hits a").first.click()
        page.wait_for_url(lambda url: "/trends/" not in url)
        place = (
            ".tm-test" if "/tests/" in page.url else ".tm-target" if "#" in page.url else "article"
        )
        assert shown in page.locator(place).first.inner_text()
        assert page.problems == []


def test_search_and_histories_need_no_plugin_and_no_directory_urls(browser, month):
    month.write({"plain.yml": PLAIN})
    built = month.spawn("build", "--strict", "-f", "plain.yml", module="mkdocs")
    assert built.code == 0, built.err
    with served(month.path / "plain") as site, watched_page(browser) as page:
        page.goto(f"{site}/index.html")
        search(page, "plain_33").first.click()
        page.locator(".tm-test [data-status=pass]").last.click()
        page.wait_for_url("**/reckonings/2026-05-30-*.html")
        assert page.problems == []


def test_a_link_to_the_latest_row_of_a_test_that_now_passes_opens_its_history(browser, site):
    with watched_page(browser) as page:
        page.goto(f"{site}/reckonings/latest/#{anchor('row', id_of('test_req_001_café'))}")
        assert "passed since 2026-05-13" in page.locator(".tm-test").inner_text()


def test_run_after_stays_with_its_plan(browser, site, month):
    first = next(month.archive.glob("prospects/2026-05-01-*first*.md"))
    with watched_page(browser) as page:
        page.goto(f"{site}/prospects/{first.stem}/")
        page.get_by_role("link", name="Run after").click()
        page.wait_for_url("**/prospects/2026-05-04-*/")
        assert "The first of all" in page.locator("h1").inner_text()


def test_a_trend_leaves_a_gap_for_a_run_of_one_test(browser, site):
    with watched_page(browser) as page:
        page.goto(f"{site}/trends/")
        chart = page.locator(".tm-chart[data-shape=lines] .tm-plot").first
        chart.locator(".main-svg").first.wait_for()
        adjudicated = chart.evaluate("plot => plot.data[0].y")
        assert adjudicated.count(None) == 1
        assert max(filter(None, adjudicated[3:])) < 100


def test_a_tickets_changes_can_be_read_on_a_phone(browser, site):
    with watched_page(browser, width=375) as page:
        page.goto(f"{site}/tickets/ENG-12/")
        change = page.locator("tr", has_text="went away").locator(".tm-chip").last.bounding_box()
        assert 0 < change["x"] < change["x"] + change["width"] <= 375
        assert too_wide(page) == []


@pytest.mark.parametrize("path", ["", "tickets/", f"tests/#{anchor('row', id_of(LONG))}"])
def test_long_names_fit_a_phone_and_pass_axe(browser, site, path):
    for scheme, width in ("dark", 1280), ("light", 375):
        with watched_page(browser, width, color_scheme=scheme) as page:
            page.goto(f"{site}/{path}")
            page.locator(".tm-test" if "#" in path else ".tm-page").wait_for()
            assert too_wide(page) == []
            assert serious_violations(page) == []


def test_search_joins_the_box_of_mkdocs_own_theme(browser, project):
    config = "site_name: a\ntheme: {name: mkdocs, highlightjs: false}\nplugins: [search, tallymark]"
    project.write({"mkdocs.yml": config, "docs/index.md": "# Shop\n"})
    assert project.run("build").code == 0
    with served(project.path / "site") as site, watched_page(browser) as page:
        page.goto(site)
        page.get_by_role("link", name="Search").click()
        page.locator("#mkdocs-search-query").press_sequentially("iscoun")
        page.locator(".tm-hits a").click()
        assert "failed since" in page.locator(".tm-test").inner_text()
