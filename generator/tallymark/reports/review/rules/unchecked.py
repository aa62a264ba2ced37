"""What a review could not check, in a sentence each."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from tallymark.core.wording import counted, listed
from tallymark.reports.review.model import Finding
from tallymark.reports.review.rules.ledgers import Ledgers
from tallymark.reports.review.rules.proofs import lapsed_promises
from tallymark.reports.review.rules.source.change import TestChange


def unchecked(
    change: TestChange,
    ledgers: Ledgers,
    findings: Sequence[Finding],
    unread_documents: Mapping[str, str],
    base: str,
    is_shallow: bool,
) -> Iterator[str]:
    by_cause = defaultdict(list)
    for path, why in sorted({**change.unread, **unread_documents}.items()):
        by_cause[why].append(path)
    for why, paths in by_cause.items():
        yield f"{listed(paths, 3)}: {why.rstrip('.')}."
    yield from _of_results(ledgers)
    if ledgers.baseline is None:
        yield "Whether a promise lost its proof: no reckoning of the base is stored."
    elif ledgers.baseline.commit != base and ledgers.current:
        yield (
            f"What passed at the base itself: the last reckoning before it is of "
            f"{(ledgers.baseline.commit or 'no commit')[:9]}, and stands in for it."
        )
    reported = {it.subject for it in findings if it.kind == "promise-unproved"}
    reported.update(row.id for row in ledgers.now.values() if row.class_ == "waived")
    if lapsed := [row.id for row in lapsed_promises(ledgers) if row.id not in reported]:
        promises = counted(len(lapsed), "promise")
        yield f"{promises} proved before, whose tests gave no verdict now: {listed(lapsed, 3)}."
    if is_shallow and any(it.blocks or it.kind == "tick-unsupported" for it in findings):
        yield "Earlier commits, with their trailers and their work on tasks: the clone is shallow."


def _of_results(ledgers: Ledgers) -> Iterator[str]:
    current = ledgers.current
    stale = [it for it in (current.inputs if current else ()) if it.stale]
    if stale:
        which = "some tests" if ledgers.has_results else "the tests"
        yield f"Whether {which} pass: {stale[0].path} is stale, as {stale[0].stale}."
    elif not ledgers.has_results:
        yield "Whether the tests pass: there are no results."
    if current and ledgers.has_results and current.source and current.source.no_result:
        yield f"{counted(current.source.no_result, 'test')} that no result names."


def unread_inputs(ledgers: Ledgers, changed: Collection[str]) -> dict[str, str]:
    """Files that look like results, and the documents that the change touched."""
    unread = ledgers.current.unreadable if ledgers.current else ()
    return {it.path: it.cause for it in unread if it.path in changed or not it.path.endswith(".md")}
