"""The reckonings that a review uses where it can: the merge base's, and the working tree's."""

from tallymark.project.session import Session
from tallymark.readers.results import discovery
from tallymark.reports.reckoning.load.gather import gather
from tallymark.reports.reckoning.rules.assemble import assemble
from tallymark.reports.reckoning.run import _terms, find_baseline
from tallymark.reports.review.rules.outcomes import Ledgers


def load_ledgers(session: Session, base: str) -> Ledgers:
    """The working tree's costs a reading of every test, so it is made only where it can tell."""
    baseline = find_baseline(session.archive)
    has_promises = baseline and any(row.entity == "requirement" for row in baseline.rows)
    files = session.settings.results or discovery.candidates(session.tree.files_with_ignored)
    if not (has_promises or files):
        return Ledgers(baseline, None, has_results=False)
    current = assemble(gather(session), session.stamp(), _terms(session))
    return Ledgers(baseline, current, any(it.kind == "results" for it in current.inputs))
