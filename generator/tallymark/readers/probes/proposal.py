"""Reads the proposal and the design that stand beside a `tasks.md`."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

from tallymark.core.errors import InputError
from tallymark.evidence.file_kinds import base_name, folder_of
from tallymark.evidence.plan import Plan
from tallymark.evidence.planning.proposal import OwnRequirement, Proposal, ProposedGoal
from tallymark.evidence.planning.repository import Place
from tallymark.git.tree import Tree
from tallymark.project.settings import Settings
from tallymark.readers.plans.fields.purpose import goal_of
from tallymark.readers.plans.markup.markdown import markdown_outline
from tallymark.readers.plans.read import cleaned
from tallymark.readers.plans.words.labels import label_of

# From the likeliest to state the goal.
_DOCUMENTS = ("proposal.md", "plan.md", "requirements.md", "design.md", "spec.md")
_SPECS = ("spec.md", "requirements.md")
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
        requirements=tuple(_requirements(beside(_SPECS), settings)),
    )


def _goals(documents: Iterable[_Document], depth: int) -> Iterator[ProposedGoal]:
    for document, text in documents:
        with suppress(InputError):
            root, meta = markdown_outline(text, document, depth)
            if goal := goal_of(root, list(root.walk()), meta):
                yield ProposedGoal(goal, document)


def _requirements(documents: Iterable[_Document], settings: Settings) -> Iterator[OwnRequirement]:
    if texts := dict(documents):
        from tallymark.readers.specs.read import parse_specs

        with suppress(InputError):
            parsed = parse_specs(texts, settings.requirement_prefixes, settings.limits.depth)
            for each in (each for spec in parsed.specs for each in spec.requirements):
                yield OwnRequirement(each.name, each.title, Place(each.path, each.line))
