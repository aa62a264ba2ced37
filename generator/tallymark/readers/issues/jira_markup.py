"""Jira's two markups as Markdown, keeping what a plan is read by: headings, lists and code."""

import re
from typing import Any

from tallymark.core.loose_json import object_of, objects_of, text_of

_DEEPEST = 50
_LISTS = {"bulletList": "- ", "orderedList": "1. ", "taskList": "- ", "decisionList": "- "}
_INLINE = ("text", "hardBreak", "mention", "emoji", "inlineCard", "status", "date")
_MARKS = {"code": "`", "strong": "**", "em": "*", "strike": "~~"}

_WIKI_CODE = re.compile(r"\{(?:code|noformat)(?::[^}\n]{0,200})?\}")
_WIKI_HEADING = re.compile(r"[ \t]*+h([1-6])\.[ \t]*")
_WIKI_ITEM = re.compile(r"[ \t]*+([*#]{1,9}|-)[ \t]+")
_WIKI_INLINE = (
    (re.compile(r"\{(?:panel|color|quote)(?::[^}\n]{0,200})?\}"), ""),
    (re.compile(r"\{\{([^{}\n]{1,200})\}\}"), r"`\1`"),
    (re.compile(r"\[([^\[\]|\n]{1,200})\|([^\[\]|\s]{1,500})\]"), r"[\1](\2)"),
    (re.compile(r"(?<![^\s(])\*(?=\w)([^*\n]{1,200})(?<=\S)\*(?![^\s.,;:)])"), r"**\1**"),
    (re.compile(r"(?<![^\s(])-(?=\w)([^\n]{1,200}?)(?<=\w)-(?![^\s.,;:)])"), r"~~\1~~"),
)


def markdown_of(body: Any) -> str:
    """From wiki markup, which is a string, or from a document in Atlassian's format."""
    return (_from_wiki(body) if isinstance(body, str) else _block(object_of(body), 0)).strip()


def _from_wiki(text: str) -> str:
    parts = _WIKI_CODE.split(text.replace("\r\n", "\n"))
    for place in range(0, len(parts), 2):
        parts[place] = "\n".join(map(_wiki_line, parts[place].split("\n")))
    return "\n```\n".join(part.strip("\n") for part in parts)


def _wiki_line(line: str) -> str:
    opening = ""
    if found := _WIKI_HEADING.match(line):
        opening = "#" * int(found[1]) + " "
    elif found := _WIKI_ITEM.match(line):
        opening = "    " * (len(found[1]) - 1) + ("1. " if found[1].endswith("#") else "- ")
    rest = line[found.end() :] if found else line
    for pattern, markdown in _WIKI_INLINE:
        rest = pattern.sub(markdown, rest)
    return opening + rest


def _block(node: dict[str, Any], depth: int) -> str:
    kind, attributes = text_of(node.get("type")), object_of(node.get("attrs"))
    children = objects_of(node.get("content")) if depth < _DEEPEST else []
    if kind in _LISTS:
        return "\n".join(_item(child, _LISTS[kind], depth + 1) for child in children)
    if any(child.get("type") in _INLINE for child in children):
        inner = "".join(map(_inline, children))
    else:
        inner = "\n\n".join(filter(None, (_block(child, depth + 1) for child in children)))
    if kind == "heading":
        level = attributes.get("level")
        return f"{'#' * (int(level) if level in (1, 2, 3, 4, 5, 6) else 2)} {inner}"
    if kind == "codeBlock":
        fence = "`" * max([2, *map(len, re.findall("`+", inner))]) + "`"
        return f"{fence}{text_of(attributes.get('language'))}\n{inner}\n{fence}"
    if kind == "blockquote":
        return "> " + inner.replace("\n", "\n> ")
    if kind == "taskItem":
        return f"[{'x' if attributes.get('state') == 'DONE' else ' '}] {inner}"
    if kind == "tableRow":
        return inner.replace("\n\n", " | ")
    return inner


def _item(node: dict[str, Any], bullet: str, depth: int) -> str:
    indent = " " * len(bullet)
    # A list of tasks holds its sub-lists beside its items, not inside them.
    opening = indent if text_of(node.get("type")) in _LISTS else bullet
    return opening + _block(node, depth).replace("\n", f"\n{indent}")


def _inline(node: dict[str, Any]) -> str:
    if node.get("type") == "hardBreak":
        return "\n"
    text = node.get("text")
    if not isinstance(text, str):
        attributes = object_of(node.get("attrs"))
        return text_of(attributes.get("text") or attributes.get("url"))
    if not (core := text.strip()):
        return text
    marks = {text_of(mark.get("type")): mark for mark in objects_of(node.get("marks"))}
    marked = core
    for name, sign in _MARKS.items():
        marked = f"{sign}{marked}{sign}" if name in marks else marked
    if "link" in marks:
        marked = f"[{marked}]({text_of(object_of(marks['link'].get('attrs')).get('href'))})"
    return text.replace(core, marked, 1)
