"""Lifts blocks by waivers and acceptances. The finding stays, with the reason."""

import datetime as dt
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tallymark.evidence.matching import spelling
from tallymark.evidence.matching.matches import Matches
from tallymark.evidence.promises import Waiver
from tallymark.reports.review.model import Finding


@dataclass(frozen=True)
class Acceptance:
    reason: str
    stood: Collection[tuple[str, str]] | None = None
    """The kind and subject of each finding when it was given. None where that is now."""


def lifted(
    finding: Finding,
    waivers: Sequence[Waiver],
    acceptances: Sequence[Acceptance],
    matches: Matches,
    today: dt.date,
) -> Finding:
    if not finding.blocks:
        return finding
    waived = (
        f"waived by {waiver.who}: {waiver.reason}"
        for waiver in waivers
        if waiver.until is None or waiver.until >= today
        if any(_names(pattern, finding.subject, matches) for pattern in waiver.patterns)
    )
    key = finding.kind, finding.subject
    accepted = (
        f"accepted: {it.reason}" for it in acceptances if it.stood is None or key in it.stood
    )
    reason = next(iter((*waived, *accepted)), None)
    return finding.model_copy(update={"blocks": False, "lifted": reason}) if reason else finding


def _names(pattern: str, subject: str, matches: Matches) -> bool:
    """A waiver may spell a test as its source does, or as its runner does."""
    if "*" in pattern:
        pieces = [spelling.folded(piece) for piece in pattern.split("*")]
        if spelling.fits_template(pieces, spelling.folded(subject)):
            return True
    plain = re.sub(r"\[?\*\]?$", "", pattern)
    return pattern == subject or any(test.id == subject for test in matches.tests_of(plain))
