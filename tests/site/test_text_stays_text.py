"""Hostile text goes through every field that users control, and a real browser reads the site."""

import json
import re
import tempfile
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import example, given, settings

from support.browser import served, watched_page
from support.hostile import PAYLOADS, hostile_text
from support.project import fill
from support.repo import Repo
from tallymark.core.escaping import terminal

pytestmark = [pytest.mark.slow, pytest.mark.covers("REQ-009")]

# What a page would hold if any payload had become markup.
SIGNS = """() => [
  ...document.querySelectorAll(`[onerror], [onload], [onclick], [onmouseover],
    img:not([src$='.svg']), a[*|href*='example.org'], a[*|href^='javascript']`),
  ...[...document.scripts].filter(script => script.text.includes('alert(')),
].map(element => element.outerHTML.slice(0, 200))"""


def board(text):
    events = [{"event": "board", "format": 1}, {"event": "coordinator"}]
    events += [
        {"event": name, "title": text, "to": "blocked"}
        for name in ("created", "claimed", "moved") * 3
    ]
    base = {"ts": "2026-05-01T00:00:00Z", "actor": text, "card": text}
    lines = [events[0], *(base | event for event in events[1:])]
    return "".join(f"qstackBoardEvent({json.dumps(line)});\n" for line in lines)


def hostile_project(folder, text):
    line = f"marker {terminal(text)}"
    name = re.sub(r"[/\\]", "", line).encode()[:120].decode(errors="ignore").strip()
    branch = re.sub(r"[^\w<>\"'$(){}|&;=!`]", "", name)
    literal = re.sub(
        r"([^\w\s])", r"\\\1", line
    )  # So that the plan's own Markdown keeps it as text.
    cases = "".join(
        f"<testcase classname={quoteattr(line)} name={quoteattr(f'{line} ENG-1 REQ-001 {tag}')}>"
        f"<{tag} message={quoteattr(line)}/></testcase>"
        for tag in ("skipped", "failure")
    )
    options = {
        "instruction_files": [name],
        "issues": "issues.json",
        "results": "results/*",
        "section": ".",
    }
    issue = {"number": 1, "title": text, "body": text, "state": "OPEN", "labels": [{"name": text}]}
    project = fill(Repo.create(folder))
    project.commit(f"Revert {line}", {name: "a\n" * 60}, date="2026-05-01")
    project.commit(line, {name: "a\n"}, date="2026-05-02")
    project.git("worktree", "add", "-q", "-b", branch, folder.parent / name)
    project.write(
        {
            "mkdocs.yml": json.dumps(
                {
                    "site_name": "a",
                    "theme": "material",
                    "plugins": ["search", {"tallymark": options}],
                },
                ensure_ascii=False,
            ),
            f"results/{name}.xml": f"<testsuite>{cases}</testsuite>",
            "requirements.md": f"- REQ-001 {literal}\n- REQ-002 `{line}`\n",
            f"docs/features-to-triage/{name}.txt.md": f"# {literal}\n\n**Status:** {literal}\n",
            "issues.json": json.dumps([issue]),
            "waivers.yml": json.dumps(
                [{"id": "REQ-002", "reason": line, "who": line}], ensure_ascii=False
            ),
            "docs/test-campaign/cases.json": json.dumps(
                [{"id": line, "title": text, "status": text, "note": text}]
            ),
            f"docs/plans/{name}.md": f"# {literal}\n\nGoal: {literal} ENG-1\n\n"
            f"## Task 1: {literal}\n\n"
            f"Modify `shop/{name}.py`: {line}\n\n## Task 2: `{line}`\n",
            **{f"compound-engineering/plans/{n}{name}/board-events.js": board(text) for n in "abc"},
            **{
                f"compound-engineering/plans/{n}{name}/plan.md": "# A\n\n- [x] Done\n"
                for n in "abc"
            },
        }
    )
    return project


@settings(max_examples=3)
@given(hostile_text())
@example(" ".join(PAYLOADS[:4]))
@example(" ".join(PAYLOADS[4:]))
def test_every_page_chart_feed_and_badge(browser, text):
    with tempfile.TemporaryDirectory() as top:
        project = hostile_project(Path(top, "project"), text)
        config = json.loads((project.path / "mkdocs.yml").read_text("utf-8"))
        config |= {"theme": {"name": "material", "font": False}, "docs_dir": "pages"}
        config["markdown_extensions"] = [
            "attr_list",
            "md_in_html",
            "pymdownx.snippets",
            "pymdownx.magiclink",
        ]
        project.write({"mkdocs.yml": json.dumps(config, ensure_ascii=False)})

        done = project.run("build", on="2026-05-10")

        assert done.code == 0, done.err
        assert not set(done.out + done.err) & set("\x1b\x07\x9b\u202e")
        site = project.path / "site"
        for path in [site / "feed.xml", *site.glob("badges/*.svg")]:
            tags = {element.tag.partition("}")[2] for element in ElementTree.parse(path).iter()}
            assert not tags & {"script", "img", "a"}
        pages = [path for path in site.rglob("*.html") if "latest" not in path.parts]
        shown = 0
        with served(site) as address, watched_page(browser) as page:
            for path in pages:
                page.goto(f"{address}/{path.relative_to(site).as_posix()}")
                page.wait_for_function("!document.querySelector('.tm-chart:not(:has(.main-svg))')")
                assert (path, page.evaluate(SIGNS), page.problems) == (path, [], [])
                words = page.evaluate("document.body.textContent")
                assert "site_name" not in words
                shown += "marker" in words
        assert shown >= 8
