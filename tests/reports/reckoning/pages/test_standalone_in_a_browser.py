import pytest

from support.browser import serious_violations, served, too_wide, unfold, watched_page
from support.ledgers import case, reckoned, shop_campaign
from support.reckoning_pages import ID, every_field, files_of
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
    return page.locator("#rows li:visible").count()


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
        assert page.eval_on_selector_all("#rows li", heights) == 73
        assert not page.is_visible(".filters")


def test_a_search_counts_what_the_filter_shows_and_offers_the_rest(browser, letter):
    with watched_page(browser) as page:
        page.goto(letter.as_uri())
        page.click("label.broken")
        page.fill("input[type=search]", "full disk hook")
        status = "0 found for “full disk hook” under Broken, and 4 in other classes."
        assert (page.get_by_role("status").inner_text(), shown_rows(page)) == (status, 0)
        page.get_by_role("button", name="Search every class").click()
        assert page.get_by_role("status").inner_text() == "4 found for “full disk hook”."
        assert shown_rows(page) == 4


def test_all_of_the_first_chip_can_be_clicked(browser, letter):
    with watched_page(browser) as page:
        page.goto(letter.as_uri())
        chip = page.locator(".filters label").first
        for x in 10, 25, 40:
            page.click("label.waived")
            box = chip.bounding_box()
            page.mouse.click(box["x"] + x, box["y"] + 12)
            assert page.is_checked("#show-all")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_filtered_printout_says_that_it_is(browser, letter, scripts):
    with watched_page(browser, 720, java_script_enabled=scripts) as page:
        page.goto(letter.as_uri())
        assert "Nothing is dropped" in page.inner_text("#rows")
        assert "Filtered" not in page.inner_text("#rows")
        page.click("label.waived")
        page.emulate_media(media="print")
        assert "Nothing is dropped" not in page.inner_text("#rows")
        assert "Filtered: not every row is shown." in page.inner_text("#rows")


def saved(folder, record):
    path = folder / "reckoning.html"
    path.write_text(files_of(record)[f"{ID}/reckoning.html"], "utf-8")
    return path.as_uri()


def test_search_does_not_mind_accents(browser, tmp_path):
    with watched_page(browser) as page:
        page.goto(saved(tmp_path, reckoned(case("test_Café"), case("test_naive"), case("test_b"))))
        for typed in "cafe", "NAÏVE":
            page.fill("input[type=search]", typed)
            assert shown_rows(page) == 1


def test_a_filter_reaches_the_rows_of_specs_and_a_spec_opens_from_the_table(browser, tmp_path):
    with watched_page(browser) as page:
        page.goto(saved(tmp_path, every_field()))
        page.click("label.undecided")
        assert "tasks.md#2" in page.locator("#rows li:visible").inner_text()
        page.locator("#specs").get_by_role("link", name="cart text").click()
        page.wait_for_selector(".spec[open]:target")
        page.wait_for_function("document.getElementById('show-all').checked")
        assert page.locator(".spec li:visible").count() == 5


def test_a_rows_copied_link_opens_it(browser, letter):
    clipboard = ["clipboard-read", "clipboard-write"]
    with served(letter.parent) as site, watched_page(browser, permissions=clipboard) as page:
        page.goto(f"{site}/{letter.name}")
        page.fill("input[type=search]", "CASE-052 trial")
        page.locator(".tm-row-link:visible").click()
        page.get_by_role("link", name="Copied").wait_for()
        copied = page.evaluate("navigator.clipboard.readText()")
        page.goto("about:blank")
        page.goto(copied)
        assert "CASE-052" in page.locator("li:target:visible").inner_text()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_it_is_accessible_and_long_names_fit(browser, letter, tmp_path, scheme, width):
    long = "com.example.checkout.internal.PaymentGatewayReconciliationServiceIntegrationTest"
    with watched_page(browser, width, color_scheme=scheme) as page:
        for address in letter.as_uri(), saved(tmp_path, every_field(long)):
            page.goto(address)
            unfold(page)
            assert (too_wide(page), serious_violations(page), page.problems) == ([], [], [])
