"""Marks the page of a report that `publish` would hold back."""

import re

from tallymark.render.templates import render

_BYLINE = re.compile(r"<!-- begin byline -->.*?<!-- end -->\n|\Z", re.DOTALL)


def marked_local(page: str, reasons: list[str]) -> str:
    note = render("archive/local_only.md.j2", reasons=reasons)
    return _BYLINE.sub(lambda byline: f"{byline[0]}\n{note}\n", page, count=1)
