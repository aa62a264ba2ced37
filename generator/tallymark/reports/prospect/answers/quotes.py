"""Checks that quoted words really stand where an answer says they do."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tallymark.core.errors import InputError
from tallymark.core.redaction.scrubber import scrub
from tallymark.evidence.file_kinds import base_name, is_credential
from tallymark.evidence.plan import Step
from tallymark.git.tree import Tree
from tallymark.project.settings import Settings
from tallymark.readers.knowledge.folder import read_note
from tallymark.readers.plans.markup.pasted import with_markdown_markers
from tallymark.reports.prospect.context import PlanContext, identifiers
from tallymark.reports.prospect.model.steps import Citation
from tallymark.reports.prospect.phrases import code

_CITE = re.compile(r"(?:\./)?(.+?)(?:(?::|#L)(\d{1,9})(?:-L?\d+)?)?", re.S)
_SHORTEST_QUOTE = 8


class Citable:
    """The files that may be cited: the repository's, less credentials and links, and the notes."""

    def __init__(
        self, context: PlanContext, tree: Tree, knowledge: Path | None, settings: Settings
    ) -> None:
        self.context = context
        self.tree = tree
        self.knowledge = knowledge
        self.settings = settings
        self._read: dict[str, tuple[Citation, list[str]] | None] = {}

    def verified(self, cite: str, quote: str | None) -> Citation:
        """Raises `InputError` where the file, the line or the words are not there."""
        parts = _CITE.fullmatch(cite.replace("\\", "/"))
        if not (parts and (opened := self._open(parts[1]))):
            raise InputError(f"{code(cite)} is no file that may be read")
        file, lines = opened
        line = int(parts[2]) if parts[2] else None
        if line is not None and not 0 < line <= len(lines):
            raise InputError(f"{code(file.ref)} has no line {line}")
        if quote is not None and not (line and _stands_at(quote, lines, line)):
            raise InputError(f"the words that it quotes are not at {code(cite)}")
        return file.model_copy(update={"line": line})

    def check_bearing(self, citation: Citation, step: Step) -> None:
        """Raises `InputError` unless the citation is in a file of the step's, or has its names."""
        if citation.ref == self.context.plan.source:
            raise InputError("it cites the plan itself")
        files = {file.path for file in self.context.own_files(step)}
        facts = self.context.facts
        runs = (facts.targets.get(c.runner) if facts else None for c in step.statements.commands)
        files |= {place.path for run in runs if run for place in run.places.values()}
        names = {*identifiers(step), *(base_name(file.path) for file in step.files)}
        names |= {package.name for package in step.statements.packages}
        passage = " ".join(line.partition(": ")[2] for line in self.excerpt(citation, 1))
        has_name = any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", passage) for name in names)
        if not (citation.ref in files or has_name):
            raise InputError(f"{code(citation)} touches none of the step's files or names")

    def excerpt(self, citation: Citation, around: int) -> list[str]:
        """The lines about a citation, each after its own `path:line`."""
        opened = self._open(citation.ref) if citation.line else None
        if not (opened and citation.line):
            return []
        numbered = list(enumerate(opened[1], 1))[max(0, citation.line - 2) : citation.line + around]
        return [f"{citation.ref}:{n}: {text[:200]}" for n, text in numbered if text.strip()]

    def _open(self, path: str) -> tuple[Citation, list[str]] | None:
        if path not in self._read:
            self._read[path] = None
            with suppress(InputError):
                self._read[path] = self._load(path)
        return self._read[path]

    def _load(self, path: str) -> tuple[Citation, list[str]] | None:
        if path == self.context.plan.source:
            return Citation(kind="file", ref=path), self.context.plan.text.split("\n")
        if is_credential(path):
            return None
        # A link inside the repository could still lead to a credential.
        if path in self.context.index.files and not (self.tree.root / path).is_symlink():
            text = scrub(self.tree.read(path, self.settings.limits.document_bytes))
            return Citation(kind="file", ref=path), text.split("\n")
        if self.knowledge:
            text = read_note(self.knowledge, path, self.settings)
            return Citation(kind="knowledge", ref=path), text.split("\n")
        return None


def _stands_at(quote: str, lines: Sequence[str], line: int) -> bool:
    """It must begin on that line, and may run on over the next. `- ` may stand for a `•`."""
    passage = "\n".join(lines[line - 1 : line + quote.count("\n") + 3])
    return any(_begins(quote, text) for text in (passage, with_markdown_markers(passage)))


def _begins(quote: str, passage: str) -> bool:
    words = " ".join(quote.split())
    first = " ".join(passage.partition("\n")[0].split())
    return len(words) >= _SHORTEST_QUOTE and 0 <= " ".join(passage.split()).find(words) < len(first)
