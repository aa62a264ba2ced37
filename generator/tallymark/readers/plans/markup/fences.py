"""Mends the fences that, read strictly, would hide a plan's steps. Every line keeps its number."""

import re
from itertools import accumulate, pairwise

_FENCE = re.compile(r"[ \t]*`{3,}[^`]*")
_MARKDOWN = ("markdown", "md")
_STRUCTURE = re.compile(r"#{2,6} |[ \t]*[-*] \[[ xX]\] ")
_ITEM_OR_SECTION = re.compile(r"[ \t]*(?:[-*+]|\d+[.)]|#{2,6}) ")
# In characters, before and after a plan that is quoted whole.
_MOST_CHAT = 300


def with_fences_as_meant(text: str) -> str:
    if "```" not in text:
        return text
    lines = ["", *text.split("\n"), ""]
    _unwrap(lines)
    if not _drop_inner(lines):
        _drop_stray(lines)
    return "\n".join(lines[1:-1])


def _fences(lines: list[str]) -> list[int]:
    return [number for number, line in enumerate(lines) if _FENCE.fullmatch(line)]


def _language(fence: str) -> str:
    return fence.strip().lstrip("`").strip()


def _unwrap(lines: list[str]) -> None:
    """An assistant's answer is a line of chat, and then the whole plan in a fence."""
    fences = _fences(lines)
    if not fences or _language(lines[fences[0]]) not in _MARKDOWN:
        return
    first, last = fences[0], len(lines) - 1 if len(fences) % 2 else fences[-1]
    chat = [*lines[:first], *lines[last + 1 :]]
    most = min(_MOST_CHAT, sum(map(len, lines[first:last])))
    if sum(map(len, chat)) < most and not any(map(_ITEM_OR_SECTION.match, chat)):
        lines[first] = lines[last] = ""


def _drop_inner(lines: list[str]) -> bool:
    """Authors nest fences of one length. Read strictly, the inner one ends the outer one, whose
    own end then opens a block that swallows the next step. Says whether all were closed."""
    opened: list[tuple[int, int, str]] = []
    inner: list[int] = []
    for number in _fences(lines):
        length, language = lines[number].count("`"), _language(lines[number])
        if opened and length < opened[-1][1]:
            continue
        begins_a_block = lines[number + 1].strip() and lines[number - 1].strip()[-1:] in ("", ":")
        if not opened or language or (opened[-1][2] in _MARKDOWN and begins_a_block):
            opened.append((number, length, language))
            continue
        start, _, _ = opened.pop()
        if opened:
            inner += [start, number]
        else:
            for place in inner:
                lines[place] = lines[place].replace("`", "'")
            inner = []
    return not opened


def _drop_stray(lines: list[str]) -> None:
    """One fence too many turns the rest inside out. It is the one without which the fewest
    headings and checkboxes are hidden."""
    fences = _fences(lines)
    if len(fences) % 2 == 0 or len({lines[number].count("`") for number in fences}) > 1:
        return
    spans = pairwise([*fences, len(lines)])
    held = [sum(1 for line in lines[start:end] if _STRUCTURE.match(line)) for start, end in spans]
    # Before the stray, the even spans are code. After it, the odd ones are.
    before = [0, *accumulate(held[::2])]
    after = [*reversed([0, *accumulate(reversed(held[1::2]))])]
    hidden, stray = min((before[n] + after[n], number) for n, number in enumerate(fences[::2]))
    if hidden < before[-1] and not _language(lines[stray]):
        lines[stray] = ""
