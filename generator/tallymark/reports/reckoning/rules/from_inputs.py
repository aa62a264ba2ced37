"""Makes a subject of each thing that was read."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tallymark.evidence.campaign import Entry
from tallymark.evidence.cases import Case
from tallymark.evidence.inputs import Inputs
from tallymark.evidence.matching.matches import Matches
from tallymark.evidence.promises import Brief
from tallymark.evidence.specs import Requirement, Task, TaskCheck
from tallymark.reports.reckoning.model.row import Entity
from tallymark.reports.reckoning.rules.subjects import Subject
from tallymark.reports.reckoning.rules.vocabulary import CAMPAIGN_CASE, NOT_REMEASURED

# An object's address differs in every run, and must not make a new report.
_ADDRESS = re.compile(r"\b0x[0-9a-fA-F]{8,16}\b")
HOLLOW = "The test does nothing, or only asserts a constant"
UNARMED = "It passed, but was never seen to fail (armed: false)"


def subjects_of(inputs: Inputs) -> Iterator[Subject]:
    entries = inputs.campaign.entries if inputs.campaign else ()
    written = {requirement.id for requirement in inputs.requirements}
    restated = {e.id: e for e in entries if e.entity == "requirement" and e.id in written}
    for requirement in inputs.requirements:
        yield _requirement(requirement, restated.get(requirement.id))
    archived = {spec.id for spec in inputs.specs if spec.state == "archived"}
    for task, check in inputs.tasks:
        yield _task(task, check, is_archived=task.spec in archived)
    yield from map(_brief, inputs.briefs)
    for entry in entries:
        is_restated = entry.entity == "requirement" and entry.id in written
        if entry.entity != "flow" and entry.entity != "component" and not is_restated:
            yield _entry(entry, entry.entity)
    for case in inputs.cases:
        yield _case(case, inputs.matches)


def _case(case: Case, matches: Matches) -> Subject:
    tests = matches.tests_of(case.id)
    status, reason = case.status, ""
    if status != "pass":
        reason = _ADDRESS.sub("0x…", case.reason)
    elif tests and all(test.hollow for test in tests):
        status, reason = "unoracled", HOLLOW
    return Subject(
        case.id,
        "case",
        case.title or case.id,
        "results",
        case,
        status,
        reason,
        case.suite,
        path=tests[0].path if tests else "",
        line=tests[0].line if tests else None,
        cites=case.cites,
    )


def _requirement(requirement: Requirement, restated: Entry | None) -> Subject:
    """An inventory may restate the document's requirement, and add what was seen of it."""
    return Subject(
        requirement.id,
        "requirement",
        requirement.title or requirement.id,
        "campaign" if restated else "document",
        claim=restated.status if restated else requirement.status,
        path=requirement.path,
        line=requirement.line,
        spec=requirement.spec or requirement.path,
        names=tuple(
            name for name in (requirement.name, *requirement.aliases) if name != requirement.id
        ),
        text=requirement.text,
        cites=requirement.cites + (restated.cites + restated.surfaces if restated else ()),
        depends_on=requirement.depends_on,
        size=requirement.size,
    )


def _task(task: Task, check: TaskCheck, *, is_archived: bool) -> Subject:
    return Subject(
        task.id,
        "task",
        task.title or task.id,
        "document",
        reason="its spec is archived" if is_archived else "",
        ticked=task.ticked,
        path=task.path,
        line=task.line,
        spec=task.spec,
        never_made=tuple(mention.text for mention in check.never_made),
        lacks_files=check.lacks_files,
        cites=task.cites,
    )


def _brief(brief: Brief) -> Subject:
    issue = brief.issue
    return Subject(
        brief.id,
        "defect" if issue and issue.is_bug else "brief",
        brief.title or brief.id,
        "tracker" if issue else "document",
        reason=brief.reason,
        claim=brief.status,
        path=brief.path,
        names=brief.aliases,
        text=brief.text,
        cites=brief.cites,
        depends_on=brief.depends_on,
        size=brief.size or (f"{issue.estimate:g}" if issue and issue.estimate else ""),
        issue=issue,
    )


def _entry(entry: Entry, entity: Entity) -> Subject:
    subject = Subject(
        entry.id,
        entity,
        entry.title or entry.id,
        "campaign",
        reason=entry.note,
        claim=entry.status,
        path=entry.path,
        cites=entry.cites + entry.surfaces,
    )
    if entity != "case":
        return subject
    claim = CAMPAIGN_CASE.read(entry.status)
    status = claim.meaning or "inconclusive"
    if status == "pass" and NOT_REMEASURED.search(entry.status):
        status = "inconclusive"
    reason = "" if status == "pass" else claim.rest or entry.note
    if status == "pass" and entry.unarmed:
        status, reason = "inconclusive", UNARMED
    elif status == "waived" and not reason:
        # A skip needs a reason, and `retired` is one.
        status, reason = (
            (status, "retired") if "retired" in entry.status.lower() else ("blocked", "")
        )
    return replace(subject, status=status, reason=reason, oracle=entry.oracle)
