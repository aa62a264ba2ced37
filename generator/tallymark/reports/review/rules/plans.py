"""`plan-strayed`: the change and its plan name different files."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from tallymark.evidence.file_kinds import base_name, is_source, is_test, stem, tested_stem
from tallymark.evidence.plan import FileUse, Plan
from tallymark.reports.review.model import Finding

# These follow from other work, and no plan is expected to name them.
_INCIDENTAL = re.compile(
    r"(?i)[.-]lock(?:\.\w+)?$|(?:^|/)(?:go\.sum|change(?:log|s)\b[^/]*|__init__\.py|ties\.yml"
    r"|waivers\.ya?ml|\.changeset/.*)$|\.snap$"
)


@dataclass(frozen=True)
class OwnPlan:
    """A plan that the change carries out."""

    plan: Plan
    due: tuple[FileUse, ...]
    """The files that its steps for this change were to write."""
    documents: Collection[str]
    """Itself, and what lies with it in a folder of its own."""
    design: str
    """The text of the proposal and the design beside a task list, which name files for it."""


def due_files(plan: Plan, earlier: Plan | None) -> tuple[FileUse, ...]:
    """Those of the steps that the change ticked, or where it ticked none, of all open steps."""
    done = {step.title for step in earlier.steps if step.done} if earlier else set()
    steps = [step for step in plan.steps if step.title not in done]
    steps = [step for step in steps if step.done] or steps
    files = (file for step in steps for file in step.files if file.intent != "mentions")
    return tuple({file.path: file for file in files}.values())


def left_out(due: Sequence[FileUse], changed: Collection[str]) -> list[FileUse]:
    """Work often lands beside the planned path, so a file is known by its name."""
    names = set(map(base_name, changed))
    folders = {f"/{path}" for path in changed}
    return [
        file
        for file in due
        if base_name(file.path) not in names
        and not (file.path.endswith("/") and any(f"/{file.path}" in path for path in folders))
    ]


def strayed(plans: Sequence[OwnPlan], changed: Collection[str]) -> Iterator[Finding]:
    sources = " or ".join(f"`{it.plan.source}`" for it in plans[:3])
    work = [path for path in changed if not any(path in it.documents for it in plans)]
    if not work:
        return
    text = "\n".join(f"{it.plan.text}\n{it.design}" for it in plans)
    named = [file.path for it in plans for step in it.plan.steps for file in step.files]
    named += (path for path in work if _spells(text, path))
    stems, sorts = {stem(path).lower() for path in named}, set(map(_sort_of, named))
    folders = [f"/{path}" for path in named if path.endswith("/")]
    # A plan that names no file of tests, or no document, has left those to whoever does it.
    for path in (it for it in work if _sort_of(it) in sorts):
        is_covered = tested_stem(path) in stems or any(it in f"/{path}" for it in folders)
        if not (_spells(text, path) or is_covered or _INCIDENTAL.search(path)):
            yield _strayed(path, path, None, f"It was changed, and {sources} never names it.")
    for it in plans:
        for file in left_out(it.due, work):
            if file.path not in it.documents:
                said = "The plan names it, and the change left it out."
                yield _strayed(file.path, it.plan.source, file.line, said)


def _spells(text: str, path: str) -> bool:
    name = base_name(path)
    return name in text and re.search(rf"(?<![\w-]){re.escape(name)}(?!\w)", text) is not None


def _sort_of(path: str) -> str:
    return "test" if is_test(path) else "code" if is_source(path) else "other"


def _strayed(subject: str, path: str, line: int | None, text: str) -> Finding:
    return Finding(
        kind="plan-strayed", blocks=False, subject=subject, path=path, line=line, text=text
    )
