"""Adds to the knowledge folder what the user has approved. What is there is never rewritten."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Literal

from tallymark.core.errors import ArchiveError, InputError
from tallymark.core.redaction.scrubber import scrub
from tallymark.core.text import decode, encoding_of
from tallymark.evidence.knowledge import Pattern
from tallymark.readers.knowledge.folder import place_of
from tallymark.readers.knowledge.libraries import KEBAB_NAME, PROSPECT_LIBRARY

Backlog = Literal["insights", "decisions", "approaches", "rules"]

# Appending with these would put a second byte-order mark in the middle of the file.
_UNMARKED = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be", b"\xef\xbb": "utf-8"}


def add_pattern(folder: Path, pattern: Pattern, project: str | None, day: date, report: str) -> str:
    """Gives the library's path. A pattern that it already has is left as it is."""
    if not KEBAB_NAME.fullmatch(pattern.name):
        raise InputError(
            f"`{pattern.name}` is no name for a pattern",
            remedy="Join its words with hyphens, as in `cache-before-measuring`.",
        )
    name = f"projects/{project}/{PROSPECT_LIBRARY}" if project else f"rules/{PROSPECT_LIBRARY}"
    fields = {
        "Tier": pattern.tier or ("project" if project else "shared"),
        "First identified": f"{day}, in {report}",
        "One-line summary": pattern.summary,
        "Match": ", ".join(f"`{phrase.replace('`', '')}`" for phrase in pattern.phrases),
    }
    sections = {
        "Detection cues": pattern.cues,
        "Why it's a problem": pattern.why,
        "Counter-discipline": pattern.counter,
        "References": pattern.references or report,
    }
    blocks = [
        f"## {pattern.name}",
        "\n".join(f"**{label}:** {_line(text)}" for label, text in fields.items() if text),
        *(f"### {label}\n\n{_line(text)}".strip() for label, text in sections.items()),
    ]
    if blocks[0] not in _lines(folder, name):
        _append(folder, name, "Prospect patterns", "\n\n".join(blocks))
    return name


def add_to_backlog(
    folder: Path, kind: Backlog, lines: Sequence[str], day: date, report: str
) -> str:
    """Gives the backlog's path. A line that it already has is not added again."""
    name = f"intake/{kind}-backlog.md"
    held = set(_lines(folder, name))
    items = dict.fromkeys(f"- {_line(line)}" for line in lines if line.strip())
    if new := [item for item in items if item not in held]:
        _append(folder, name, f"Backlog of {kind}", "\n".join([f"## {day}, {report}\n", *new]))
    return name


def write_log(folder: Path, report_id: str, page: str) -> str:
    name = f"logs/prospect/{report_id}.md"
    with _opening(folder, name) as path:
        path.write_bytes(page.encode())
    return name


def _line(text: str) -> str:
    """On one line, and unable to open a heading or a code block that would swallow the rest."""
    return re.sub(r"^(?=[#<>]|```|~~~)", r"\\", " ".join(scrub(text).split()))


def _lines(folder: Path, name: str) -> list[str]:
    with _opening(folder, name) as path:
        text = decode(path.read_bytes(), name) if path.exists() else ""
    return [line.strip() for line in text.split("\n")]


def _append(folder: Path, name: str, title: str, text: str) -> None:
    """In the file's own encoding and line endings."""
    with _opening(folder, name) as path, path.open("a+b") as file:
        file.seek(0)
        held = file.read()
        codec = _UNMARKED.get(held[:2]) or encoding_of(held) or "utf-8"
        before = held.decode(codec, "replace")
        gap = f"# {title}\n\n" if not held else "\n" if before.endswith("\n") else "\n\n"
        ending = "\r\n" if "\r\n" in before else "\n"
        file.write(f"{gap}{text}\n".replace("\n", ending).encode(codec))


@contextmanager
def _opening(folder: Path, name: str) -> Iterator[Path]:
    path = place_of(folder, name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield path
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise ArchiveError(
            f"cannot be written in the knowledge folder: {cause}", path=name
        ) from None
