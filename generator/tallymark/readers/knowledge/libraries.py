"""Reads a team's libraries of patterns."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from tallymark.core.errors import InputError
from tallymark.evidence.knowledge import Library, Pattern
from tallymark.evidence.plan import Plan
from tallymark.project.settings import Settings
from tallymark.readers.knowledge.folder import read_note
from tallymark.readers.plans.markup.markdown import markdown_outline
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.markup.sentences import value_of
from tallymark.readers.plans.words.roles import name_of

PROSPECT_LIBRARY = "prospect-patterns.md"
KEBAB_NAME = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_LIBRARIES = ("retrospect-patterns.md", PROSPECT_LIBRARY)
_QUOTED = re.compile(r'`([^`]+)`|"([^"]+)"|“([^“”]+)”')


def projects_of(plan: Plan, projects: Mapping[str, Sequence[str]]) -> list[str]:
    """The tags of the projects whose folders or ticket prefixes the plan has."""
    paths = {plan.source, *(file.path for step in plan.steps for file in step.files)}
    prefixes = {ticket.partition("-")[0] for ticket in plan.tickets}

    def belongs(sign: str) -> bool:
        folder = sign.replace("\\", "/").removeprefix("./").rstrip("/*") + "/"
        return sign.rstrip("-") in prefixes or any(f"{path}/".startswith(folder) for path in paths)

    return [tag for tag, signs in projects.items() if any(map(belongs, signs))]


def read_libraries(folder: Path, projects: Sequence[str], settings: Settings) -> list[Library]:
    """Those that exist. A project's lie in its folder, or in `rules` there."""
    own = (f"projects/{tag}{below}" for tag in projects for below in ("", "/rules"))
    names = (f"{place}/{name}" for place in ("rules", *own) for name in _LIBRARIES)
    return [_library(folder, name, settings) for name in names if (folder / name).exists()]


def read_overbuild_library(folder: Path, settings: Settings) -> Library | None:
    name = "rules/overbuild-patterns.md"
    return _library(folder, name, settings) if (folder / name).exists() else None


def _library(folder: Path, name: str, settings: Settings) -> Library:
    try:
        return parse_library(read_note(folder, name, settings), name, settings.limits.depth)
    except InputError as error:
        return Library(name, fault=error.cause)


def parse_library(text: str, name: str, depth: int) -> Library:
    root, _ = markdown_outline(text, name, depth)
    entries = (_pattern(node) for node in root.walk() if node.level == 2)
    return Library(name, tuple(filter(None, entries)))


def _pattern(entry: Node) -> Pattern | None:
    """None for a section that is no entry, such as `How to use this file`."""
    fields = {name_of(node): node for node in reversed(list(entry.walk())[1:])}

    def field(*names: str) -> str:
        node = next((fields[name] for name in names if name in fields), None)
        if node and (node.kind == "heading" or node.children):
            return " ".join(word for part in list(node.walk())[1:] for word in part.text.split())
        return " ".join(value_of(node).split()) if node else ""

    pattern = Pattern(
        name=entry.text.strip("`"),
        summary=field("one-line summary", "summary"),
        counter=field("counter-discipline", "leaner way", "instead"),
        why=field("why it's a problem", "why it s a problem"),
        cues=field("detection cues"),
        phrases=_phrases(fields["match"]) if "match" in fields else (),
        tier=field("tier"),
        first_identified=field("first identified"),
        references=field("references"),
        rung=field("rung").lower(),
        line=entry.line,
    )
    return pattern if pattern.summary or pattern.cues or pattern.phrases else None


def _phrases(node: Node) -> tuple[str, ...]:
    """In quotes or backticks, or else parted by commas; on the line, or in a list below it."""
    lines = [child.text for child in node.children] or [value_of(node)]
    phrases: list[str] = []
    for line in lines:
        quoted = ["".join(groups) for groups in _QUOTED.findall(line)]
        phrases += quoted or re.split(r"[,;]", line)
    return tuple(dict.fromkeys(filter(None, (" ".join(phrase.split()) for phrase in phrases))))
