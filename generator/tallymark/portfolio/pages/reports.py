"""Fits a report's page into the portfolio, which holds only the latest of each project's."""

import re
from collections.abc import Container

from tallymark.portfolio.model import Report
from tallymark.portfolio.projects import Project
from tallymark.render.templates import render

_BYLINE = re.compile(r"<!-- begin byline -->.*?<!-- end -->\n", re.DOTALL)
# Brackets in other people's text are escaped, so these are all links of the templates'.
_LINK = re.compile(r"\[([^\[\]]*)\]\((?!https://|#)([^()\s]*)\)")


def report_files(
    project: Project, report: Report, files: dict[str, str], tickets: Container[str]
) -> dict[str, str]:
    """By path from the project's folder. A link to what is not here becomes plain text."""
    others = dict(files)
    text = others.pop(f"{report.entry.id}.md")

    def relinked(link: re.Match[str]) -> str:
        words, target = link.groups()
        if target.removeprefix("../") in tickets:
            return f"[{words}](../{target})"
        return link[0] if target in others else words

    byline = render("portfolio/byline.md.j2", project=project, entry=report.entry)
    text = _BYLINE.sub(lambda _: byline, _LINK.sub(relinked, text), count=1)
    return {str(report.page): text, **others}
