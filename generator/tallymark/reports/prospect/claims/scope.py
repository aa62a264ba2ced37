"""One step as the kinds of claim see it: its files, and what the steps before it bring about."""

import re
from dataclasses import dataclass
from functools import cached_property

from tallymark.evidence.file_kinds import stem
from tallymark.evidence.plan import Step
from tallymark.evidence.planning.repository import Facts, Place
from tallymark.evidence.planning.statements import NameUse
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.locate import Located
from tallymark.reports.prospect.model.claims import Claim, ClaimKind, ClaimResult
from tallymark.reports.prospect.model.steps import Citation


@dataclass(frozen=True)
class StepScope:
    context: PlanContext
    facts: Facts
    step: Step

    @property
    def earlier(self) -> tuple[Step, ...]:
        """The steps before it that are still to be done, and so will change what it finds."""
        steps = self.context.plan.steps[: self.step.number - 1]
        return tuple(step for step in steps if self.context.judges_ticked or not step.done)

    @cached_property
    def files(self) -> list[Located]:
        return self.context.own_files(self.step)

    @cached_property
    def presumed(self) -> list[NameUse]:
        """The names that it treats as existing, and that the plan has not brought in by then."""
        new_files = {_plain(stem(path)) for path in self.context.created_in}
        return [
            use
            for use in self.step.statements.names
            if use.is_presumed
            and not (self.is_new(use.name) or _plain(use.name) in new_files)
            and not (use.file and self.is_made(self.locate(use.file)))
        ]

    def is_new(self, name: str) -> bool:
        return name not in self.facts.words and self.context.is_introduced(name)

    def locate(self, path: str) -> Located:
        return self.context.locate(path, self.step)

    def is_made(self, file: Located) -> bool:
        """Whether this step or an earlier one creates it."""
        maker = self.context.created_in.get(file.path, self.step.number + 1)
        return file.state == "planned" or (file.state == "absent" and maker <= self.step.number)

    def editing(self, path: str) -> list[Step]:
        """The earlier steps that write to a file."""
        steps = self.context.touched_in.get(path, ())
        return [s for s in steps if s.number < self.step.number]

    def claim(
        self,
        kind: ClaimKind,
        subject: str,
        result: ClaimResult,
        text: str,
        *,
        line: int,
        at: Place | Citation | None = None,
        nearest: str | None = None,
        files: tuple[str, ...] = (),
    ) -> Claim:
        """With nothing in the repository to cite, the claim cites its own line of the plan."""
        at = at or Place(self.context.path or self.context.plan.source, line)
        return Claim(
            step=self.step.number,
            kind=kind,
            subject=subject,
            result=result,
            text=text,
            line=line,
            citation=at if isinstance(at, Citation) else cited(at),
            nearest=nearest,
            files=list(files),
        )


def cited(place: Place) -> Citation:
    return Citation(kind="file", ref=place.path, line=place.line or None)


def _plain(name: str) -> str:
    return re.sub(r"[-_.]", "", name).lower()
