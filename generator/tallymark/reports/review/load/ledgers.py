"""The reckonings that a review uses where it can: the merge base's, and the working tree's."""

from tallymark.project.session import Session
from tallymark.readers.results import discovery
from tallymark.reports.reckoning.load.past import baseline_at
from tallymark.reports.review.rules.ledgers import Ledgers


def load_ledgers(session: Session, base: str) -> Ledgers:
    """The working tree's costs a reading of every test, so it is made only where it can tell."""
    baseline = baseline_at(session, base)
    has_promises = baseline and any(row.entity == "requirement" for row in baseline.rows)
    if not (has_promises or session.settings.results or _may_have_results(session)):
        return Ledgers(baseline, None, has_results=False)
    from tallymark.reports.reckoning.run import working_ledger  # Slow to import.

    current = working_ledger(session)
    return Ledgers(
        baseline, current, any(it.kind == "results" and not it.stale for it in current.inputs)
    )


def _may_have_results(session: Session) -> bool:
    found = set(discovery.candidates(session.tree.files_with_ignored))
    return bool(found and found.difference(session.git.paths("ls-files", "-z", "--cached")))
