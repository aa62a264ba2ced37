"""Holds the reckoning that is about to be published to the last one that was."""

from collections.abc import Container, Iterator

from tallymark.archive.store import Archive
from tallymark.collect import Collected
from tallymark.core import layout
from tallymark.project.session import Session
from tallymark.publish.public import has_private_rows
from tallymark.reports.reckoning.load.past import find_baseline
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.run import compared


def hold_to_published(session: Session, collected: Collected, published: Container[str]) -> None:
    """Stores the run anew where it never met the published baseline, and that matters.

    That befalls a run that lost a race, and one whose baseline was made here before the pull.
    Left alone, either would become the next baseline, and a row could leave unnoticed.
    """
    for index, report in enumerate(collected.reports):
        run = report.record
        if not isinstance(run, Reckoning) or layout.record_path(run.kind, run.id) in published:
            continue
        baseline = find_baseline(session.archive, among=_comparable(session.archive, published))
        if baseline is None or baseline.id in _baselines(session.archive, run):
            continue
        held = compared(run, baseline)
        if any(each.tripped or each.partial for each in (run, held)):
            # The next run follows the latest to its baseline, so this must come after the winner.
            latest = session.archive.entries("reckoning")[-1]
            moment = {"date": latest.date, "created": latest.created}
            collected.reports[index] = session.keep(held.model_copy(update=moment))
            collected.tripped = held.tripped


def _comparable(archive: Archive, published: Container[str]) -> set[str]:
    entries = archive.entries("reckoning")
    return {e.file for e in entries if e.file in published and not has_private_rows(e)}


def _baselines(archive: Archive, run: Reckoning) -> Iterator[str]:
    """The run's baseline, the baseline of that, and so on."""
    earlier = {entry.id: entry.highlights.baseline for entry in archive.entries("reckoning")}
    name = run.baseline
    while name:
        yield name
        name = earlier.pop(name, None)
