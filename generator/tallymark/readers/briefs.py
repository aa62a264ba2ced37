"""Briefs: the Markdown files of a folder, and a tracker's issues."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any

from tallymark.core.loose_json import texts_of
from tallymark.core.redaction.scrubber import Scrubber
from tallymark.core.tickets import TicketFinder
from tallymark.core.wording import shortened
from tallymark.evidence.issues import Issue
from tallymark.evidence.promises import Brief
from tallymark.readers.markdown import Document, parser
from tallymark.readers.prose import SIZE_FIELDS, blocks_of, field_of, text_of

FOLDER = "docs/features-to-triage"

# `search-index.md` and `email-template.md` are briefs, but `brief-template.md` is none.
_NOT_A_BRIEF = re.compile(
    r"[\W_]*+(?:\d++[-_])?(?:readme(?:\..*)?|index|(?:(?:brief|feature|triage)s?[-_.])?(?:template|ledger))"
    r"|.*\.template",
    re.I,
)
_FOLDERS_OF_THE_CLOSED = {
    "archive": "archive",
    "archived": "archive",
    "consumed": "consumed",
    "done": "done",
}
_TICKET_AT_START = re.compile(r"(?:\d++[-_])?([A-Za-z]{2,}+)[-_](\d++)(?![^\W_])")


def is_markdown(path: str) -> bool:
    return path.lower().endswith((".md", ".markdown"))


def is_brief(path: str) -> bool:
    """`path` is from the folder of briefs."""
    file = PurePosixPath(path)
    return (
        is_markdown(path)
        and not _NOT_A_BRIEF.fullmatch(file.stem)
        and not re.search(r"[-_](?:TEMPLATE|LEDGER|INDEX)\Z", file.stem)
        and not any(part.lower() in ("templates", "_templates") for part in file.parts[:-1])
        and not any(part.startswith(".") for part in file.parts)
    )


def ids_of(paths: Iterable[str]) -> dict[str, str]:
    """An id for each path. It outlasts a move to another folder, unless two files share a name:
    then the one nearest the top keeps it."""
    ids = {}
    uses: Counter[str] = Counter()
    for path in sorted(paths, key=lambda path: (path.count("/"), path)):
        file = PurePosixPath(path)
        slug = _slug(file.stem)
        if uses[slug]:
            slug = _slug(f"{file.parent}/{file.stem}")
        while uses[slug]:
            uses[slug] += 1
            slug = f"{slug}-{uses[slug]}"
        uses[slug] += 1
        ids[path] = f"BRIEF-{slug}"
    return ids


def read(document: Document, brief_id: str, path: str, inside: str, tickets: TicketFinder) -> Brief:
    """`inside` is the path from the folder of briefs."""
    if document.meta_fault:
        raise document.meta_fault
    blocks = list(blocks_of(document.tokens))
    text = text_of(blocks)
    file = PurePosixPath(inside)
    meta = {key.replace("-", "_").replace(" ", "_"): value for key, value in document.meta.items()}
    headings = (block.text for block in blocks if block.kind == "heading" and block.level == 1)
    title = _said(meta, "title") or next(headings, "") or file.stem.replace("-", " ")
    folders = filter(None, (_FOLDERS_OF_THE_CLOSED.get(part.lower()) for part in file.parts[:-1]))
    return Brief(
        id=brief_id,
        title=shortened(title, 200),
        text=text if title in text else f"{title}\n{text}",
        path=path,
        status=_said(meta, "status") or field_of(text, "status") or next(folders, ""),
        reason=_said(meta, "reason") or field_of(text, "reason"),
        aliases=_tickets_in(file.stem, tickets),
        cites=_listed(meta, "sources", "reckon_sources"),
        depends_on=_listed(meta, "depends_on", "dependson", "blocked_by"),
        size=_said(meta, *SIZE_FIELDS) or field_of(text, *SIZE_FIELDS),
    )


def of_issue(issue: Issue, path: str, scrub: Scrubber) -> Brief:
    title = scrub(issue.title)
    body = text_of(blocks_of(parser().parse(scrub(issue.body))))
    return Brief(
        id=issue.id,
        title=shortened(title, 200),
        text=f"{title}\n{body}",
        path=path,
        status=scrub(issue.status),
        depends_on=issue.blocked_by,
        issue=issue,
    )


def _slug(text: str) -> str:
    words = re.findall(r"[^\W_]++", unicodedata.normalize("NFC", text).lower())
    return "-".join(words) or "unnamed"


def _tickets_in(stem: str, tickets: TicketFinder) -> tuple[str, ...]:
    found = tickets.find(stem.replace("_", " "))
    # `phase-2.md` has the shape of `eng-12.md`, so small letters need the prefix to be set.
    start = _TICKET_AT_START.match(stem)
    if start and start[1].upper() in ("GH", *tickets.prefixes):
        found.append(f"{start[1].upper()}-{start[2]}")
    return tuple(dict.fromkeys(found))


def _said(meta: dict[str, Any], *keys: str) -> str:
    return next((", ".join(texts) for key in keys if (texts := texts_of(meta.get(key)))), "")


def _listed(meta: dict[str, Any], *keys: str) -> tuple[str, ...]:
    values = (text for key in keys for text in texts_of(meta.get(key), "id"))
    # A comma inside brackets is part of a test's parameters.
    parts = (part for text in values for part in ([text] if "[" in text else text.split(",")))
    return tuple(filter(None, map(str.strip, parts)))
