"""Reads the proposal and the design that stand beside a `tasks.md`, for the files they name."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress

from tallymark.errors import InputError
from tallymark.evidence.file_kinds import base_name, folder_of, is_source
from tallymark.evidence.proposal import ProposedFile
from tallymark.evidence.repository import Place
from tallymark.privacy import scrub
from tallymark.sources.plans.paths import paths_in
from tallymark.sources.tree import Tree

_DOCUMENTS = ("proposal.md", "plan.md", "design.md")
_MOST_FILES = 100


def proposed_files(tree: Tree, plan_path: str | None, limit: int) -> list[ProposedFile]:
    """Each source file once, where it is first named."""
    if plan_path is None or base_name(plan_path) != "tasks.md":
        return []
    found: dict[str, ProposedFile] = {}
    for name in _DOCUMENTS:
        document = posixpath.join(folder_of(plan_path), name)
        if document in tree.files:
            with suppress(InputError):  # The checklist is judged without it.
                for file in _named_in(scrub(tree.read(document, limit)), document):
                    found.setdefault(file.path, file)
    return list(found.values())[:_MOST_FILES]


def _named_in(text: str, document: str) -> Iterator[ProposedFile]:
    for number, line in enumerate(text.split("\n"), 1):
        paths = list(paths_in(line))
        for path, start, end in paths:
            if "/" in path and is_source(path):
                purpose = "" if paths[1:] else line[:start] + line[end:]
                yield ProposedFile(path, Place(document, number), purpose)
