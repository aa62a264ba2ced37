"""What changed between two runs. The pages and `tallymark diff` both show this."""

from collections import defaultdict

from tallymark.reports.reckoning.compare.partial import find_missing
from tallymark.reports.reckoning.model.ledger import Change, Changes
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import Class, Row

_HEADINGS: dict[Class, str] = {
    "broken": "newly_broken",
    "unmeasured": "newly_unmeasured",
    "verified-done": "newly_proved",
    "retirable": "newly_proved",
}


def between(earlier: Reckoning, later: Reckoning) -> Changes:
    before = {row.id: row for row in earlier.rows}
    found: defaultdict[str, list[Change]] = defaultdict(list)
    not_run = 0
    for row in (row for row in later.rows if not row.vanished):
        old = before.pop(row.id, None)
        if row.no_result and old and old.result and row.class_ == "unmeasured":
            not_run += 1
            continue
        was = old.class_ if old else None
        if was != row.class_:
            heading = _HEADINGS.get(row.class_, "other")
            # Closing a brief that was proved already proves nothing new.
            is_news = was is None or _HEADINGS.get(was) != heading
            found[heading if is_news else "other"].append(_change(row, was, row.class_))
    unread = find_missing(earlier, later).rows.intersection(before)
    return Changes(
        earlier_tool_version=earlier.tool_version,
        newly_broken=tuple(found["newly_broken"]),
        newly_unmeasured=tuple(found["newly_unmeasured"]),
        newly_proved=tuple(found["newly_proved"]),
        other=tuple(found["other"]),
        gone=tuple(
            _change(row, row.class_, None)
            for row in before.values()
            if row.id not in unread and not _is_stand_in(row)
        ),
        not_read=len(unread) + not_run,
    )


def _is_stand_in(row: Row) -> bool:
    """A test file has a row only while nothing speaks for it, and a test of the source only until
    it runs."""
    return bool(row.suite) if row.entity == "surface" else row.no_result and not row.result


def _change(row: Row, was: Class | None, now: Class | None) -> Change:
    return Change(id=row.id, entity=row.entity, title=row.title, was=was, now=now)
