"""The tests' page, over a month of runs."""

import re

import pytest

from support.browser import served, watched_page
from support.project import junit
from support.repo import Repo
from tallymark.core.record import anchor

pytestmark = pytest.mark.slow

LONG = "test_" + "a_name_as_long_as_real_ones_get_" * 4
HOSTILE = "test_[</script><img src=x onerror=alert(1)>]"
PASSES = {f"test_plain_{number}": "pass" for number in range(210)}


def cases_on(day):
    return {
        **PASSES,
        "test_req_001_café": "fail" if 10 <= day < 13 else "pass",
        LONG: "fail" if day >= 4 else "pass",
        HOSTILE: "fail" if day >= 25 else "pass",
        "test_db": "skip: needs PostgreSQL" if day >= 7 else "pass",
        **({"test_retired": "pass"} if day < 19 else {}),
    }


def id_of(name):
    return f"tests/test_cart.py::{name}"


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("month") / "shop")
    repo.commit("Begin", {".gitignore": "junit.xml\n", "requirements.md": "- REQ-001 Totals\n"})
    for day in range(1, 31, 3):
        repo.commit("Work", {"shop.py": f"day = {day}\n"})
        results = junit(cases_on(day)).replace(
            'name="test_plain_7"', 'name="test_plain_7" time="2.5"'
        )
        repo.write({"junit.xml": results})
        assert repo.run("reckon", on=f"2026-05-{day:02}").code == 0
    repo.git("switch", "-qc", "spike")
    repo.commit("Spike")
    repo.write({"junit.xml": junit(cases_on(28) | {"test_spike": "fail"})})
    repo.run("reckon", on="2026-05-29")
    repo.git("switch", "-q", "main")
    repo.write({"junit.xml": results})
    assert repo.run("build", on="2026-05-30").code == 0
    return repo


@pytest.fixture(scope="module")
def address(month):
    with served(month.path / ".tallymark" / "site") as site:
        yield f"{site}/tests/"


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
        assert marks == ["pass"] * 3 + ["fail"] + ["pass"] * 7
        panel.locator("[data-status=fail]").click()
        page.wait_for_url("**/reckonings/2026-05-10-*/#row-*")
        assert page.problems == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (LONG, "failed since 2026-05-04"),
        (HOSTILE, HOSTILE),
        ("test_retired", "went away"),
        ("test_spike", "No run that leads up to"),
    ],
)
def test_a_tests_address_opens_it_on_a_phone(browser, address, name, words):
    with watched_page(browser, width=375) as page:
        page.goto(f"{address}#{anchor('row', id_of(name))}")
        assert words in page.locator(".tm-test, .tm-finder .tm-note").inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert page.problems == []


def test_a_partial_run_takes_no_test_away(repo):
    repo.write({"a/junit.xml": junit({"test_a": "pass"}), "b/junit.xml": junit({"test_b": "fail"})})
    repo.run("reckon")
    repo.write({"b/junit.xml": None})
    repo.run("reckon")
    text = (repo.archive / "tests" / "index.md").read_text("utf-8")
    assert "partial" in text
    assert "No test that these runs saw is gone" in text


def test_a_sites_own_page_on_tests_keeps_its_address(project):
    config = "site_name: a\nplugins: [tallymark: {section: .}]\n"
    project.commit("Site", {"mkdocs.yml": config, "docs/tests.md": "# How we test\n"})
    assert project.run("build").code == 0
    assert "How we test" in (project.path / "site/tests/index.html").read_text("utf-8")
    assert "Longest broken" in (project.path / "site/test-history/index.html").read_text("utf-8")
