"""Patterns in the order and the size of steps. They rest on files, so hold in any language."""

from collections.abc import Iterator

from tallymark.evidence.plan import FileUse, Step
from tallymark.reports.prospect.patterns.reading import PlanText, Sign, built_in

_MANY_FILES = 12


@built_in(
    "edit-before-create",
    "A step edits a file that only a later step creates.",
    "Put the step that creates the file first, or mend the path.",
)
def edit_before_create(reading: PlanText) -> Iterator[Sign]:
    creators = {path: step for step in reading.plan.steps[::-1] for path in step.paths("creates")}
    for earlier, first, later, then in _successive_uses(reading):
        is_first_made = then.intent == "creates" and creators[then.path] is later
        if first.intent == "changes" and not first.removes and is_first_made:
            yield Sign(
                f"Step {earlier.number} edits `{first.path}`, which step {later.number} creates.",
                (earlier.number, later.number),
            )


@built_in(
    "created-twice",
    "Two steps each create the same file, so the second may overwrite the first.",
    "Let one step create it, and say that the other adds to it.",
)
def created_twice(reading: PlanText) -> Iterator[Sign]:
    for earlier, first, later, then in _successive_uses(reading):
        if first.intent == then.intent == "creates":
            yield Sign(
                f"Steps {earlier.number} and {later.number} both create `{first.path}`.",
                (earlier.number, later.number),
            )


@built_in(
    "edit-after-delete",
    "A step edits a file that an earlier step has deleted or moved.",
    "Swap the two steps, or give the file's new path.",
)
def edit_after_delete(reading: PlanText) -> Iterator[Sign]:
    for earlier, first, later, then in _successive_uses(reading):
        if first.removes and then.intent == "changes" and not then.removes:
            yield Sign(
                f"Step {later.number} edits `{first.path}`, which step {earlier.number} removes.",
                (earlier.number, later.number),
            )


@built_in(
    "big-bang-step",
    "One step changes many files, with no check of its own.",
    "Cut it where the tests can pass, and check after each part.",
)
def big_bang_step(reading: PlanText) -> Iterator[Sign]:
    for step in reading.steps:
        count = sum(file.intent != "mentions" and not file.removes for file in step.files)
        if count >= _MANY_FILES and not step.check and not step.mechanical:
            yield Sign(f"Step {step.number} writes {count} files and has no check.", (step.number,))


def _successive_uses(reading: PlanText) -> Iterator[tuple[Step, FileUse, Step, FileUse]]:
    """Each plain use of a file, after the one before it. A bare name may be two files."""
    if reading.plan.is_written:
        return
    latest: dict[str, tuple[Step, FileUse]] = {}
    for step in reading.steps:
        for file in step.files:
            if file.intent != "mentions" and file.plainly and "/" in file.path:
                if file.path in latest:
                    yield *latest[file.path], step, file
                latest[file.path] = step, file


PATTERNS = (edit_before_create, created_twice, edit_after_delete, big_bang_step)
