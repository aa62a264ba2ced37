"""Gives each source a name and a folder, neither with a credential or a home folder in it."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tallymark.core.paths import expanded
from tallymark.core.wording import slug
from tallymark.git.remote import parse_remote
from tallymark.project.settings.portfolio import PortfolioSource


@dataclass(frozen=True)
class Source:
    name: str
    folder: str
    """Its part of the pages' addresses."""
    key: str
    """Tells it from every other, however its address is spelt."""
    place: Path | str
    """A folder on this machine, or a git address."""
    settings: PortfolioSource


def named_sources(listed: Sequence[PortfolioSource], root: Path) -> list[Source]:
    """A source that is listed twice counts once. Namesakes get their owners' names too."""
    found: dict[str, tuple[PortfolioSource, Path | str, list[str]]] = {}
    for given in listed:
        place, parts = _located(given.source, root)
        key = _mark(repr((parts, given.branch)))
        found.setdefault(key, (given, place, parts))
    short = Counter(given.name or parts[-1] for given, _, parts in found.values())
    names = {
        key: given.name or "/".join(parts[-1 if short[parts[-1]] == 1 else -2 :])
        for key, (given, _, parts) in found.items()
    }
    same_name, same_slug = Counter(names.values()), Counter(map(slug, names.values()))
    sources = []
    for key, (given, place, _) in found.items():
        name, folder = names[key], slug(names[key])
        if same_slug[folder] > 1 or not folder:
            folder = f"{folder}-{key[:6]}".lstrip("-")
        name = f"{name} ({key[:6]})" if same_name[name] > 1 else name
        sources.append(Source(name, folder, key, place, given))
    return sources


def _located(source: str, root: Path) -> tuple[Path | str, list[str]]:
    """Where it is, and the parts of its address."""
    remote, path = parse_remote(source), (root / expanded(source.removeprefix("file://"))).resolve()
    if remote.host and not source.startswith("file://"):
        return source, [remote.host, *remote.path.split("/")]
    parts = [part.removesuffix(".git") for part in path.parts if part != ".git"]
    return source if source.startswith("file://") else path, parts


def _mark(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]
