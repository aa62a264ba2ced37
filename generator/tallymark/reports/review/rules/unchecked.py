"""What a review could not check, in a sentence each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from tallymark.core.wording import counted, listed
from tallymark.reports.review.model import Finding
from tallymark.reports.review.rules.outcomes import Ledgers, lapsed_promises
from tallymark.reports.review.rules.source.change import TestChange


def unchecked(
    change: TestChange,
    ledgers: Ledgers,
    findings: Sequence[Finding],
    unread_documents: Mapping[str, str],
    is_shallow: bool,
) -> Iterator[str]:
    by_cause = defaultdict(list)
    for path, why in sorted({**change.unread, **unread_documents}.items()):
        by_cause[why].append(path)
    for why, paths in by_cause.items():
        yield f"{listed(paths, 3)}: {why.rstrip('.')}."
    if not ledgers.has_results:
        yield "Whether the tests pass: there are no results of the code as it is."
    if ledgers.baseline is None:
        yield "Whether a promise lost its proof: no reckoning of the base is stored."
    reported = {it.subject for it in findings if it.kind == "promise-unproved"}
    if lapsed := [row.id for row in lapsed_promises(ledgers) if row.id not in reported]:
        promises = counted(len(lapsed), "promise")
        yield f"{promises} proved before, whose tests gave no verdict now: {listed(lapsed, 3)}."
    if is_shallow and any(it.blocks or it.kind == "tick-unsupported" for it in findings):
        yield "Earlier commits, with their trailers and their work on tasks: the clone is shallow."
