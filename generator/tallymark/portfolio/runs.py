"""Takes from a record the little that the portfolio needs."""

from tallymark.archive.entry import Entry
from tallymark.core.record import Record
from tallymark.core.wording import shortened
from tallymark.portfolio.model import Run, Standing
from tallymark.reports.reckoning.model.record import Reckoning

_MOST_BROKEN_NAMED = 200


def run_of(record: Record) -> Run:
    standing = _standing(record) if isinstance(record, Reckoning) else None
    return Run(entry=Entry.of(record), standing=standing, closed_plans=record.closed_plans)


def _standing(record: Reckoning) -> Standing:
    cases = [row for row in record.rows if row.entity == "case"]
    broken = {row.id: shortened(row.title, 80) for row in cases if row.class_ == "broken"}
    promises, is_known = record.denominators.requirements_observed, record.has_evidence
    return Standing(
        date=record.date,
        tool_version=record.tool_version,
        tests=len(cases),
        broken=len(broken) if is_known else None,
        unmeasured=sum(row.class_ == "unmeasured" for row in cases) if cases else None,
        promises=promises.of,
        proved=promises.n if is_known else None,
        broken_names=broken if len(broken) <= _MOST_BROKEN_NAMED else None,
        stale=record.stale,
        incomplete=record.partial or bool(record.unreadable),
        tripped=record.tripped,
        has_baseline=record.baseline is not None,
    )
