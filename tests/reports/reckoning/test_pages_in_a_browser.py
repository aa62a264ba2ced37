import pytest

from support.browser import watched_page
from support.ledgers import shop_campaign
from support.needs import node_package
from support.repo import Repo

pytestmark = [pytest.mark.slow, pytest.mark.covers("REQ-049")]


@pytest.fixture(scope="module")
def letter(tmp_path_factory):
    """The worked example's file, alone in a folder as an attachment would be."""
    repo = Repo.create(tmp_path_factory.mktemp("shop") / "shop")
    repo.commit(files=shop_campaign())
    assert repo.run("reckon").code == 0
    (made,) = repo.archive.glob("reckonings/*/reckoning.html")
    return made.rename(tmp_path_factory.mktemp("mail") / made.name)


def shown_rows(page):
    return page.locator(".class li:visible").count()


def test_it_is_small(letter):
    assert letter.stat().st_size < 150_000


@pytest.mark.parametrize("scripts", [True, False])
def test_it_reads_and_filters_offline_on_a_phone(browser, letter, scripts):
    with watched_page(browser, 375, java_script_enabled=scripts, offline=True) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(letter.as_uri())
        assert page.inner_text("h1") == "32 of 58 tests gave no verdict, and 14 failed."
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        page.click(".job summary")
        assert page.locator(".job[open] li:visible").count() > 1
        page.click("label.waived")
        assert shown_rows(page) == 1
        assert page.is_visible("input[type=search]") == scripts
        assert (requests, page.problems) == ([letter.as_uri()], [])


def test_search_finds_folded_rows_and_a_link_undoes_it(browser, letter):
    with watched_page(browser) as page:
        page.goto(letter.as_uri())
        page.fill("input[type=search]", "full disk hook")
        assert shown_rows(page) == 4
        page.click("#promises a")
        page.wait_for_selector("li:target")


def test_print_unfolds_every_row_without_scripts(browser, letter):
    with watched_page(browser, 720, java_script_enabled=False) as page:
        page.goto(letter.as_uri())
        assert shown_rows(page) < 73
        page.emulate_media(media="print")
        heights = "rows => rows.filter(row => row.checkVisibility()).length"
        assert page.eval_on_selector_all(".class li", heights) == 73
        assert not page.is_visible(".filters")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(browser, letter, scheme):
    axe = node_package("axe-core") / "axe.min.js"
    with watched_page(browser, color_scheme=scheme) as page:
        page.goto(letter.as_uri())
        page.add_script_tag(path=axe)
        found = page.evaluate("axe.run()")["violations"]
        assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []
