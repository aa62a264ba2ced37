"""Reads the proposal and the design that stand beside a `tasks.md`."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

from tallymark.core.errors import InputError
from tallymark.evidence.file_kinds import base_name, folder_of, is_source
from tallymark.evidence.plan import Plan
from tallymark.evidence.proposal import Proposal, ProposedFile, ProposedGoal
from tallymark.evidence.repository import Place
from tallymark.git.tree import Tree
from tallymark.project.settings import Settings
from tallymark.readers.plans.fields.purpose import goal_of
from tallymark.readers.plans.markup.markdown import markdown_outline
from tallymark.readers.plans.read import cleaned
from tallymark.readers.plans.words.labels import label_of
from tallymark.readers.plans.words.paths import paths_in

# From the likeliest to state the goal. Requirements name no files to work on.
_DOCUMENTS = ("proposal.md", "plan.md", "requirements.md", "design.md", "spec.md")
_OF_FILES = ("proposal.md", "plan.md", "design.md")
_MOST_FILES = 100
_ANY_TITLE = re.compile(
    r"\W*(?:implementation )?(?:plan|tasks?(?: list)?|checklist"
    r"|実装計画|实[现施]计划|任务(?:清单|列表)?)?\W*",
    re.IGNORECASE,
)

_Document = tuple[str, str]
"""Its path and its text."""


def proposal_of(plan: Plan, path: str | None, tree: Tree, settings: Settings) -> Proposal:
    """Empty unless the plan is a `tasks.md` with such documents beside it."""
    if path is None or base_name(path) != "tasks.md":
        return Proposal()
    folder = folder_of(path)

    @cache
    def text_of(document: str) -> str:
        if document in tree.files:
            with suppress(InputError):  # The checklist is judged without it.
                text = tree.read(document, settings.limits.document_bytes)
                return cleaned(text, document, settings)
        return ""

    def beside(names: Iterable[str]) -> Iterator[_Document]:
        """Each is read only when it is come to."""
        documents = (posixpath.join(folder, name) for name in names)
        return ((document, text) for document in documents if (text := text_of(document)))

    is_untitled = label_of(plan.title).count or _ANY_TITLE.fullmatch(plan.title)
    return Proposal(
        title=base_name(folder) if is_untitled and any(beside(_DOCUMENTS)) else "",
        goal=None if plan.goal else next(_goals(beside(_DOCUMENTS), settings.limits.depth), None),
        files=_files(beside(_OF_FILES)),
    )


def _goals(documents: Iterable[_Document], depth: int) -> Iterator[ProposedGoal]:
    for document, text in documents:
        with suppress(InputError):
            root, meta = markdown_outline(text, document, depth)
            if goal := goal_of(root, list(root.walk()), meta):
                yield ProposedGoal(goal, document)


def _files(documents: Iterable[_Document]) -> tuple[ProposedFile, ...]:
    """Each source file once, where it is first named."""
    found: dict[str, ProposedFile] = {}
    for document, text in documents:
        for file in _named_in(text, document):
            found.setdefault(file.path, file)
    return tuple(found.values())[:_MOST_FILES]


def _named_in(text: str, document: str) -> Iterator[ProposedFile]:
    for number, line in enumerate(text.split("\n"), 1):
        paths = list(paths_in(line))
        for path, start, end in paths:
            if "/" in path and is_source(path):
                purpose = "" if paths[1:] else line[:start] + line[end:]
                yield ProposedFile(path, Place(document, number), purpose)
