"""Promises that lost their proof, or gained it, since the reckoning of the base."""

from collections.abc import Iterator, Sequence

from tallymark.core.wording import listed
from tallymark.evidence.source import Group, SourceTest
from tallymark.reports.reckoning.model.row import Row
from tallymark.reports.review.model import Finding
from tallymark.reports.review.rules.ledgers import Ledgers, fails, matches_of
from tallymark.reports.review.rules.source.change import TestChange
from tallymark.reports.review.rules.source.pairing import Pairing

_PROVED = ("verified-done", "retirable")


def lapsed_promises(ledgers: Ledgers) -> list[Row]:
    """Those that were proved, as they were, and are not now."""
    return [
        old
        for old in ledgers.before.values()
        if old.entity == "requirement" and old.class_ in _PROVED
        if (now := ledgers.now.get(old.id)) and now.class_ not in _PROVED
    ]


def unproved_promises(
    ledgers: Ledgers, change: TestChange, pairing: Pairing, findings: Sequence[Finding]
) -> Iterator[Finding]:
    """A promise whose tests were only not run again has lost nothing through the change."""
    matches = matches_of(change.before)
    # A skip under a condition has taken the proof only if the results show that it applied.
    certain = (it for it in findings if it.blocks or ledgers.has_results)
    flagged = {it.subject for it in certain if it.kind in ("test-skipped", "test-emptied")}
    silenced = flagged | {old.test.id for old, new in pairing.kept if new.test.id in flagged}
    failing = {row.id for row in ledgers.cases() if fails(row)}
    deleted = {it.test.id for it in pairing.gone}
    for old in lapsed_promises(ledgers):
        now = ledgers.now[old.id]
        tests = [{it.id for it in matches.tests_of(case)} for case in old.cited]
        causes = {
            "a test of it fails": not failing.isdisjoint(now.cited)
            or (ledgers.has_results and now.class_ == "broken"),
            "a test of it was skipped or emptied": any(it & silenced for it in tests),
            "its tests were deleted": tests and all(it & deleted for it in tests),
            "no test cites it now": not now.cited and (ledgers.has_results or any(tests)),
        }
        if why := next((cause for cause, holds in causes.items() if holds), None):
            yield Finding(
                kind="promise-unproved",
                blocks=True,
                subject=now.id,
                path=now.path,
                line=now.line,
                text=f"It was proved, and {why}.",
            )


def new_citations(ledgers: Ledgers, change: TestChange, pairing: Pairing) -> Iterator[Finding]:
    """A test that was there now cites a promise. A new test that does so is only a gain."""
    matches = matches_of(change.after)
    relabelled = {
        new.test.id for old, new in pairing.kept if _labels(old.test) != _labels(new.test)
    }
    for row in ledgers.now.values() if relabelled else ():
        old = ledgers.before.get(row.id)
        cases = [it for it in row.cited if old and it not in old.cited and it in ledgers.before]
        tests = [it for case in cases for it in matches.tests_of(case) if it.id in relabelled]
        if row.entity == "requirement" and tests:
            names = listed(list(dict.fromkeys(f"`{it.name}`" for it in tests)), 3)
            yield Finding(
                kind="promise-changed",
                blocks=False,
                subject=row.id,
                path=tests[0].path,
                line=tests[0].line,
                text=f"It is now tied to {names}, which the base had without that tie.",
            )


def newly_proved(ledgers: Ledgers) -> list[str]:
    return [
        row.id
        for row in (ledgers.now.values() if ledgers.baseline and ledgers.has_results else ())
        if row.entity == "requirement" and row.class_ in _PROVED
        if row.id not in ledgers.before or ledgers.before[row.id].class_ not in _PROVED
    ]


def _labels(test: SourceTest) -> list[str]:
    owners: tuple[SourceTest | Group, ...] = (test, *test.groups)
    return [it.text for owner in owners for it in owner.annotations]
