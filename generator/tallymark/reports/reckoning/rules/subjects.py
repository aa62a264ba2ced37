"""Turns all that was read into subjects: rows that are yet to be joined and judged."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, get_args

from tallymark.evidence.campaign import Entry
from tallymark.evidence.cases import Case
from tallymark.evidence.inputs import Inputs
from tallymark.evidence.issues import Issue
from tallymark.evidence.promises import Brief
from tallymark.evidence.specs import Requirement, Task, TaskCheck
from tallymark.reports.reckoning.model.row import Entity, Result, Row
from tallymark.reports.reckoning.rules.vocabulary import CAMPAIGN_CASE, NOT_REMEASURED

Origin = Literal["results", "document", "campaign", "tracker"]

# An object's address differs in every run, and must not make a new report.
_ADDRESS = re.compile(r"\b0x[0-9a-fA-F]{8,16}\b")


@dataclass(slots=True, eq=False)
class Subject:
    row: Row
    origin: Origin
    files: tuple[str, ...] = ()
    """The files of results that hold a case."""
    names: tuple[str, ...] = ()
    """What a citation may call it, besides its id."""
    text: str = ""
    cites: tuple[str, ...] = ()
    depends_on: tuple[str, ...] = ()
    size: str = ""
    reason: str = ""
    """Why it was set aside, if it says that it was."""
    issue: Issue | None = None
    lacks_files: bool = False
    """A task was to make a file that cannot be found."""
    ties: "tuple[Subject, ...]" = field(default=(), repr=False)
    """What citations tie it to, whichever end wrote them. The join fills it in, by id."""

    def tied(self, *entities: Entity) -> "list[Subject]":
        return [other for other in self.ties if other.row.entity in entities]


class Subjects:
    """Every subject, by id. Where two inputs use one id, the later is named by its file."""

    def __init__(self, inputs: Inputs) -> None:
        self.by_id: dict[str, Subject] = {}
        self._renamed: dict[tuple[str, str], str] = {}
        self._named: dict[str, list[Subject]] = {}
        self._by_entity: dict[Entity, list[Subject]] = {entity: [] for entity in get_args(Entity)}
        for requirement in inputs.requirements:
            self.add(_requirement(requirement))
        archived = {spec.id for spec in inputs.specs if spec.state == "archived"}
        for task, check in inputs.tasks:
            self.add(_task(task, check, is_archived=task.spec in archived))
        for brief in inputs.briefs:
            self.add(_brief(brief))
        for entry in inputs.campaign.entries if inputs.campaign else ():
            self._add_entry(entry)
        for case in inputs.cases:
            self.add(_case(case))
        for subjects in self._by_entity.values():
            subjects.sort(key=attrgetter("row.id"))

    def __iter__(self) -> Iterator[Subject]:
        return iter(self.by_id.values())

    def of(self, *entities: Entity) -> list[Subject]:
        return [subject for entity in entities for subject in self._by_entity[entity]]

    def called(self, name: str) -> list[Subject]:
        """Whatever a citation of that name could mean."""
        own = [self.by_id[name]] if name in self.by_id else []
        return own + self._named.get(name, [])

    def id_of(self, path: str, read_as: str) -> str:
        """The id of the row for what a file gave under that id."""
        return self._renamed.get((path, read_as), read_as)

    def add(self, subject: Subject) -> None:
        row = subject.row
        if row.id in self.by_id:
            read_as, paths = row.id, subject.files or (row.path,)
            while row.id in self.by_id:
                row.id = f"{paths[0]}#{row.id}"
            self._renamed.update({(path, read_as): row.id for path in paths})
            subject.names += (read_as,)
        self.by_id[row.id] = subject
        self._by_entity[row.entity].append(subject)
        for name in subject.names:
            self._named.setdefault(name, []).append(subject)

    def _add_entry(self, entry: Entry) -> None:
        if entry.entity == "flow" or entry.entity == "component":
            return
        subject = _entry(entry, entry.entity)
        written = self.by_id.get(entry.id)
        if written and written.row.entity == entry.entity == "requirement":
            # An inventory restates the document's requirement, and adds what was seen of it.
            written.origin, written.row.claim = "campaign", entry.status
            written.cites += subject.cites
        else:
            self.add(subject)


def unjudged(row_id: str, entity: Entity, title: str) -> Row:
    return Row(row_id, entity, "unmeasured", title or row_id, why="", remedy="")


def _case(case: Case) -> Subject:
    row = unjudged(case.id, "case", case.title)
    row.status, row.suite, row.whole_suite = case.status, case.suite, case.whole_suite
    if case.reason and case.status != "pass":
        row.reason = _ADDRESS.sub("0x…", case.reason)
    if len(case.results) > 1:
        row.results = tuple(Result(file=each.file, status=each.status) for each in case.results)
    files = tuple([result.file for result in case.results])
    return Subject(row, "results", files, cites=case.cites)


def _requirement(requirement: Requirement) -> Subject:
    row = unjudged(requirement.id, "requirement", requirement.title)
    row.claim, row.path, row.line = requirement.status, requirement.path, requirement.line
    row.spec = requirement.spec or requirement.path
    return Subject(
        row,
        "document",
        names=tuple(
            name for name in (requirement.name, *requirement.aliases) if name != requirement.id
        ),
        text=requirement.text,
        cites=requirement.cites,
        depends_on=requirement.depends_on,
        size=requirement.size,
    )


def _task(task: Task, check: TaskCheck, *, is_archived: bool) -> Subject:
    row = unjudged(task.id, "task", task.title)
    row.closed, row.spec, row.path, row.line = task.ticked, task.spec, task.path, task.line
    row.never_made = tuple(mention.text for mention in check.never_made)
    reason = "its spec is archived" if is_archived else ""
    return Subject(row, "document", cites=task.cites, reason=reason, lacks_files=check.lacks_files)


def _brief(brief: Brief) -> Subject:
    issue = brief.issue
    row = unjudged(brief.id, "defect" if issue and issue.is_bug else "brief", brief.title)
    row.claim, row.path, row.tracked = brief.status, brief.path, issue is not None
    return Subject(
        row,
        "tracker" if issue else "document",
        names=brief.aliases,
        text=brief.text,
        cites=brief.cites,
        depends_on=brief.depends_on,
        size=brief.size or (f"{issue.estimate:g}" if issue and issue.estimate else ""),
        reason=brief.reason,
        issue=issue,
    )


def _entry(entry: Entry, entity: Entity) -> Subject:
    row = unjudged(entry.id, entity, entry.title)
    row.claim, row.path = entry.status, entry.path
    if entity == "case":
        claim = CAMPAIGN_CASE.read(entry.status)
        row.status, row.unclassified = claim.meaning or "inconclusive", claim.meaning is None
        if row.status == "pass" and NOT_REMEASURED.search(entry.status):
            row.status = "inconclusive"
        row.oracle = entry.oracle
        if row.status != "pass":
            row.reason = claim.rest or entry.note
        if row.status == "waived" and not row.reason:
            row.status = "blocked"
    return Subject(row, "campaign", cites=entry.cites + entry.surfaces, reason=entry.note)
