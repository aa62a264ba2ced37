"""Plants faults in a real plan and its repository, and says which of them a prospect catches.

Each goes into a step that could proceed, by a commit on top of the plan's own in a scratch clone.
"""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from benchmarks.backtest.plans import PastPlan
from tallymark.evidence.file_kinds import folder_of
from tallymark.git.run import Git
from tallymark.git.tree import Tree
from tallymark.reports.prospect.model.record import Prospect
from tallymark.reports.prospect.model.steps import JudgedStep, StepFile

_AUTHOR = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "Backtest"), ("EMAIL", "backtest@example.org"))
}
_WISHES = (
    "Make the whole thing more robust",
    "Improve the overall developer experience",
    "Clean things up where needed",
    "Ensure good performance",
    "Handle edge cases better",
)

T = TypeVar("T")
Catch = tuple[str, bool, JudgedStep]
"""The fault, whether it was caught, and the step that it was planted in."""


@dataclass(frozen=True)
class _Scratch:
    """A clone that shares the repository's objects, and has nothing checked out."""

    plan: PastPlan
    git: Git
    lines: list[str]

    def prospect(self, files: dict[str, str | None], lines: list[str] | None = None) -> Prospect:
        """`files` gives each path the blob that it is to hold, or None to delete it."""
        text = "\n".join(lines or self.lines).encode()
        blobs = files | {self.plan.path: self.store(text)}
        gone = f"0 {'0' * len(self.plan.commit)}"
        entries = (
            f"{f'100644 {blob}' if blob else gone}\t{path}\0" for path, blob in blobs.items()
        )
        self.git.run("read-tree", self.plan.commit)
        self.git.run("update-index", "-z", "--index-info", stdin="".join(entries).encode())
        tree = self.git.text("write-tree", "--missing-ok")
        commit = self.git.text("commit-tree", tree, "-p", self.plan.commit, "-m", "Plant a fault")
        return replace(self.plan, repository=self.git.folder, commit=commit).prospect()

    def store(self, data: bytes) -> str:
        return self.git.run("hash-object", "-w", "--stdin", stdin=data).decode().strip()

    def renaming(self, path: str) -> tuple[str, dict[str, str | None]]:
        """To a name that is nothing like the old one, so that only history can offer it."""
        new = f"{folder_of(path)}/zq_planted{Path(path).suffix}"
        return new, {path: None, new: self.git.text("rev-parse", f"{self.plan.commit}:{path}")}


def plant_faults(plan: PastPlan, record: Prospect) -> Iterator[Catch]:
    sound = [step for step in record.steps if step.action == "PROCEED" and not step.mechanical]
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder) / plan.repository.name
        command = ("clone", "-q", "--shared", "--no-checkout", str(plan.repository), str(clone))
        Git(Path(folder), online=True).run(*command)
        git = Git(clone, env=_AUTHOR)
        text = Tree(git, plan.commit).read(plan.path, 5_000_000)
        scratch = _Scratch(plan, git, text.split("\n"))
        for plant in _PLANTS if sound else ():
            yield from plant(scratch, record, sound)


def _to_change(
    scratch: _Scratch, record: Prospect, sound: list[JudgedStep]
) -> list[tuple[JudgedStep, str]]:
    """Files that the plan names by their whole paths, each with the first step to write to it."""
    text = "\n".join(scratch.lines)
    first: dict[str, tuple[JudgedStep, StepFile]] = {}
    for step in record.steps:
        for file in step.files:
            if file.role != "mentions" and "/" in file.path and file.path in text:
                first.setdefault(file.path, (step, file))
    return [
        (step, path)
        for path, (step, file) in first.items()
        if step in sound and file.role == "changes" and file.exists
        if not path.endswith("/") and path != scratch.plan.path
    ]


def _renamed_away(scratch: _Scratch, record: Prospect, sound: list[JudgedStep]) -> Iterator[Catch]:
    for step, path in _middle(_to_change(scratch, record, sound)):
        new, files = scratch.renaming(path)
        after = scratch.prospect(files).steps[step.number - 1]
        yield "renamed away: step killed", after.action == "KILL", step
        yield "renamed away: right file offered", any(f.probably == new for f in after.files), step


def _exists_already(scratch: _Scratch, _: Prospect, sound: list[JudgedStep]) -> Iterator[Catch]:
    new = [
        (step, file.path)
        for step in sound
        for file in step.files
        if file.role == "creates" and file.stated and file.exists is False
        if not file.path.endswith("/")
    ]
    for step, path in _middle(
        [(step, path) for step, path in new if not path.startswith((".", "/"))]
    ):
        after = scratch.prospect({path: scratch.store(b"planted\n")}).steps[step.number - 1]
        yield "file to create exists", after.concreteness == "duplicates-existing", step


def _only_a_wish(scratch: _Scratch, record: Prospect, sound: list[JudgedStep]) -> Iterator[Catch]:
    """The step keeps its marker and its label, and loses all else up to the next step."""
    inner = [step for step in sound if step.number < len(record.steps)]
    for step in _middle(inner):
        first, following = scratch.lines[step.line - 1], record.steps[step.number].line
        start = first.find(step.title.strip("`").split()[0].strip("`:,"))
        if start < 0 or following <= step.line:
            continue
        marker = first[:start].rstrip("`")
        wish = marker + _WISHES[step.number % len(_WISHES)] + "**" * (marker.count("**") % 2)
        body = scratch.lines[step.line : following - 1]
        kept = [] if first.startswith("#") else [line for line in body if line.startswith("#")]
        lines = [
            *scratch.lines[: step.line - 1],
            wish,
            "",
            *kept,
            "",
            *scratch.lines[following - 1 :],
        ]
        after = scratch.prospect({}, lines)
        wishes = (s for s in after.steps if s.line == step.line)
        yield "only a wish", any(s.action == "DEFER-PENDING-DESIGN" for s in wishes), step


def _needs_a_killed_step(
    scratch: _Scratch, record: Prospect, sound: list[JudgedStep]
) -> Iterator[Catch]:
    """A later step is made to say that it depends on one whose file is then renamed away."""
    earlier = [
        (step, path) for step, path in _to_change(scratch, record, sound) if step is not sound[-1]
    ]
    for step, path in _middle(earlier):
        last, lines = sound[-1], list(scratch.lines)
        first = lines[last.line - 1]
        name = step.label if step.label[:1].isalpha() else f"step {step.label or step.number}"
        gap = "\n\n" if first.startswith("#") else " " if first.endswith(".") else ". "
        lines[last.line - 1] = f"{first}{gap}Depends on {name}.\n"
        after = scratch.prospect(scratch.renaming(path)[1], lines)
        if len(after.steps) == len(record.steps) and after.steps[step.number - 1].action == "KILL":
            blocks = last.number in after.steps[step.number - 1].blocks
            yield "depends on a killed step", blocks and after.verdict in ("HOLD", "KILL"), last


def _middle(choices: list[T]) -> list[T]:
    return choices[len(choices) // 2 :][:1]


_PLANTS: tuple[Callable[[_Scratch, Prospect, list[JudgedStep]], Iterator[Catch]], ...] = (
    _renamed_away,
    _exists_already,
    _only_a_wish,
    _needs_a_killed_step,
)
