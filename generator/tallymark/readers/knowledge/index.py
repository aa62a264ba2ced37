"""Brings up the notes whose tags a plan shares, and the logs that share its tickets."""

import re
from collections.abc import Collection
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from tallymark.core.errors import InputError
from tallymark.evidence.knowledge import Knowledge, KnowledgeFile
from tallymark.evidence.plan import Plan
from tallymark.project.settings import Settings
from tallymark.readers.knowledge.folder import read_note
from tallymark.readers.markdown import parse_markdown
from tallymark.readers.plans.markup.pasted import with_markdown_markers

_INDEX = "index.md"
_FEWEST_TAGS = 2
_MOST_FILES = 5
_DASH = re.compile(r"\s(?:[—\u2013]|--?)\s|—")
_LINK = re.compile(r"\[[^\]]*\]\(<?([^)>#]+)|\[\[([^\]|#]+)")
_WORD = re.compile(r"\w+(?:[-.]\w+)*[+#]*")


def surface(folder: Path, plan: Plan, goal: str, settings: Settings) -> Knowledge:
    try:
        index = parse_index(read_note(folder, _INDEX, settings), settings.limits.depth)
    except InputError as error:
        return Knowledge(faults=(f"{_INDEX}: {error.cause}",))
    if not index:
        return Knowledge(faults=(f"{_INDEX}: it lists no file under `## Tag Index`",))
    tags = tuple(word for word in _words_of(plan, goal) if word in index)
    if len(tags) < _FEWEST_TAGS:
        return Knowledge(tags, below_threshold=True)
    entries = {path: about for tag in tags for path, about in index[tag].items()}
    files: list[KnowledgeFile] = []
    faults = []
    for path, about in entries.items():
        if len(files) == _MOST_FILES:
            break
        try:
            shared = tuple(tag for tag in tags if path in index[tag])
            files.append(KnowledgeFile(path, about, shared, read_note(folder, path, settings)))
        except InputError as error:
            faults.append(f"{path}: {error.cause}")
    return Knowledge(tags, tuple(files), faults=tuple(faults))


def parse_index(text: str, depth: int) -> dict[str, dict[str, str]]:
    """For each tag, the description of each of its files."""
    tokens = parse_markdown(with_markdown_markers(text), _INDEX, depth).tokens
    index: dict[str, dict[str, str]] = {}
    in_index, tag = False, ""
    for opening, token in pairwise(tokens):
        if token.type != "inline":
            continue
        if opening.tag in ("h1", "h2"):
            in_index, tag = token.content.lower().split() == ["tag", "index"], ""
        elif opening.tag == "h3" and in_index:
            tag = token.content.partition(" (")[0].strip("`#* ").lower()
        elif tag and opening.level > 0:
            path, about = _entry(token.content)
            index.setdefault(tag, {}).setdefault(path, about)
    return index


def _entry(line: str) -> tuple[str, str]:
    path, *about = _DASH.split(line, maxsplit=1)
    if link := _LINK.match(line):
        path = link[1] or f"{link[2].removesuffix('.md')}.md"
    path = path.strip("` ").replace("\\", "/").removeprefix("./")
    return path, " ".join("".join(about).split())


def _words_of(plan: Plan, goal: str) -> list[str]:
    """Each once, in order. `rate-limit` counts both whole and as its parts."""
    heading = [plan.title] if plan.title else [step.title for step in plan.steps[:3]]
    name = plan.source if plan.is_written else _file_name(plan.source)
    found = _WORD.findall(" ".join([goal, *heading, *plan.tickets, name]).lower())
    return list(dict.fromkeys(part for word in found for part in [word, *re.split(r"[-._]", word)]))


def _file_name(source: str) -> str:
    """Empty for a source that is no file, as standard input is not."""
    return source.rpartition("/")[2].rpartition(".")[0]


def related_logs(folder: Path, tickets: Collection[str], settings: Settings) -> list[str]:
    """The logs of prospects and retrospects that name one of the tickets, newest first."""
    if not tickets:
        return []
    finder, found = settings.ticket_finder(), []
    logs = [log for kind in ("prospect", "retrospect") for log in folder.glob(f"logs/{kind}/*.md")]
    for log in sorted(logs, key=lambda path: (path.name, path.parent.name), reverse=True):
        name = log.relative_to(folder).as_posix()
        with suppress(InputError):
            if not set(finder.find(read_note(folder, name, settings))).isdisjoint(tickets):
                found.append(name)
    return found
