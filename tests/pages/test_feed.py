from xml.etree import ElementTree

import feedparser
import pytest

pytestmark = pytest.mark.covers("REQ-085")


@pytest.mark.parametrize(("directory_urls", "ending"), [("true", "/"), ("false", ".html")])
def test_the_feed_leads_to_each_report(project, directory_urls, ending):
    config = f"site_url: https://example.org/shop\nuse_directory_urls: {directory_urls}\n"
    project.write({"mkdocs.yml": f"{config}plugins: [tallymark]\n"})
    reckoning = project.run("reckon", "--json", on="2026-05-10").json["id"]
    reflection = project.run("reflect", "--json", on="2026-05-11").json["id"]

    feed = feedparser.parse((project.path / "docs" / "health" / "feed.xml").read_bytes())

    assert (feed.bozo, feed.version) == (False, "atom10")
    assert [entry.link for entry in feed.entries] == [
        f"https://example.org/shop/health/reflections/{reflection}{ending}",
        f"https://example.org/shop/health/reckonings/{reckoning}{ending}",
    ]
    assert "gave no verdict" in feed.entries[1].summary


def badges(repo):
    paths = (repo.archive / "badges").iterdir()
    return {path.stem: ElementTree.parse(path).getroot().get("aria-label") for path in paths}


def test_each_denominator_has_a_badge_that_claims_no_more_than_is_known(project):
    project.run("reflect")
    assert badges(project)["cases_adjudicated"] == "cases adjudicated: not known"
    project.run("reckon")
    assert len(badges(project)) == 5
    assert badges(project)["cases_adjudicated"] == "cases adjudicated: 40.0% of 5 (floor)"
    assert badges(project)["briefs_joined"] == "briefs joined: none read"
