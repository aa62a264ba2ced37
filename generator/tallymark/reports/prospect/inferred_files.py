"""Where a step works when it names no file, and its proposal or its phase does."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from tallymark.evidence.file_kinds import base_name, folder_of, is_test, stem
from tallymark.evidence.plan import Plan, Step
from tallymark.evidence.proposal import ProposedFile
from tallymark.evidence.repository import Place
from tallymark.reports.prospect.locate import FileIndex, Located
from tallymark.reports.prospect.phrases import code, quoted, roots

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WRITES_PROSE = re.compile(r"^document\b|\b(?:docs|documentation|readme|changelog)\b", re.I)
_ENTRY_POINTS = ("index", "main", "mod", "__init__")
_FEWEST_SHARED = 2


@dataclass(frozen=True)
class InferredFile:
    text: str
    place: Place
    by_its_words: bool = False
    """The step's own words pick the file out, so it is as good as named."""


@dataclass(frozen=True)
class _Candidate:
    file: ProposedFile
    name: set[str]
    purpose: set[str]

    def fit(self, words: set[str]) -> int:
        """One word of the file's name weighs as two of what is said about it."""
        return _FEWEST_SHARED * len(self.name & words) + len((self.purpose - self.name) & words)

    def home(self, *, by_its_words: bool) -> InferredFile:
        document = code(base_name(self.file.place.path))
        text = f"It names no file. The closest of those in {document} is {code(self.file.path)}."
        return InferredFile(text, self.file.place, by_its_words)


def infer_files(
    plan: Plan,
    files: Mapping[int, Sequence[Located]],
    index: FileIndex,
    proposed: Sequence[ProposedFile],
) -> dict[int, InferredFile]:
    """By the step's number."""
    candidates = [_candidate(file) for file in proposed if _has_a_place(file.path, index)]
    inferred_files = dict(_by_phase(plan, files, index))
    for step in plan.steps if candidates else ():
        if not step.files and (home := _by_proposal(step, candidates)):
            inferred_files[step.number] = home
    return inferred_files


def _by_proposal(step: Step, candidates: Sequence[_Candidate]) -> InferredFile | None:
    if _WRITES_PROSE.search(step.title):
        return None
    own = roots(step.title)
    for words in (own, own | roots(step.group)):
        fits = [candidate.fit(words) for candidate in candidates]
        if max(fits) >= _FEWEST_SHARED:
            return candidates[fits.index(max(fits))].home(by_its_words=words is own)
    sources = [candidate for candidate in candidates if not is_test(candidate.file.path)]
    return sources[0].home(by_its_words=False) if len(sources) == 1 else None


def _by_phase(
    plan: Plan, files: Mapping[int, Sequence[Located]], index: FileIndex
) -> Iterator[tuple[int, InferredFile]]:
    """A phase names a file once, and goes on to say what else goes in it."""
    # One heading over every step, such as "Steps", is no phase.
    if len({step.group for step in plan.steps}) == 1:
        return
    latest: dict[str, Located] = {}
    for step in plan.steps:
        if not step.files and (file := latest.get(step.group)):
            text = f"It names no file, but stands in {quoted(step.group, 60)}, which works on"
            place = file.path if file.is_file else index.nearest_folder(file.path) or "."
            yield step.number, InferredFile(f"{text} {code(file.path)}.", Place(place, 0))
        for file in reversed(files[step.number]) if step.group else ():
            is_new = file.state == "absent" and file.use.intent == "creates"
            if file.is_touched and (file.is_file or (is_new and index.nearest_folder(file.path))):
                latest[step.group] = file


def _has_a_place(path: str, index: FileIndex) -> bool:
    return bool(index.exact(path) or index.ending_with(folder_of(path)))


def _candidate(file: ProposedFile) -> _Candidate:
    name = stem(file.path)
    name = base_name(folder_of(file.path)) if name in _ENTRY_POINTS else name
    return _Candidate(file, roots(_HUMP.sub(" ", name)), roots(file.purpose))
