"""From documents to specs. A document's place names its spec, and its structure its dialect."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from tallymark.core.redaction.scrubber import Scrubber
from tallymark.core.wording import listed
from tallymark.evidence.file_kinds import base_name
from tallymark.evidence.inputs import Unreadable
from tallymark.evidence.specs import Layout, Requirement, Spec
from tallymark.git.tree import Tree
from tallymark.project.settings import Settings
from tallymark.readers.markdown import parse_markdown
from tallymark.readers.prose import blocks_of
from tallymark.readers.source.blobs import Blobs
from tallymark.readers.specs import kiro, openspec, prefixed
from tallymark.readers.specs.layouts import TASK_LIST, Place, discover, place_of
from tallymark.readers.specs.page import Page
from tallymark.readers.specs.tasks import read_tasks

Dialect = Callable[[Page], list[Requirement]]

# Teams mix the tools' habits, so the first dialect that finds anything reads the document.
DIALECTS: dict[Layout, tuple[Dialect, ...]] = {
    "openspec": (openspec.read, prefixed.read),
    "kiro": (kiro.read, openspec.read),
    "spec-kit": (prefixed.read, openspec.read, kiro.read_named),
    "markdown": (prefixed.read, openspec.read, kiro.read_named),
}

# Markdown takes none of these for the space after `##` or `-`, though a reader does.
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_PROMISING = re.compile(
    r"\b(?:MUST|(?i:shall))\b|^[#*_\d. ]{0,12}(?i:acceptance criteria|user stor(?:y|ies))\b", re.M
)


@dataclass(frozen=True)
class ParsedSpecs:
    specs: tuple[Spec, ...]
    unread: tuple[Unreadable, ...]
    """Documents and lines that seem to hold promises, and gave none."""


def read_specs(tree: Tree, settings: Settings) -> ParsedSpecs:
    """The specs in the usual places of a commit or of the working tree."""
    scrub, blobs = Scrubber(), Blobs(tree)
    texts = {scrub(path): scrub(text) for path, text in blobs.texts(discover(tree.files))}
    faults = (Unreadable(scrub(path), None, why) for path, why in blobs.unread.items())
    parsed = parse_specs(texts, settings.requirement_prefixes, settings.limits.depth)
    return ParsedSpecs(parsed.specs, (*faults, *parsed.unread))


def parse_specs(texts: Mapping[str, str], prefixes: Sequence[str], depth: int) -> ParsedSpecs:
    """`texts` are the documents by path. A plain document that gives nothing is no spec."""
    by_place: defaultdict[Place, list[str]] = defaultdict(list)
    for path in sorted(texts):
        by_place[place_of(path)].append(path)
    parsed = [
        _parse(place, {path: _ODD_SPACE.sub(" ", texts[path]) for path in paths}, prefixes, depth)
        for place, paths in by_place.items()
    ]
    specs = [spec for spec, _ in parsed if spec.requirements or spec.layout != "markdown"]
    return ParsedSpecs(_kept_apart(specs), tuple(each for _, unread in parsed for each in unread))


def seems_to_promise(text: str) -> bool:
    """Most files named `requirements.md` are about what to install."""
    return _PROMISING.search(text) is not None


def nothing_found(prefixes: Iterable[str]) -> str:
    return (
        "no requirement was found: no scenario, no numbered criterion, and no item that begins "
        f"with an id ({', '.join(prefixes)})"
    )


def _parse(
    place: Place, texts: Mapping[str, str], prefixes: Sequence[str], depth: int
) -> tuple[Spec, list[Unreadable]]:
    task_list = f"{place.spec}/{TASK_LIST}"
    requirements: list[Requirement] = []
    non_promises, unread = [], []
    for path in () if place.is_history else sorted(texts.keys() - {task_list}):
        document = parse_markdown(texts[path], path, depth)
        page = Page(path, place.spec, list(blocks_of(document.tokens)), document.lines, prefixes)
        found = next(filter(None, (read(page) for read in DIALECTS[place.layout])), [])
        requirements += found
        non_promises += kiro.defect_numbers(page)
        unread += _unread(page, found, place, texts[path])
    if place.state == "proposed":
        requirements = [replace(each, status="proposed") for each in requirements]
    spec = Spec(
        id=place.spec,
        name=place.spec if place.layout == "markdown" else base_name(place.spec),
        layout=place.layout,
        state=place.state,
        documents=tuple(texts),
        requirements=tuple(requirements),
        tasks=tuple(read_tasks(texts.get(task_list, "").split("\n"), task_list, place.spec)),
        non_promises=frozenset(non_promises),
    )
    return spec, unread


def _unread(page: Page, found: list[Requirement], place: Place, text: str) -> list[Unreadable]:
    if missed := list(prefixed.passed_over(page, found)):
        names = listed([name for name, _ in missed], 3)
        cause = f"{names} must begin a heading, list item or table row to be read as a requirement"
        return [Unreadable(page.path, missed[0][1], cause)]
    is_spec = (place.layout != "markdown" and text.strip()) or seems_to_promise(text)
    if is_spec and not found and not openspec.withdraws(page):
        return [Unreadable(page.path, None, nothing_found(page.prefixes))]
    return []


def _kept_apart(specs: Sequence[Spec]) -> tuple[Spec, ...]:
    """Where files reuse a prefixed id, each one's id begins with its file."""
    uses = Counter(each.id for spec in specs for each in spec.requirements)

    def unique(each: Requirement) -> Requirement:
        return replace(each, id=f"{each.path}#{each.name}") if uses[each.id] > 1 else each

    return tuple(replace(s, requirements=tuple(map(unique, s.requirements))) for s in specs)
