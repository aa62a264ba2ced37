"""Addresses of commits and files on the forge that a record names. Empty where there is none."""

import re
from urllib.parse import quote

from tallymark.core.record import Record

# A record may have come from anywhere, so its address is checked again before it is a link.
_PLAIN = re.compile(r"https://[\w./-]+", re.ASCII)


def commit_url(record: Record, commit: str | None = None) -> str:
    commit = commit or record.commit
    if not (commit and record.forge and _PLAIN.fullmatch(record.forge)):
        return ""
    route = "commits" if "//bitbucket.org/" in record.forge else "commit"
    return f"{record.forge}/{route}/{quote(commit, safe='')}"


def file_url(record: Record, path: str, line: int | None = None) -> str:
    if not (commit_url(record) and record.forge) or path.startswith(("/", "~", "../")):
        return ""
    host = record.forge.split("/")[2]
    route, line_mark = "src/commit", "L"
    if "github" in host or "gitlab" in host:
        route = "blob"
    elif host == "bitbucket.org":
        route, line_mark = "src", "lines-"
    place = quote(f"{record.commit}/{path}", errors="replace").replace("~", "%7E")
    return f"{record.forge}/{route}/{place}" + (f"#{line_mark}{line}" if line else "")
