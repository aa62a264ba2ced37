"""Matches waivers to rows. One that has expired, or matches nothing, waives nothing."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Sequence
from fnmatch import translate
from glob import escape

from tallymark.evidence.promises import Waiver
from tallymark.reports.reckoning.model.ledger import WaiverState, WaiverUse
from tallymark.reports.reckoning.model.row import Class


class Waivers:
    """Asked about each row in turn, it keeps count of what each pattern did."""

    def __init__(self, waivers: Sequence[Waiver], today: dt.date) -> None:
        self._today = today
        self._all = sorted(
            {(pattern, waiver) for waiver in waivers for pattern in waiver.patterns},
            key=lambda pair: (pair[0], pair[1].reason, pair[1].who, str(pair[1].until)),
        )
        self._exact: dict[str, list[int]] = {}
        # By how they begin and end, so that a row meets only those that may fit it.
        self._globs: dict[tuple[str, str], list[tuple[int, re.Pattern[str]]]] = {}
        for number, (pattern, waiver) in enumerate(self._all):
            if self._has_expired(waiver):
                continue
            if "*" in pattern:
                parts = pattern.split("*")
                # Only `*` is special, since the ids of tests hold brackets.
                fits = re.compile(translate("*".join(map(escape, parts))))
                self._globs.setdefault((parts[0], parts[-1]), []).append((number, fits))
            else:
                self._exact.setdefault(pattern, []).append(number)
        self._lengths = sorted({(len(head), len(tail)) for head, tail in self._globs}, reverse=True)
        self._matched: set[int] = set()
        self._waived: Counter[int] = Counter()

    def claim(self, row_id: str, class_: Class) -> Waiver | None:
        """The waiver that sets a row of that class aside. What is proved needs none."""
        numbers = self._exact.get(row_id, []) + [
            number
            for head, tail in self._lengths
            if head + tail <= len(row_id)
            for number, fits in self._globs.get((row_id[:head], row_id[len(row_id) - tail :]), ())
            if fits.match(row_id)
        ]
        self._matched.update(numbers)
        if not numbers or class_ in ("verified-done", "retirable", "waived"):
            return None
        self._waived[numbers[0]] += 1
        return self._all[numbers[0]][1]

    def uses(self) -> tuple[WaiverUse, ...]:
        return tuple(
            WaiverUse(
                pattern=pattern,
                reason=waiver.reason,
                who=waiver.who,
                until=waiver.until,
                state=self._state(number, waiver),
                waives=self._waived[number],
            )
            for number, (pattern, waiver) in enumerate(self._all)
        )

    def _state(self, number: int, waiver: Waiver) -> WaiverState:
        if self._has_expired(waiver):
            return "expired"
        return "in force" if number in self._matched else "matches nothing"

    def _has_expired(self, waiver: Waiver) -> bool:
        return waiver.until is not None and waiver.until < self._today
