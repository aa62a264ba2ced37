"""Strict builds beside the most used MkDocs plugins, listed before them and after them."""

import json
import re
from importlib.metadata import entry_points

import pytest

from support.links import broken_links
from support.needs import lacking
from support.project import CASES, junit

pytestmark = pytest.mark.slow

MENU = ["Project health", "Overview", "Reckonings", "Trends"]
# What macros, autorefs and mkdocstrings would each take for their own.
MARKUP = "test_{{ 6 * 7 }}_[a][b]_{% if %}"
OWN_PAGES = {"docs/index.md": "# Shop\n\nMine.\n", "docs/guide/start.md": "# First steps\n"}
GENERATOR = """\
import mkdocs_gen_files
with mkdocs_gen_files.open("api.md", "w") as page:
    page.write("# Generated\\n\\n::: shop.cart\\n")
"""
LANGUAGES = [
    {"locale": "en", "name": "English", "default": True},
    {"locale": "de", "name": "Deutsch"},
]

# The plugins, the files that they need, and the site's own entries in the navigation, in order.
SITES = {
    "reference": (
        {
            "autorefs": {},
            "macros": {"on_undefined": "strict", "on_error_fail": True},
            "git-revision-date-localized": {"fallback_to_build_date": True},
            "redirects": {"redirect_maps": {"old.md": "guide/start.md"}},
            "gen-files": {"scripts": ["generate.py"]},
            "literate-nav": {},
            "section-index": {},
            "mkdocstrings": {},
            "glightbox": {},
            "mike": {},
            "minify": {"minify_html": True},
        },
        {
            "generate.py": GENERATOR,
            "docs/SUMMARY.md": "- [Home](index.md)\n- [Calls](api.md)\n- guide/*.md\n",
        },
        ["Home", "Calls", "First steps"],
    ),
    "generated": (
        {"gen-files": {"scripts": ["generate.py"]}},
        {"generate.py": GENERATOR},
        ["Generated", "First steps"],
    ),
    "monorepo": (
        {"monorepo": {}},
        {
            "base.yml": "nav: [index.md, Part: '!include ./part/mkdocs.yml']",
            "part/mkdocs.yml": "site_name: part\nnav: [Inner: index.md]",
            "part/docs/index.md": "# Inner\n",
        },
        ["Inner"],
    ),
    "awesome-pages": (
        {"awesome-pages": {}},
        {"docs/.pages": "nav: [index.md, Manual: guide, ...]"},
        ["Manual", "First steps"],
    ),
    "awesome-nav": (
        {"awesome-nav": {}},
        {"docs/.nav.yml": "nav: [index.md, Manual: guide]"},
        ["Manual", "First steps"],
    ),
    "translations": (
        {"i18n": {"languages": LANGUAGES}},
        {"docs/guide/start.de.md": "# Erste Schritte\n"},
        ["First steps"],
    ),
    "blog": (
        {"material/blog": {}},
        {
            "docs/blog/index.md": "# News\n",
            "docs/blog/posts/one.md": "---\ndate: 2026-01-02\n---\n# One\n",
        },
        ["News", "Archive", "First steps"],
    ),
    "offline": ({"material/offline": {}}, {}, ["First steps"]),
}


def navigation(page):
    html = page.read_text("utf-8").partition("md-nav--primary")[2].partition("<article")[0]
    return re.sub(r"<[^>]*>", "\n", html)


@pytest.mark.parametrize("first", [True, False], ids=["before", "after"])
@pytest.mark.parametrize("name", SITES)
def test_both_keep_their_pages_and_their_navigation(project, name, first):
    plugins, files, entries = SITES[name]
    if absent := plugins.keys() - entry_points(group="mkdocs.plugins").names:
        lacking(f"needs the MkDocs plugins {sorted(absent)}")
    others = [{plugin: options} for plugin, options in plugins.items()]
    config = {
        "INHERIT": "base.yml",
        "site_name": "Shop",
        "site_url": "https://example.org/team/shop/",
        "theme": "material",
        "plugins": ["search", *(["tallymark", *others] if first else [*others, "tallymark"])],
    }
    files = {"base.yml": "{}", "mkdocs.yml": json.dumps(config), **OWN_PAGES, **files}
    project.commit("Add a site", files)
    project.write({"junit.xml": junit(CASES | {MARKUP: "fail"})})

    done = project.spawn("build", "--strict", module="mkdocs")

    assert done.code == 0, done.err
    site = project.path / "site"
    shown = navigation(site / "index.html")
    assert re.search(".*".join(entries), shown, re.DOTALL)
    assert re.search(".*".join(MENU), shown, re.DOTALL)
    assert not re.search(r"20\d\d-|ENG-12", shown)
    assert broken_links(site) == []
    home = (site / "health" / "index.html").read_text("utf-8")
    assert "6 * 7" in home.replace("&#42;", "*")
    assert "application/atom+xml" in home
    assert re.search("<!--!? begin panel", home)
    if name == "translations":
        assert re.search("Erste Schritte.*Project health", navigation(site / "de/index.html"), re.S)
    if name == "offline":
        assert "/index.html" in (site / "health" / "feed.xml").read_text("utf-8")
