"""The command, the setting, and the site in a browser."""

import json
import re
import subprocess

import pytest

from support import needs
from support.browser import served, watched_page
from support.hostile import PAYLOADS
from support.links import broken_links
from support.portfolio import TODAY, Lead, Service
from support.project import CASES, PLAN

pytestmark = pytest.mark.slow

HOSTILE = " ".join(PAYLOADS).replace("\x1b[31m\x07", "")
PAGES = [
    *("", "digests/", "digests/2026-05-18/", "tickets/", "tickets/ENG-12/"),
    *("projects/shop/", "projects/shop/reckoning/", "projects/gone/"),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    top = tmp_path_factory.mktemp("portfolio")
    shop, bank = Service(top, "shop", {"docs/plans/cache.md": PLAN}), Service(top, "bank")
    hostile = Service(top, "hostile", {"docs/plans/a.md": PLAN.replace("a cache", PAYLOADS[0])})
    shop.reckon("2026-05-12")
    shop.reckon(TODAY, CASES | {f"test_{n}": "fail" for n in range(11)})
    assert shop.repo.run("publish", on=TODAY).code == 0
    bank.reckon(TODAY, CASES | {"test_tax": "fail"})
    hostile.reckon("2026-05-12", {"test_a": "pass"})
    hostile.repo.run("prospect", "docs/plans/a.md", on=TODAY)
    hostile.reckon(TODAY, {"test_a": "pass", **{f"{p} ENG-12": "fail" for p in HOSTILE.split(" ")}})
    listed = [
        shop.source | {"site": "https://shop.example.org/"},
        str(bank.repo.path),
        hostile.publish().source | {"name": HOSTILE},
        "gone",
    ]
    config = {
        "site_name": "All",
        "site_url": "https://example.org/team/shop/",
        "theme": "tallymark",
    }
    config["plugins"] = ["search", {"tallymark": {"section": ".", "portfolio": listed}}]
    lead = Lead(top)
    lead.repo.write({"mkdocs.yml": json.dumps(config), "docs/about.md": "# About\n"})
    done = lead.repo.spawn("build", "--strict", module="mkdocs", on=TODAY)
    assert done.code == 0, done.err
    with served(lead.repo.path) as address:
        yield lead, f"{address}/site/"


def test_no_link_is_broken_and_docs_dir_is_left_alone(built):
    lead = built[0].repo.path
    assert broken_links(lead / "site") == []
    assert [path.name for path in (lead / "docs").iterdir()] == ["about.md"]


def test_the_table_sorts_and_leads_to_the_reports(browser, built):
    with watched_page(browser) as page:
        page.goto(built[1])
        page.get_by_role("button", name="Broken tests").click()
        broken = page.locator("tbody td:nth-child(3)").all_inner_texts()
        assert (broken[:2], broken[-1]) == (["2", "12"], "not known")
        page.get_by_role("row").filter(has_text="bank").locator("time").click()
        page.wait_for_load_state()
        assert "test_tax" in page.locator("article").inner_text()
        page.locator("[data-md-component=search-query]").fill("NG-12")
        page.locator(".tm-hits a").first.click()
        page.wait_for_url("**/tickets/ENG-12/")
        assert page.problems == []


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_each_page_fits_passes_axe_and_keeps_text_as_text(browser, built, scheme, width):
    lead, address = built
    [hostile] = lead.pages.glob("projects/script*")
    own = [f"projects/{hostile.name}/{p.stem}/".replace("index/", "") for p in hostile.glob("*.md")]
    with watched_page(browser, width, color_scheme=scheme) as page:
        for path in *PAGES, *own:
            page.goto(address + path)
            page.add_script_tag(path=needs.node_package("axe-core") / "axe.min.js")
            found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == [], path
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path
            injected = "article :is(img, script, [onclick], [onload], a[href$='/x'])"
            assert (path, page.locator(injected).count(), page.problems) == (path, 0, [])


def test_the_command_leaves_a_projects_own_site_alone(project, service):
    shop = service("shop")
    shop.reckon()
    project.write({"mkdocs.yml": "site_name: a\nplugins: [tallymark]\n"})
    assert project.run("portfolio").code == 64

    done = project.run("portfolio", shop.repo.path, "gone", "--json", on=TODAY)

    assert (done.code, done.err) == (0, "")
    assert [(p["name"], p["counts"]["broken"], p["error"]) for p in done.json["projects"]] == [
        ("shop", 1, None),
        ("gone", None, "there is no such folder"),
    ]
    assert (project.path / ".tallymark/portfolio/site/projects/shop/index.html").exists()
    assert project.git("status", "--short", "--ignored").split()[1::2] == [
        *("mkdocs.yml", ".tallymark/", "junit.xml")
    ]


def test_a_strangers_setting_and_a_taken_section_are_refused(lead, project):
    config = "site_name: a\nplugins: [tallymark: {portfolio: [gone]}]\n"
    project.write({"mkdocs.yml": config, "docs/health/index.md": "# Mine\n"})
    assert "--trust" in lead.repo.run("build", "--repo", project.path).err
    assert "docs/health/index.md: the portfolio needs" in project.run("build").err


def test_the_manuals_workflow_passes_actionlint(tmp_path):
    manual = (needs.ROOT / "content" / "portfolio.md").read_text("utf-8")
    [workflow] = re.findall(r"```yaml\n(name: .*?)```", manual, re.DOTALL)
    (tmp_path / "portfolio.yml").write_text(workflow, "utf-8")
    command = [needs.program("actionlint"), f"-shellcheck={needs.program('shellcheck')}"]
    done = subprocess.run([*command, tmp_path / "portfolio.yml"], capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"")
