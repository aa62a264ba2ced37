"""All that is known of one plan, as the rules are given it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tallymark.core.tickets import TicketFinder
from tallymark.evidence.file_kinds import base_name, folder_of, is_source, is_test, stem
from tallymark.evidence.knowledge import KnowledgeFile
from tallymark.evidence.plan import Plan, Step
from tallymark.evidence.proposal import Proposal
from tallymark.evidence.repository import Facts, Wanted
from tallymark.reports.prospect.inferred_files import InferredFile, infer_files
from tallymark.reports.prospect.locate import FileIndex, Located, locate_plan, top_of

COMMIT_NAME = re.compile(r"\b(?=[a-f]*\d)[0-9a-f]{7,64}\b")
ISSUE_NUMBER = re.compile(r"(?<![\w&])#\d+\b")
_IDENTIFIER = re.compile(r"[A-Za-z_]\w{2,}", re.ASCII)
_DISTINCTIVE = re.compile(r"[a-z0-9][A-Z_]|[A-Z]_|^_|^[A-Z][a-z]{5}")
_MOST_NAMES = 40
_PLAIN_NAME = re.compile(r"`([A-Za-z][a-z]{3,})(?:\(\))?`")
_EVERYWHERE = frozenset(
    """
    args build close config context data default error false file format index init list load main
    model name none null open options path read result save setup start state status stop string
    test true type update value version write
    """.split()  # noqa: SIM905
)


@dataclass(frozen=True)
class PlanContext:
    plan: Plan
    path: str | None
    """The plan's own file."""
    index: FileIndex
    tickets: TicketFinder
    judges_ticked: bool = False
    facts: Facts | None = None
    """None where the sourcing pass is skipped."""
    proposal: Proposal = field(default_factory=Proposal)
    notes: Sequence[KnowledgeFile] = ()
    unsound_tests: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """By test file: the class and the id of its row in the last reckoning."""
    other_plans: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By path: the open plans that change it."""

    @cached_property
    def files(self) -> dict[int, list[Located]]:
        """By the step's number."""
        return locate_plan(self.plan, self.path, self.index)

    @cached_property
    def judged(self) -> list[Step]:
        return [step for step in self.plan.steps if self.judges_ticked or not step.done]

    @cached_property
    def first_named_in(self) -> dict[str, int]:
        """By path: the first step that names it in any way."""
        return {f.path: n for n, files in reversed(self.files.items()) for f in files}

    @cached_property
    def created_in(self) -> dict[str, int]:
        pairs = ((n, f) for n, files in reversed(self.files.items()) for f in files)
        return {f.path: n for n, f in pairs if f.use.intent == "creates"}

    @cached_property
    def removed(self) -> frozenset[str]:
        """The paths that some step deletes or moves."""
        return frozenset(f.path for files in self.files.values() for f in files if f.use.removes)

    @cached_property
    def founded(self) -> frozenset[str]:
        """New top folders that the plan plainly means. A single path in one may be a slip."""
        tops = Counter(top_of(path) for path in self.created_in)
        return frozenset(top for top, count in tops.items() if count > 1 or top in self.created_in)

    @cached_property
    def inferred_files(self) -> dict[int, InferredFile]:
        """For the steps that name no file."""
        return infer_files(self.plan, self.files, self.index, self.proposal.files)

    def touched(self, step: Step) -> list[Located]:
        return [file for file in self.files[step.number] if file.is_touched]

    def wanted(self) -> Wanted:
        files = [file for step in self.judged for file in self.files[step.number]]
        found = {file.path for file in files if file.is_file}
        return Wanted(
            names=frozenset(name for step in self.judged for name in identifiers(step)),
            imports=frozenset(term for path in found for term in imports_of(path)),
            files=frozenset(found),
            missing=frozenset(filter(None, map(missing_path, files))),
            cites_history=bool(self.plan.tickets)
            or any(COMMIT_NAME.search(s.text) or ISSUE_NUMBER.search(s.text) for s in self.judged),
        )


def missing_path(file: Located) -> str | None:
    """The path of a file to change, where nothing stands at it or ends with it."""
    surely_new = file.use.intent == "creates" and file.use.plainly
    if not file.is_touched or surely_new or not (file.state == "absent" or file.by_base_name):
        return None
    path = file.use.path if file.state == "found" else file.path
    return path if path.isprintable() and ".." not in path.split("/") else None


def identifiers(step: Step) -> list[str]:
    """The words of a step's names that code could define: `Cache` and `get` of `Cache.get()`."""
    heads = (name.partition("(")[0] for name in step.names if not name.startswith("-"))
    words = (word for head in heads if "-" not in head for word in _IDENTIFIER.findall(head))
    return list(dict.fromkeys([*words, *plain_names(step)]))[:_MOST_NAMES]


def plain_names(step: Step) -> list[str]:
    """Words in backticks, such as `slugify`, that may be all there is to tell where a step goes."""
    words = () if step.files else _PLAIN_NAME.findall(step.text)
    return [word for word in words if word.lower() not in _EVERYWHERE]


def is_distinctive(name: str) -> bool:
    """`run` is defined somewhere in every repository, and `run_retention` is not."""
    return _DISTINCTIVE.search(name) is not None


def imports_of(path: str) -> list[str]:
    """How a test would refer to a file: by its folder and its name."""
    folder = base_name(folder_of(path))
    if is_test(path) or not folder:
        return []
    if path.endswith(".py"):
        parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
        return [".".join(parts[-2:])] if parts[1:] else []
    return [f"{folder}/{stem(path) if is_source(path) else base_name(path)}"]
