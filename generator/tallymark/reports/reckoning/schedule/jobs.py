"""Turns rows into jobs. The highest promise that needs the work is the job; the rest are in it."""

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from tallymark.core.wording import counted
from tallymark.evidence.file_kinds import base_name
from tallymark.reports.reckoning.model.ledger import Cause
from tallymark.reports.reckoning.model.schedule import Job
from tallymark.reports.reckoning.rules.classify.briefs import evidence_of
from tallymark.reports.reckoning.rules.classify.judgement import among
from tallymark.reports.reckoning.rules.subjects import Subject, Subjects
from tallymark.reports.reckoning.schedule.tiers import size_job

# No tier is long enough for a whole feature.
_MOST_TASKS_A_JOB = 10
_PARAMETERS = re.compile(r"(?<=\w)\[")


def find_jobs(subjects: Subjects, causes: Sequence[Cause]) -> list[Job]:
    cause_of = {case: cause.id for cause in causes for case in cause.cases}
    for stale in (cause for cause in causes if cause.kind == "stale"):
        cause_of |= {case.id: stale.id for case in subjects.of("case") if case.is_stale_pass}
    behind = _waiting_on_causes(subjects, cause_of)
    held: dict[str, list[str]] = {cause.id: [] for cause in causes}
    for row_id in sorted(behind):
        for cause_id in behind[row_id]:
            held[cause_id].append(row_id)
    jobs = [_cause_job(cause, held[cause.id]) for cause in causes]
    taken = {*behind, *(subject.id for subject in awaiting_ties(subjects))}
    by_fault: dict[Hashable, tuple[Subject, list[str]]] = {}
    for subject in [*_promises_from_the_top(subjects), *among(subjects.of("case"), "broken")]:
        if subject.id not in taken and _needs_work(subject):
            below = sorted((part.entity == "case", part.id) for part in _parts(subject))
            parts = [row_id for _, row_id in below if row_id not in cause_of]
            taken.update(parts)
            first, rows = by_fault.setdefault(_fault(subject, parts), (subject, parts))
            rows += [subject.id] if first is not subject else []
    for first, rows in by_fault.values():
        tier, why = size_job(first.size, len(rows), is_cause=False)
        jobs.append(Job(id=first.id, title=first.title, tier=tier, why=why, rows=tuple(rows)))
    return [*jobs, *_task_jobs(subjects)]


def _fault(subject: Subject, parts: Sequence[str]) -> Hashable:
    """The same for the parametrisations of one test, and for a spec's requirements that fail in
    just the same cases: one fix settles them all."""
    if subject.case:
        return (subject.path, subject.line) if subject.line else _PARAMETERS.split(subject.id)[0]
    is_plain = subject.spec and not (subject.size or subject.depends_on)
    return (subject.spec, *parts) if is_plain and subject.class_ == "broken" else subject


def awaiting_ties(subjects: Subjects) -> list[Subject]:
    """The specs' requirements that wait for no case. Most are tested already, so tying them is
    bookkeeping, and no job."""
    return [
        subject
        for subject in among(subjects.of("requirement"), "unmeasured")
        if subject.origin == "document" and not among(subject.tied("case"), "unmeasured")
    ]


def _task_jobs(subjects: Subjects) -> Iterator[Job]:
    """A spec's open tasks make jobs of even size, each under the id of its first. They come in
    the lists' order, which a wave keeps."""
    by_spec: defaultdict[str, list[Subject]] = defaultdict(list)
    for task in sorted(among(subjects.of("task"), "unbuilt"), key=lambda task: task.line or 0):
        by_spec[task.spec].append(task)
    for spec, tasks in sorted(by_spec.items()):
        total = len(tasks)
        parts = math.ceil(total / _MOST_TASKS_A_JOB)
        for start, end in pairwise(total * part // parts for part in range(parts + 1)):
            first, *rest = (task.id for task in tasks[start:end])
            tier, why = size_job("", len(rest), is_cause=False)
            which = f"{start + 1} to {end} of " if parts > 1 else ""
            title = f"{base_name(spec)}: {which}{counted(total, 'open task')}"
            yield Job(id=first, title=title, tier=tier, why=why, rows=tuple(rest))


def _promises_from_the_top(subjects: Subjects) -> list[Subject]:
    defects = sorted(subjects.of("defect"), key=lambda defect: not defect.issue)
    return [*subjects.of("brief"), *defects, *subjects.of("requirement")]


def _needs_work(subject: Subject) -> bool:
    is_open = subject.class_ in ("broken", "unbuilt", "unmeasured")
    return is_open and not subject.judgement.never_proved


def _below(subject: Subject) -> list[Subject]:
    if subject.entity == "brief" or subject.issue:
        return evidence_of(subject)
    return [] if subject.entity == "case" else subject.tied("case")


def _parts(subject: Subject) -> set[Subject]:
    """The rows that finishing it settles."""
    nearest = set(filter(_needs_work, _below(subject)))
    return nearest.union(*map(_parts, nearest))


def _waiting_on_causes(subjects: Subjects, cause_of: dict[str, str]) -> dict[str, set[str]]:
    """The promises that are unmeasured only because their cases are, with those cases' causes."""
    behind: dict[str, set[str]] = {}
    for subject in reversed(among(_promises_from_the_top(subjects), "unmeasured")):
        open_rows = [part.id for part in among(_below(subject), "unmeasured", "broken")]
        if open_rows and all(part in cause_of or part in behind for part in open_rows):
            behind[subject.id] = {
                cause for part in open_rows for cause in behind.get(part) or [cause_of[part]]
            }
    return behind


def _cause_job(cause: Cause, promises: list[str]) -> Job:
    tier, why = size_job("", len(cause.cases) + len(promises), is_cause=True)
    return Job(id=cause.id, title=cause.title, tier=tier, why=why, rows=tuple(promises))
