"""Makes the row of a subject, once all is known of it."""

import datetime as dt
from collections.abc import Callable
from typing import NamedTuple

from tallymark.evidence.cases import Case
from tallymark.reports.reckoning.model.row import Class, Result, Row
from tallymark.reports.reckoning.rules.hints import Hints
from tallymark.reports.reckoning.rules.subjects import Subject


class Since(NamedTuple):
    date: dt.date | None
    commit: str = ""


Age = Callable[[str, Class], Since]
"""Since when the row with that id has been in that class."""

_UNDATED = Since(None)


def undated(row_id: str, class_: Class) -> Since:
    return _UNDATED


def row_of(subject: Subject, hints: Hints, age: Age) -> Row:
    if subject.case:
        return _of_case(subject, subject.case, age)
    judgement, links = subject.judgement, subject.links
    return Row(
        subject.id,
        subject.entity,
        judgement.class_,
        subject.title,
        judgement.why,
        judgement.remedy,
        links.edges + hints.edges,
        status=subject.status,
        reason=subject.reason if subject.status else "",
        suite=subject.suite,
        oracle=subject.oracle,
        since=_since(subject, age).date,
        claim=subject.claim,
        unclassified=judgement.unclassified,
        tracked=subject.issue is not None,
        closed=judgement.closed,
        never_proved=judgement.never_proved,
        waiver=judgement.waiver,
        path=subject.path,
        line=subject.line,
        spec=subject.spec,
        untied=judgement.untied,
        never_made=subject.never_made,
        absent=links.absent,
        near_misses=hints.near_misses,
        tickets=links.tickets,
    )


def _of_case(subject: Subject, case: Case, age: Age) -> Row:
    judgement, links, since = subject.judgement, subject.links, _since(subject, age)
    return Row(
        subject.id,
        "case",
        judgement.class_,
        subject.title,
        judgement.why,
        judgement.remedy,
        links.edges,
        subject.status,
        subject.reason,
        case.suite,
        case.whole_suite,
        results=_results(case) if len(case.results) > 1 else (),
        seconds=round(case.seconds or 0, 2),
        errored=case.errored,
        stale=case.stale,
        no_result=bool(case.absence),
        vanished=case.absence == "vanished",
        last_status=case.last_status,
        flipped=case.flipped,
        body=case.body if case.body and (links.edges or not subject.is_source_only) else "",
        since=since.date,
        since_commit=since.commit,
        waiver=judgement.waiver,
        path="" if subject.path == case.suite else subject.path,
        line=subject.line,
        absent=links.absent,
        tickets=links.tickets,
    )


def _results(case: Case) -> tuple[Result, ...]:
    return tuple(Result(file=each.file, status=each.status) for each in case.results)


def _since(subject: Subject, age: Age) -> Since:
    return _UNDATED if subject.status == "pass" else age(subject.id, subject.judgement.class_)
