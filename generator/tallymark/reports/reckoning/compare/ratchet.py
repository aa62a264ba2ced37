"""The ratchet: a row may stop being unmeasured, and a failing test may go, only with evidence."""

from collections.abc import Iterator, Mapping, Sequence

from tallymark.evidence.cases import Case
from tallymark.reports.reckoning.compare.partial import find_missing
from tallymark.reports.reckoning.compare.successors import without_successor
from tallymark.reports.reckoning.gate import Fault
from tallymark.reports.reckoning.model.ledger import Acceptance, Departure, Ratchet
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import VERDICTS, Class, Row
from tallymark.reports.reckoning.rules.absent import carried_over
from tallymark.reports.reckoning.rules.stand_ins import stands_for_run

Rows = Mapping[str, Row]


def hold(baseline: Reckoning, run: Reckoning) -> Ratchet:
    """Holds a run to its baseline, for all that the run read."""
    missing = find_missing(baseline, run)
    before = {row.id: row for row in baseline.rows}
    now = {row.id: row for row in run.rows if not row.vanished or row.waiver}
    unread = missing.rows - now.keys()
    departed = [
        row
        for row in baseline.rows
        if _is_held(row)
        and not _is_accounted_for(row, before, now)
        and unread.isdisjoint(below.id for below in _with_all_below(row, before))
    ]
    relabelled = [Departure(id=row.id, now=now[row.id].class_) for row in departed if row.id in now]
    vanished = _without_successor([row for row in departed if row.id not in now], before, now, run)
    departures = relabelled + [Departure(id=row.id, now=None, was=_was(row)) for row in vanished]
    return Ratchet(
        tripped=tuple(sorted(departures, key=lambda departure: departure.id)),
        missing=missing.inputs,
        not_run=sum(
            bool(row.last_status or (row.id in before and before[row.id].result))
            for row in now.values()
            if row.no_result and not row.waiver
        ),
    )


def lost_cases(baseline: Reckoning, run: Reckoning) -> list[Case]:
    """The held cases that the run lacks and nothing accounts for. They must stay rows."""
    before, now = ({row.id: row for row in each.rows} for each in (baseline, run))
    lacking = [row for row in baseline.rows if row.id not in now and row.status and _is_held(row)]
    unread = find_missing(baseline, run).rows if lacking else frozenset()
    return [
        carried_over(row, vanished=row.vanished or row.id not in unread)
        for row in _without_successor(lacking, before, now, run)
    ]


def accepting(ratchet: Ratchet, reason: str, commits: Sequence[str] = ()) -> Ratchet:
    accepted = Acceptance(
        reason=reason,
        rows=ratchet.tripped,
        missing=ratchet.missing,
        not_run=ratchet.not_run,
        commits=tuple(commits),
    )
    return Ratchet(accepted=accepted)


def faults(run: Reckoning, baseline: Reckoning | None = None) -> list[Fault]:
    """The departures that nobody accepted: from that baseline, or else as the run recorded them."""
    accepted = {row.id for row in run.ratchet.accepted.rows} if run.ratchet.accepted else set()
    return [
        Fault(3, row.id, f"was {row.was}, and {f'is now {row.now}' if row.now else 'is gone'}")
        for row in (hold(baseline, run) if baseline else run.ratchet).tripped
        if row.id not in accepted
    ]


def _is_held(row: Row) -> bool:
    if row.entity == "case":
        is_open = row.class_ in ("unmeasured", "broken") and not stands_for_run(row)
        return is_open and (row.result not in ("pass", "waived") if row.result else bool(row.cited))
    # A surface or a task only mirrors rows that are held, and a proposal may be withdrawn.
    is_free = row.entity in ("surface", "task") or row.never_proved or row.claim == "proposed"
    return row.class_ == "unmeasured" and not is_free


def _was(row: Row) -> Class:
    return "broken" if row.result in ("fail", "known-fail") else "unmeasured"


def _without_successor(gone: Sequence[Row], before: Rows, now: Rows, run: Reckoning) -> list[Row]:
    if not gone:
        return []
    # Where a runner names no suite, the file of results stands for one.
    suites = {row.suite for row in now.values() if row.status and not row.no_result}
    suites.update(each.path for each in run.inputs if each.ids)
    return without_successor(gone, [row for row in now.values() if row.id not in before], suites)


def _is_accounted_for(old: Row, before: Rows, now: Rows) -> bool:
    row = now.get(old.id)
    if row is None:
        return old.entity != "case" and _may_be_put_away(old, before, now)
    if row.class_ == "unmeasured" or (row.class_ == "waived" and row.waiver):
        return True
    # Reopening takes a claim back, and a new bug is bad news. Neither launders anything.
    if old.closed and not row.closed and row.class_ in ("unbuilt", "unjoined"):
        return True
    return any(
        each.status in VERDICTS or each.class_ == "broken" for each in _with_all_below(row, now)
    )


def _may_be_put_away(old: Row, before: Rows, now: Rows) -> bool:
    # Issues drop out of an export of open ones every day. What they cited is still held.
    if old.tracked and all(other in now for other in old.cited):
        return True
    cases = [now.get(each.id) for each in _with_all_below(old, before) if each.entity == "case"]
    return bool(cases) and all(case and (case.status in VERDICTS or case.waiver) for case in cases)


def _with_all_below(row: Row, rows: Rows) -> Iterator[Row]:
    """The row and all that it rests on. Evidence flows upwards only."""
    yield row
    for other in filter(None, map(rows.get, row.cited)):
        if _height(other) < _height(row):
            yield from _with_all_below(other, rows)


def _height(row: Row) -> int:
    if row.entity == "defect" and row.tracked:
        return 2
    return {"case": 0, "requirement": 1, "defect": 1, "brief": 3, "task": 3, "surface": 4}[
        row.entity
    ]
