"""Reads what a plan says of the whole: its goal, and how to tell that it was reached."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from tallymark.core.wording import shortened
from tallymark.evidence.plan import Section
from tallymark.readers.plans.fields.checks import check_in
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.markup.sentences import quoted, sentences, value_of
from tallymark.readers.plans.words.roles import name_of, role_of

# From the plainest statement of a goal to the loosest.
_GOAL_NAMES = [
    re.compile(names)
    for names in (
        r"^(the |primary |project |main )?(goals?|objectives?|purpose|aim|objetivos?|objectif|ziel"
        r"|цель|目标|目標|目的|목표)( |$)|^product intake",
        r"^(executive )?(overview|summary|tl dr|description|abstract|resumen|resumo|résumé|обзор"
        r"|概要|概述|개요)$",
        r"^(why|problem( statement| frame)?|motivation|context|background|introduction|contexto"
        r"|contexte|hintergrund|контекст|背景|배경)( |$)",
    )
]
_SAYS_SUCCESS = re.compile(
    r"\b(?:done when|success (?:is|means|looks like)|succeeds when|we(?:'ll| will) know)\b", re.I
)
_BOILERPLATE = re.compile(
    r"for (agentic|claude)|required sub-skill|living document|^note\b|paths (are )?relative"
    r"|\[P\]|^(legend|format|conventions?)\b|^this (document|file|list) (tracks|lists|records)"
    r"|^task list (template )?for",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(r"\[[^\]]*\]|<!--.*-->|TBD|TODO", re.DOTALL)
_STOPS = ",;:、。\uff0c\uff1b\uff1a"
_SHORTEST_GOAL = 4


def around(root: Node, steps: Collection[Node]) -> list[Node]:
    """The nodes that are in no step and no phase: what the plan says of the whole."""
    found, pending = [], [root]
    while pending:
        node = pending.pop()
        if node not in steps:
            found.append(node)
            pending.extend(reversed(node.children))
    return found


def goal_of(root: Node, frame: list[Node], meta: Mapping[str, Any]) -> str | None:
    return next((_brief(goal) for goal in _goals(root, frame, meta) if goal.strip()), None)


def _goals(root: Node, frame: list[Node], meta: Mapping[str, Any]) -> Iterator[str]:
    for key in ("goal", "overview", "objective", "summary", "description"):
        if isinstance(meta.get(key), str) and not _BOILERPLATE.search(meta[key]):
            yield meta[key]
    # A phase's goal is not the plan's.
    phases = [node for node in frame if node.label.kind == "phase" and node.level > 1]
    in_phases = {part for phase in phases for part in phase.walk()}
    named = [(name_of(node), node) for node in frame if node not in in_phases]
    for names in _GOAL_NAMES:
        for name, node in named:
            if names.search(name):
                yield _statement(node)
    outside_steps = set(frame)
    for node in _opening(root):
        is_prose = node.kind == "paragraph" and not name_of(node) and node in outside_steps
        is_sentence = len(node.text.split()) >= _SHORTEST_GOAL or not node.text.isascii()
        if is_prose and is_sentence and not _BOILERPLATE.search(node.text):
            yield _with_its_list(node.text, node)
    # A plan that is cut into user stories is for what they are for.
    stories = [phase for phase in phases if phase.label.rest.lower().startswith("user story")]
    goals = (node for story in stories for node in story.children if name_of(node) == "goal")
    yield "; ".join(_first_sentence(value_of(goal)) for goal in goals)


def _first_sentence(text: str) -> str:
    return "".join(sentences(text)[:1]).removesuffix(".")


def _statement(node: Node) -> str:
    """Under a heading, the first thing may itself be labelled, as `Objective: …` is."""
    first = next((part for part in node.walk() if part.kind != "heading"), node)
    if first.kind in ("code", "row") or _PLACEHOLDER.fullmatch(first.text):
        return ""
    is_labelled = any(names.search(name_of(first)) for names in _GOAL_NAMES)
    return _with_its_list(value_of(first if is_labelled else node), first)


def _with_its_list(text: str, node: Node) -> str:
    """`The export has three faults:` says little without them."""
    items = [_first_sentence(part.text).rstrip(_STOPS) for part in node.children if part.is_item]
    leads_in = text.endswith((":", "\uff1a")) and node.text.endswith(text)
    return f"{text} {'; '.join(items)}" if leads_in and items else text


def _brief(text: str) -> str:
    """The first sentence, and the second too where the first is short."""
    first, *rest = sentences(text)
    return shortened(" ".join([first, *rest[:1]]) if len(first) < 50 else first, 300)


def acceptance_of(frame: list[Node]) -> tuple[str, ...]:
    criteria: list[str] = []
    for node in frame:
        if role_of(node) == "acceptance":
            items = [part.text for part in node.walk() if part.is_item or part.kind == "row"]
            criteria += items or [value_of(node)]
    return tuple(dict.fromkeys(quoted(text) for text in criteria if text))


def check_of(frame: list[Node]) -> str | None:
    sections = [node for node in frame if role_of(node) in ("checks", "acceptance")]
    return check_in(list(dict.fromkeys(part for node in sections for part in node.walk())))


def stated_success(frame: list[Node]) -> str | None:
    said = (text for node in frame if node.kind != "code" for text in sentences(node.text))
    return quoted(next(filter(_SAYS_SUCCESS.search, said), "")) or None


def status_of(root: Node, meta: Mapping[str, Any]) -> str:
    """From the front matter, or a `Status:` line above the first section."""
    opening = (node for node in _opening(root) if node.kind != "heading")
    stated = (value_of(node) for node in opening if name_of(node) == "status")
    return shortened(str(meta.get("status") or next(stated, "")).lower(), 60)


def _opening(root: Node) -> list[Node]:
    return [*root.children, *(root.headings[0].children if root.headings else [])]


def sections_of(root: Node) -> tuple[Section, ...]:
    return tuple(
        Section(node.text, node.line, "\n".join(_prose_under(node)))
        for node in root.walk()
        if node.kind == "heading" and (node.text or node is root)
    )


def _prose_under(node: Node) -> Iterator[str]:
    for child in node.children:
        if child.kind not in ("heading", "code"):
            yield child.text
            yield from _prose_under(child)
