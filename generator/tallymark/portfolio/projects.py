"""How a project stands today: its row of the table."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args

from tallymark.core.wording import counted
from tallymark.portfolio.model import History, Standing
from tallymark.reports.reckoning.model.row import CLASSES

Status = Literal["unreachable", "silent", "stale", "partial", "current"]
TREND_DAYS = 28


@dataclass(frozen=True)
class Project:
    name: str
    folder: str
    site: str | None
    history: History
    error: str | None
    """Why its records could not be reached."""
    today: dt.date
    stale_days: int

    @property
    def status(self) -> Status:
        return self._state[0]

    @property
    def why(self) -> str:
        """A clause that explains a status other than `current`."""
        return self._state[1]

    @property
    def order(self) -> tuple[int, bool, str]:
        """What cannot be trusted comes first."""
        return get_args(Status).index(self.status), self.ratchet != "tripped", self.name.casefold()

    @property
    def ratchet(self) -> str | None:
        now = self.history.standing
        if now and now.tripped:
            return "tripped"
        if not (now and now.is_whole):
            return None
        return "held" if now.has_baseline else "first run"

    @property
    def trend_from(self) -> Standing | None:
        """The last whole week's end that lies four weeks back, or else the earliest."""
        now = self.history.standing
        if not (now and now.is_whole):
            return None
        ends = [w.last_whole for w in self.history.weeks if w.last_whole]
        earlier = [end for end in ends if end.date < now.date]
        old = [end for end in earlier if (now.date - end.date).days >= TREND_DAYS]
        return old[-1] if old else next(iter(earlier), None)

    @property
    def counts(self) -> dict[str, int | None]:
        """The latest reckoning's own counts, and the table's. Null means not known."""
        history, now = self.history, self.history.standing
        own = history.reckoning.entry.counts if history.reckoning else {}
        return {
            **{name: own.get(name) for name in (*CLASSES, "rows", "jobs", "cases")},
            "broken_tests": now.broken if now else None,
            "unmeasured_tests": now.unmeasured if now else None,
            "promises": now.promises if now else None,
            "promises_proved": now.proved if now else None,
            "plans_on_hold": len(history.on_hold) if history.reports else None,
        }

    def as_json(self) -> dict[str, Any]:
        latest = self.history.reckoning
        return {
            "name": self.name,
            "status": self.status,
            "why": self.why or None,
            "error": None if self.history.reports else self.why,
            "date": latest and latest.entry.date.isoformat(),
            "commit": latest and latest.entry.commit,
            "ratchet": self.ratchet,
            "counts": self.counts,
            "held_back": self.history.held_back,
        }

    @cached_property
    def _state(self) -> tuple[Status, str]:
        history, now = self.history, self.history.standing
        if self.error:
            return "unreachable", self.error
        unread = [(p.split("/")[1], why) for p, why in history.unread.items() if "/ledger" in p]
        if newer := [why for name, why in unread if not now or name[:10] >= str(now.date)]:
            return "stale" if now else "silent", f"its latest reckoning is skipped: {newer[-1]}"
        if not now:
            what = "reckoning" if history.reports else "report"
            return "silent", f"it has no {what}{' that may be shown' if history.held_back else ''}"
        if now.broken is None:
            return "silent", f"its reckoning of {now.date} found no test results"
        if (age := (self.today - now.date).days) > self.stale_days:
            return "stale", f"its last reckoning is {counted(age, 'day')} old"
        if age < -1:
            return "stale", f"its last reckoning is dated {now.date}, so its age is not known"
        if now.stale:
            return "stale", "its test results are of other code than its commit"
        if now.incomplete:
            return "partial", "its last run left out tests, or had an input that could not be read"
        return "current", ""
