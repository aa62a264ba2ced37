"""The little that follow-through needs of a prospect, so that it can be kept at hand."""

from typing import TYPE_CHECKING

from tallymark.core.parts import Part

if TYPE_CHECKING:  # With no prospect to read, its large model is never loaded.
    from tallymark.reports.prospect.model.record import Prospect


class PlannedStep(Part):
    action: str
    files: list[str]
    """Those that it creates or changes. A folder ends in a slash."""


class Planned(Part):
    id: str
    title: str
    commit: str | None
    created: int
    """Seconds since 1970."""
    steps: list[PlannedStep]
    """Those that were still to be done."""
    named: list[str]
    """Every file in the plan, the folders that it would change, and the plan's own path."""
    unplaced: list[str]
    """Those of them that were not found in the repository as they are written."""

    @classmethod
    def of(cls, prospect: "Prospect") -> "Planned":
        steps = [
            PlannedStep(
                action=step.action,
                files=[file.path for file in step.files if file.role != "mentions"],
            )
            for step in prospect.steps
            if step.action
        ]
        files = [file for step in prospect.steps for file in step.files]
        # To mention a folder is not to name all that is in it.
        named = {f.path for f in files if f.role != "mentions" or not f.path.endswith("/")}
        return cls(
            id=prospect.id,
            title=prospect.heading(),
            commit=prospect.commit,
            created=int(prospect.created.timestamp()),
            steps=steps,
            named=sorted(filter(None, {*named, prospect.source.path})),
            unplaced=sorted({file.path for file in files if not file.exists}),
        )
