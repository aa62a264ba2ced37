import json
import re
from html import unescape

import pytest

from support.hostile import PAYLOADS
from support.links import broken_links
from tallymark.pages.tickets import FEW_TICKETS

pytestmark = pytest.mark.slow

ISSUES = [
    {"number": n, "title": f"Issue {n} {PAYLOADS[n % len(PAYLOADS)]}", "state": "OPEN"}
    for n in range(1, FEW_TICKETS + 21)
]


def build(project, directory_urls):
    config = (
        "site_name: a\nsite_url: https://example.org/team/shop/\ntheme: tallymark\n"
        f"use_directory_urls: {directory_urls}\nplugins: [tallymark: {{issues: [issues.json]}}]\n"
    )
    project.write({"mkdocs.yml": config, "issues.json": json.dumps(ISSUES), "docs/index.md": "# A"})
    done = project.run("build")
    assert (done.code, done.err) == (0, "")
    site = project.path / "site"
    pages = (site / "health" / "tickets").rglob("*.html")
    return site, {page.relative_to(site): page.read_text("utf-8") for page in pages}


@pytest.mark.parametrize("directory_urls", ["true", "false"])
def test_pages_built_in_bulk_say_what_mkdocs_would(project, monkeypatch, directory_urls):
    site, in_bulk = build(project, directory_urls)
    assert len(in_bulk) > len(ISSUES)
    assert broken_links(site) == []

    monkeypatch.setattr("tallymark.pages.writer.FEW_TICKETS", 1000)
    _, one_by_one = build(project, directory_urls)
    assert in_bulk != one_by_one
    assert {name: gist(html) for name, html in in_bulk.items()} == {
        name: gist(html) for name, html in one_by_one.items()
    }


def gist(html):
    """The title, words, addresses and kinds of tag, but for the headings' own links."""
    article = re.search(r"<article.*</article>", html, re.S)[0]
    return (
        re.search(r"<title>(.*?)</title>", html, re.S)[1],
        unescape(re.sub(r"<[^>]*>", " ", article)).split(),
        re.findall(r'href="([^"#][^"]*)"', html),
        set(re.findall(r"<(\w+)", article)) - {"wbr"},
    )
