"""Reads how large a step is, and which names it uses."""

import re

from tallymark.evidence.plan import Size
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.markup.sentences import SPAN, value_of
from tallymark.readers.plans.words import verbs
from tallymark.readers.plans.words.paths import path_in
from tallymark.readers.plans.words.roles import name_of

_SIZE_WORDS: dict[str, Size] = {
    **dict.fromkeys(("xs", "s", "small", "trivial"), "S"),
    **dict.fromkeys(("m", "medium"), "M"),
    **dict.fromkeys(("l", "xl", "large"), "L"),
}
_STATED_LINES = re.compile(r"(?:\(|size: |adds? )(?:~|about |≈)(\d{1,5}) ?(?:lines|loc)\b", re.I)
_ONE_LINE = re.compile(r"\b(?:change|add|edit|remove) (?:one|a single) line\b", re.IGNORECASE)
_NAME = re.compile(
    r"(?:func |def |class |fn |type )?(--[a-z][\w-]+|[A-Za-z_][\w.:]*\w)(?=$|[(<\s=])"
)
_BARE_NAME = re.compile(
    r"\b(?:[a-z]+_[a-z0-9_]+|[A-Za-z][a-z]+(?:[A-Z][a-z]{2,})+|\w{3,}(?=\(\)))\b"
)
_PRODUCTS = verbs.word_set(
    "GitHub GitLab JavaScript TypeScript PowerShell WebSocket OpenSpec OpenCode YouTube PayPal"
)


def size_of(nodes: list[Node]) -> Size:
    """The size that the step states, else that of the code that it shows."""
    for node in nodes:
        if name_of(node) in ("size", "estimated size"):
            return _SIZE_WORDS.get(verbs.first_word(value_of(node)), "unknown")
    prose = (node.text for node in nodes if node.kind != "code")
    lines = sum(int(count) for text in prose for count in _STATED_LINES.findall(text))
    code = (node.text for node in nodes if node.is_source)
    lines = lines or sum(bool(line.strip()) for text in code for line in text.split("\n"))
    if lines:
        return size_for(lines)
    return "S" if _ONE_LINE.search(nodes[0].text) else "unknown"


def size_for(lines: int) -> Size:
    return "S" if lines < 20 else "M" if lines <= 100 else "L"


def names_in(text: str) -> tuple[str, ...]:
    """Identifiers: what stands in backticks or looks like code, and is no plain word or path."""
    names = []
    for span in SPAN.findall(text):
        found = _NAME.match(span)
        if found and not path_in(span) and not path_in(found[1]):
            is_call = span[found.end() :].startswith("(")
            is_word = found[1].isalpha() and found[1].islower()
            if len(found[1]) > 2 and (is_call or not is_word):
                names.append(found[1])
    for word in SPAN.sub(" ", text).split():
        if not word[1:].islower() or "_" in word or "(" in word:
            bare = _BARE_NAME.findall(word[:200])
            names += bare if bare and not path_in(word.strip(".,;:()")) else []
    return tuple(name for name in dict.fromkeys(names) if name not in _PRODUCTS)
