"""Makes the row of a subject, once all is known of it."""

import datetime as dt
from collections.abc import Callable
from typing import NamedTuple

from tallymark.evidence.cases import Case
from tallymark.reports.reckoning.model.row import Class, Result, Row
from tallymark.reports.reckoning.rules.hints import Hints
from tallymark.reports.reckoning.rules.subjects import Subject

_NO_CASE = Case("", "", "", "open", "", ())


class Since(NamedTuple):
    date: dt.date | None
    commit: str = ""


Age = Callable[[str, Class], Since]
"""Since when the row with that id has been in that class."""

_UNDATED = Since(None)


def undated(row_id: str, class_: Class) -> Since:
    return _UNDATED


def row_of(subject: Subject, hints: Hints, age: Age) -> Row:
    judgement, links, case = subject.judgement, subject.links, subject.case or _NO_CASE
    since = _UNDATED if subject.status == "pass" else age(subject.id, judgement.class_)
    results = case.results if len(case.results) > 1 else ()
    return Row(
        id=subject.id,
        entity=subject.entity,
        class_=judgement.class_,
        title=subject.title,
        why=judgement.why,
        remedy=judgement.remedy,
        edges=links.edges + hints.edges,
        status=subject.status,
        reason=subject.reason if subject.status else "",
        suite=subject.suite,
        whole_suite=case.whole_suite,
        oracle=subject.oracle,
        results=tuple([Result(file=it.file, status=it.status) for it in results]),
        seconds=round(case.seconds or 0, 2),
        errored=case.errored,
        stale=case.stale,
        no_result=bool(case.absence),
        vanished=case.absence == "vanished",
        last_status=case.last_status,
        flipped=case.flipped,
        body=case.body if links.edges or not subject.is_source_only else "",
        since=since.date,
        since_commit=since.commit,
        claim=subject.claim,
        unclassified=judgement.unclassified,
        tracked=subject.issue is not None,
        closed=judgement.closed,
        never_proved=judgement.never_proved,
        waiver=judgement.waiver,
        path="" if subject.path == subject.suite else subject.path,
        line=subject.line,
        spec=subject.spec,
        untied=judgement.untied,
        never_made=subject.never_made,
        absent=links.absent,
        near_misses=hints.near_misses,
        tickets=links.tickets,
    )
