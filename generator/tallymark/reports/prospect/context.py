"""All that is known of one plan, as the rules are given it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from tallymark.core.tickets import TicketFinder
from tallymark.evidence.file_kinds import base_name, folder_of, is_source, is_test, stem
from tallymark.evidence.knowledge import KnowledgeFile
from tallymark.evidence.plan import FileUse, Plan, Step
from tallymark.evidence.planning.proposal import Proposal
from tallymark.evidence.planning.repository import Facts, Wanted
from tallymark.evidence.planning.statements import NameUse
from tallymark.reports.prospect.locate import FileIndex, Located, Made, locate, locate_plan, top_of

COMMIT_NAME = re.compile(r"\b(?=[a-f]*\d)[0-9a-f]{7,64}\b")
ISSUE_NUMBER = re.compile(r"(?<![\w&])#\d+\b")
_IDENTIFIER = re.compile(r"[A-Za-z_]\w{2,}", re.ASCII)
_DISTINCTIVE = re.compile(r"[a-z0-9][A-Z_]|[A-Z]_|^_|^[A-Z][a-z]{5}")
_MOST_NAMES = 40
_OTHER_FOLDER = re.compile(
    r"(?:\bcd |\b(?:in|from) `|\b[Rr]epo\w*\W{1,6})((?:/(?:Users|home)|~|\.\.)/[\w./-]+)"
)
_OTHER_REPOSITORY = re.compile(
    r"\b(?:two|both|separate|sibling|other) repo(?:s|sitory|sitories)?\b|\bsubmodule\b"
    r"|\b(?:cross|multi)-repo",
    re.IGNORECASE,
)
_BREAKING = ("removes", "renames", "re-signs")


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
    before: "PlanContext | None" = None
    """The same plan one commit earlier, where `--at` names a commit with the plan and its work."""

    @cached_property
    def _located(self) -> tuple[dict[int, list[Located]], Made]:
        return locate_plan(self.plan, self.path, self.index)

    @cached_property
    def files(self) -> dict[int, list[Located]]:
        """By the step's number."""
        return self._located[0]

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
    def touched_in(self) -> dict[str, list[Step]]:
        """By path: the judged steps that write to it."""
        found: dict[str, list[Step]] = {}
        for step in self.judged:
            for file in self.touched(step):
                found.setdefault(file.path, []).append(step)
        return found

    @cached_property
    def reaches_out(self) -> bool:
        """Whether the plan says that it also works in another checkout."""
        folders = (base_name(path.rstrip(".")) for path in _OTHER_FOLDER.findall(self.plan.text))
        known = self.modules | set(self.index.repository_names) | {"tmp", ".."}
        is_said = _OTHER_REPOSITORY.search(self.plan.text)
        return bool(is_said) or any(folder not in known for folder in folders)

    @cached_property
    def outside(self) -> tuple[str, ...]:
        """The paths that it names in other checkouts."""
        return tuple(f.path for fs in self.files.values() for f in fs if f.state == "outside")

    @cached_property
    def modules(self) -> frozenset[str]:
        """What an import could name in the repository, now or once the plan is done."""
        paths = (*self.index.files, *self.first_named_in)
        return frozenset(stem(part) for path in paths for part in path.split("/"))

    def touched(self, step: Step) -> list[Located]:
        return [file for file in self.files[step.number] if file.is_touched]

    def own_files(self, step: Step) -> list[Located]:
        """Those that it names itself, and does not take from a heading above it."""
        return [file for file in self.files[step.number] if file.use.line >= step.line]

    def locate(self, path: str, step: Step) -> Located:
        """A path in a step's sentence. It may be the short form of one of the step's files."""
        own = [f for f in self.files[step.number] if f"/{f.path}".endswith(f"/{path}")]
        use, home = FileUse(path, "mentions", step.line), folder_of(self.path or "")
        found = own[0] if len(own) == 1 else locate(use, home, self.index, self._located[1])
        # A later step is no help to this one.
        is_later = found.made_by and found.made_by > step.number
        return Located(use, "absent", found.path) if is_later else found

    def wanted(self) -> Wanted:
        said = [step.statements for step in self.judged]
        files = [file for step in self.judged for file in self._needed(step)]
        found = {file.path for file in files if file.is_file}
        uses = [use for one in said for use in one.names if use.is_presumed]
        packages = [package for one in said for package in one.packages if package.role != "adds"]
        names = [*(u.name for u in uses), *(p.name.lstrip("@") for p in packages)]
        text = "\n".join(step.text for step in self.judged)
        return Wanted(
            names=frozenset([*names, *chain(*map(identifiers, self.judged))]),
            presumed=frozenset(use.name for use in uses if not self.is_introduced(use.name)),
            followed=frozenset(use.name for use in uses if use.unused or use.role in _BREAKING),
            imports=frozenset(term for path in found for term in imports_of(path)),
            packages=frozenset(package.name for package in packages),
            runners=frozenset(command.runner for one in said for command in one.commands),
            files=frozenset(found),
            missing=frozenset(file.path for file in files if _is_missing(file)),
            references=frozenset(
                [*self.plan.tickets, *COMMIT_NAME.findall(text), *ISSUE_NUMBER.findall(text)]
            ),
        )

    def is_introduced(self, name: str) -> bool:
        """The first mention decides: a name that comes up with no sign of existing may be new."""
        return not self._presumed_at_first[name] or name in self.plan.designed

    @cached_property
    def _presumed_at_first(self) -> dict[str, bool]:
        first: dict[str, bool] = {}
        statements = [step.statements for step in self.plan.steps]
        ever = {use.name for said in statements for use in said.names if use.role == "creates"}
        ever |= {name for said in statements for name in _IDENTIFIER.findall(said.new_code)}
        for said in statements:
            written = set(_IDENTIFIER.findall(said.new_code))
            # A plan often names what it calls, or a test, before it shows the code that defines it.
            new = [
                u.name
                for u in said.names
                if u.role == "creates" or (_may_come_first(u) and u.name in ever)
            ]
            in_order = [(use.name, use.is_presumed and use.name not in new) for use in said.names]
            for name, is_presumed in (*in_order, *((name, False) for name in written)):
                first.setdefault(name, is_presumed)
        return first

    def _needed(self, step: Step) -> list[Located]:
        said = step.statements
        paths = [
            *(needed.path for needed in said.files),
            *(command.subject for command in said.commands if command.runner == "script"),
            *(use.file for use in said.names if use.file),
            *(given.file for given in said.ranges if given.file),
            *(quote.file for quote in said.quotes if quote.file),
        ]
        return [*self.files[step.number], *(self.locate(path, step) for path in paths)]


def _may_come_first(use: NameUse) -> bool:
    return use.role in ("implies", "uses") or use.name.lower().startswith("test")


def _is_missing(file: Located) -> bool:
    is_new = file.use.intent == "creates" and not file.is_taken_as_new
    is_plain = file.path.isprintable() and ".." not in file.path.split("/")
    return file.state == "absent" and is_plain and not is_new


def identifiers(step: Step) -> list[str]:
    """The words of a step's names that code could define: `Cache` and `get` of `Cache.get()`."""
    heads = (name.partition("(")[0] for name in step.names if not name.startswith("-"))
    words = (word for head in heads if "-" not in head for word in _IDENTIFIER.findall(head))
    return list(dict.fromkeys(words))[:_MOST_NAMES]


def is_distinctive(name: str) -> bool:
    """`run` is defined somewhere in every repository, and `run_retention` is not."""
    return _DISTINCTIVE.search(name) is not None


def imports_of(path: str) -> list[str]:
    """How a test would refer to a file: by its folder and its name."""
    folder = base_name(folder_of(path))
    if is_test(path) or not folder or path.endswith(".md"):
        return []
    if path.endswith(".py"):
        parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
        return [".".join(parts[-2:])] if parts[1:] else []
    return [f"{folder}/{stem(path) if is_source(path) else base_name(path)}"]
