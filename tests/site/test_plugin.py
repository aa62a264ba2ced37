import gzip
import json
import shutil
from importlib.util import find_spec

import pytest

from support.browser import served, watched_page
from support.links import broken_links
from support.needs import lacking
from support.project import CASES, junit, stored
from support.repo import Repo

pytestmark = pytest.mark.slow

DAY = "2026-05-10"
OWN_PAGES = {"docs/index.md": "# Shop\n\nMine.\n", "docs/guide.md": "# Guide\n"}


def mkdocs(repo, *flags, **options):
    return repo.spawn("build", *flags, module="mkdocs", on=DAY, **options)


@pytest.mark.covers("REQ-002", "REQ-081")
@pytest.mark.parametrize("directory_urls", ["true", "false"])
@pytest.mark.parametrize("theme", ["tallymark", "material", "mkdocs"])
def test_inside_an_existing_site_no_link_is_broken(project, theme, directory_urls):
    project.run("reckon", "--archive", "docs/health", on="2026-05-09")
    config = f"""
site_name: Shop
site_url: https://example.org/team/shop/
use_directory_urls: {directory_urls}
theme: {{name: {theme}}}
nav: [index.md, The guide: guide.md, plans/cache.md]
validation: {{anchors: warn, omitted_files: warn, unrecognized_links: warn}}
plugins: [search, tallymark]
"""
    project.write({"mkdocs.yml": config, **OWN_PAGES})

    done = mkdocs(project, "--strict")

    assert done.code == 0, done.err
    assert len(stored(project.path / "docs" / "health")) == 4
    assert broken_links(project.path / "site") == []
    home = (project.path / "site" / "index.html").read_text("utf-8")
    assert all(words in home for words in ("Mine.", "The guide", "Project health"))
    assert DAY not in home.partition("<!--\nMkDocs")[0]


def test_a_sites_own_files_are_never_overwritten(project):
    project.write({"mkdocs.yml": "site_name: a\nplugins: [tallymark: {section: .}]\n", **OWN_PAGES})
    project.write({"docs/tickets/notes.md": "# Mine\n"})
    assert project.run("build").code == 0
    assert (project.path / "docs" / "overview.md").exists()
    project.write({"docs/trends/index.md": "# Mine\n"})
    assert project.run("build", on="2030-01-01").code == 74
    for name in "index.md", "tickets/notes.md", "trends/index.md":
        assert "Mine" in (project.path / "docs" / name).read_text("utf-8")


@pytest.mark.covers("REQ-008")
def test_a_failed_collector_is_a_warning_and_a_wrong_setting_an_error(project):
    project.write({"mkdocs.yml": "site_name: a\nplugins: [tallymark: {results: gone.xml}]\n"})
    assert mkdocs(project).code == 0
    assert mkdocs(project, "--strict").code != 0
    project.write({"mkdocs.yml": "site_name: a\nplugins: [tallymark: {trak: true}]\n"})
    done = mkdocs(project)
    assert "the nearest is `track`" in done.err
    assert "Traceback" not in done.err


@pytest.mark.covers("REQ-082")
def test_records_alone_build_with_no_git_at_hand(project, tmp_path):
    project.run("build", on=DAY)
    copy = Repo(tmp_path / "copy")
    copy.write({f"docs/health/{name}": data for name, data in stored(project.archive).items()})
    copy.write({"mkdocs.yml": "site_name: a\nplugins: [tallymark: {collect: false}]\n"})

    done = mkdocs(copy, "--strict", env={"PATH": ""})

    assert done.code == 0, done.err
    for page in project.archive.glob("*s/2*.md"):
        made = copy.path / "docs" / "health" / page.relative_to(project.archive)
        assert made.read_bytes() == page.read_bytes()


@pytest.mark.covers("REQ-082")
@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_an_archive_builds_with_no_plugin(project, tmp_path, builder):
    for command in ["reckon"], ["prospect", "docs/plans/cache.md"], ["reflect"]:
        project.run(*command, on=DAY)
    copy = Repo(tmp_path / "copy")
    shutil.copytree(project.archive, copy.path / "docs")
    copy.write({"mkdocs.yml": "site_name: a\nsite_url: https://example.org/team/shop/\n"})

    done = copy.spawn("build", "--strict", module=builder)

    assert done.code == 0, done.out + done.err
    site = copy.path / "site"
    assert len(list(site.glob("*s/2*/index.html"))) == 3
    assert "gave no verdict" in (site / "index.html").read_text("utf-8")
    assert [link for link in broken_links(site) if "#__" not in link[1]] == []


@pytest.mark.parametrize("theme", ["tallymark", "mkdocs"])
def test_search_has_the_latest_reports_and_not_the_old(project, theme):
    project.write({"mkdocs.yml": f"site_name: a\ntheme: {theme}\nplugins: [search, tallymark]\n"})
    project.write(OWN_PAGES)
    old = project.run("reckon", "--json", on="2026-05-01").json["id"]
    new = project.run("reckon", "--json", on=DAY).json["id"]
    assert project.run("build", on=DAY).code == 0
    index = json.loads((project.path / "site/search/search_index.json").read_text("utf-8"))
    searched = " ".join(entry["location"] for entry in index["docs"] if entry["text"])
    assert new in searched
    assert "tickets/ENG-12" in searched
    assert old not in searched
    assert "PostgreSQL" in (project.path / f"site/health/reckonings/{old}/index.html").read_text(
        "utf-8"
    )


def test_a_large_ledger_is_offered_gzipped(project):
    project.write({"junit.xml": junit(CASES | {f"test_{n}": "pass" for n in range(4000)})})
    assert project.run("build").code == 0
    site = project.path / ".tallymark" / "site"
    [packed] = site.glob("reckonings/*/ledger.json*")
    assert gzip.decompress(packed.read_bytes()) in stored(project.archive).values()
    assert broken_links(site) == []


def test_the_command_and_properdocs_share_one_archive(project):
    if not find_spec("properdocs"):
        lacking("needs ProperDocs")
    config = "site_name: a\ntheme: material\nplugins: [search, tallymark: {section: state}]\n"
    project.write({"properdocs.yml": config, **OWN_PAGES})
    reckoning = project.run("reckon", "--json", on=DAY).json["id"]
    page = project.path / "site" / "state" / "reckonings" / reckoning / "index.html"

    done = project.spawn("build", "--strict", module="properdocs", on=DAY)

    assert done.code == 0, done.err
    assert "Project health" in page.read_text("utf-8")
    page.unlink()
    assert project.run("build", on=DAY).code == 0
    assert page.exists()
    assert len(stored(project.path / "docs" / "state")) == 3
    assert not project.archive.exists()


def test_under_material_a_panels_links_look_like_links_and_the_feed_is_linked(project, browser):
    config = "site_name: a\ntheme: {name: material, font: false}\nplugins: [tallymark]\n"
    project.write({"mkdocs.yml": config, **OWN_PAGES})
    assert mkdocs(project).code == 0
    with served(project.path / "site") as site, watched_page(browser) as page:
        page.goto(f"{site}/health/")
        lines = "links => links.map(link => getComputedStyle(link).textDecorationLine)"
        assert set(page.eval_on_selector_all(".tm-panel li a[href]", lines)) == {"underline"}
        feed = page.eval_on_selector("link[type='application/atom+xml']", "link => link.href")
        assert "<feed" in page.request.get(feed).text()
