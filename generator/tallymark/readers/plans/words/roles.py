"""Tells from a heading what a section is for."""

import re
from functools import lru_cache

from tallymark.readers.plans.markup.outline import Node, remembered
from tallymark.readers.plans.words.paths import is_file_name, paths_in
from tallymark.readers.plans.words.section_names import LEFT_OUT, ROLES, Role
from tallymark.readers.plans.words.verbs import EDITING, first_word

_PATTERNS = [(role, re.compile(words)) for role, words in ROLES]
_REMARK = re.compile(r"^[一二三四五六七八九十]{1,3}、|^\d{1,2} |\([^()]*\)|[^\w\s&/'-]")
_ABOUT_A_PHASE = re.compile(
    r"(verification|validation) (checklist|gate)$|summary$"
    r"|^(notes|risks|dependencies|considerations|依赖关系)$"
)
_LONGEST_NAME = 60
_LONGEST_PATH = 200
_LONGEST_TAG = 12


@remembered
def name_of(node: Node) -> str:
    """What a heading or a caption calls its section, in lower case and with no number or remark."""
    if node.kind == "heading":
        words = node.label.rest if node.label.kind == "number" else node.text
    elif node.kind in ("code", "row"):
        return ""
    else:
        words, colon, _ = (node.lead or node.text).replace("\uff1a", ":").partition(":")
        is_caption = node.kind == "paragraph" and bool(node.children) and words.count(" ") < 3
        if len(words) > _LONGEST_NAME or not (colon or node.lead or is_caption):
            return ""
    return _as_name(words)


def _as_name(words: str) -> str:
    return " ".join(_REMARK.sub(" ", words[: 2 * _LONGEST_NAME].lower()).split())


@remembered
def role_of(node: Node) -> Role:
    if node.ticked is not None or (node.kind == "heading" and begins_with_a_file(node)):
        return "plain"
    if node.label.is_worded or node.label.kind in ("code", "series"):
        return _role_after_label(node)
    role = _role_named(name_of(node))
    return "plain" if role == "acceptance" and _holds_numbered_tasks(node) else role


def _holds_numbered_tasks(section: Node) -> bool:
    """A box `4.1` under a heading or a box `4` is a task, though it be about criteria."""
    boxes = [node for node in section.children if node.ticked is not None]
    groups = {box.label.group for box in boxes} - {""}
    return any(node.label.count in groups for node in (section, *boxes))


@remembered
def begins_with_a_file(node: Node) -> bool:
    """It may have a word or a tag such as `[NEW]` first."""
    paths = paths_in(node.label.rest[:_LONGEST_PATH])
    return any(start < _LONGEST_TAG and is_file_name(path) for path, start, _ in paths)


def _role_after_label(node: Node) -> Role:
    """`Phase 1 exit criteria` is about a phase, while `Phase 1: Testing` is one."""
    label = node.label
    if label.kind != "phase" or f"{label.text} {label.rest}" not in node.text:
        return "plain"
    name = _as_name(label.rest.partition(":")[0])
    role = _role_named(name)
    # `M1 Acceptance tests` needs no colon to be a milestone.
    is_criteria = role == "acceptance" and len(label.series) > 1
    return role if is_criteria or _ABOUT_A_PHASE.search(name) else "plain"


def is_left_out(node: Node) -> bool:
    return role_of(node) == "aside" and LEFT_OUT.search(name_of(node)) is not None


@lru_cache(maxsize=4096)
def _role_named(name: str) -> Role:
    role: Role = next((role for role, pattern in _PATTERNS if pattern.search(name)), "plain")
    # `Update the release notes` is no section of notes.
    is_order = first_word(name) in EDITING and " " in name
    return "plain" if is_order and role in ("aside", "design", "log") else role
