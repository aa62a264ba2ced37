"""Finds the targets, package scripts and script files that commands run."""

import re
from collections.abc import Iterator

from tallymark.evidence.planning.statements import Command, Runner
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.statements.prose import Sentence

_SHELLS = frozenset({"", "bash", "sh", "shell", "console", "zsh"})
_SEPARATOR = re.compile(r"&&|\|\|?|;|\s#|\s\d?>")
_PREFIX = re.compile(
    r"(?:\$ |\(|[A-Z_]+=\S* |(?:uv|poetry|pipenv) run |npx |bunx |time |sudo |timeout \d+ )*"
)
_TARGET = r"[a-z](?:[\w.:/-]*\w)?"
_SCRIPT = r"[\w./-]+\.(?:sh|bash|py|[cm]?[jt]s|rb|ps1)"
_WORDINGS: tuple[tuple[Runner, str], ...] = (
    ("make", rf"(make)(?: -[jks]\d*| -C \S+)*((?: {_TARGET})+)(?: \w+=.*)?$"),
    ("just", rf"(just)( {_TARGET})"),
    ("package", r"((?:npm|pnpm|yarn|bun) run)(?: -s| --silent)?( [a-z][\w:-]*)"),
    ("package", r"(pnpm|yarn)( [a-z][\w-]*:[\w:-]+)"),
    ("script", rf"(bash|sh|python3?|node|tsx|ruby|bun run|bun)( {_SCRIPT})"),
    ("script", r"()(\./[\w./-]+\.(?:sh|bash|py)|\.?/?scripts/[\w./-]+\.sh(?= ))"),
)
_FORMS = [(runner, re.compile(rf"{form}(?: |$)")) for runner, form in _WORDINGS]
_IS_ADDED = re.compile(
    r"\b(?:add|create|define|introduce|new|provide|expose|wire|implement)\w*\b(?!.*\brun\b)"
)
_NOT_RUN_HERE = re.compile(r"\b(?:if|e\.g|such as|not|no|never|or|instead of)\b")
_LEAVES = re.compile(r"(?:cd|pushd) (?:[/~$\"']|\.\.)|ssh |git clone |docker ")
_DESCRIPTION = re.compile(r"[*_]* [—\u2013] (?!.*\b(?:pass|green|clean|must|should|expect))")
_NAMED = {"make": (" make target", " makefile target"), "npm run": (" npm script",)}
_BARE = re.compile(r"\brun (make [a-z]+(?:-[a-z]+)*|npm run [a-z]+(?:[:-][a-z]+)*)(?=$|[ .,;])")
_ENGLISH = frozenset({"sure", "the", "a", "it", "this", "them"})


def commands_in(sentence: Sentence) -> Iterator[Command]:
    for span in sentence.spans:
        # "`make lint` — fails on a warning" describes what is to be built.
        is_described = not span.before.strip("*_ ") and _DESCRIPTION.match(span.after)
        is_added = bool(_IS_ADDED.search(span.before) or is_described or "(new" in span.after[:5])
        if is_added or not _NOT_RUN_HERE.search(span.clause):
            named = next((p for p, noun in _NAMED.items() if span.after.startswith(noun)), None)
            text = f"{named} {span.text}" if named and " " not in span.text else span.text
            yield from _commands(text, sentence.line, is_added=is_added)
    for found in _BARE.finditer(sentence.words):
        if not _NOT_RUN_HERE.search(sentence.words):
            yield from _commands(found[1], sentence.line, is_added=False)


def commands_of(block: Node) -> Iterator[Command]:
    for number, line in shell_lines(block):
        yield from _commands(line, number, is_added=False)


def shell_lines(block: Node) -> Iterator[tuple[int, str]]:
    """The numbered lines of a shell block, up to where it leaves the repository."""
    lines = block.text.split("\n") if block.lead in _SHELLS else []
    for number, line in enumerate(lines, block.line + 1):
        if _LEAVES.search(line) or "<<" in line:
            return
        yield number, line


def _commands(text: str, line: int, *, is_added: bool) -> Iterator[Command]:
    for part in () if _LEAVES.search(text) else _SEPARATOR.split(text[:500]):
        words = _PREFIX.sub("", " ".join(part.split()), count=1)
        for runner, program, subject in _subjects(words):
            yield Command(runner, subject, f"{program} {subject}".strip(), line, is_added)


def _subjects(command: str) -> Iterator[tuple[Runner, str, str]]:
    for runner, form in _FORMS:
        if (found := form.match(command)) and _ENGLISH.isdisjoint(found[2].split()):
            yield from ((runner, found[1], subject) for subject in found[2].split())
            return
