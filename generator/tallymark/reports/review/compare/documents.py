"""Compares the specs, task lists, plans, ties and waivers of two trees."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from tallymark.core.errors import InputError
from tallymark.evidence.promises import WAIVER_FILES
from tallymark.evidence.specs import Task
from tallymark.project.session import Session
from tallymark.readers import waivers
from tallymark.readers.citations import ties_file
from tallymark.readers.specs.checks import check_tasks
from tallymark.reports.review.load import documents
from tallymark.reports.review.load.diff import Diff
from tallymark.reports.review.load.plans import changed_plans, own_plans
from tallymark.reports.review.model import Finding
from tallymark.reports.review.rules.ledgers import Ledgers
from tallymark.reports.review.rules.plans import strayed
from tallymark.reports.review.rules.promises import added_ties, added_waivers, changed_promises
from tallymark.reports.review.rules.ticks import files_of, newly_ticked, unsupported_ticks


def compare_documents(session: Session, diff: Diff, ledgers: Ledgers) -> list[Finding]:
    """Why a document was not read is then in `diff.new.unread`."""
    settings = session.settings
    plans = changed_plans(session, diff)
    ticked = newly_ticked(*documents.tasks(diff, plans))
    own = own_plans(session, diff, plans, {task.path for task in ticked})
    findings = [*_ticks(diff, ticked, ledgers), *strayed(own, diff.paths)]
    depth = settings.limits.depth
    waiver_files = [settings.waivers] if settings.waivers else WAIVER_FILES
    comparisons: tuple[Callable[[], Iterable[Finding]], ...] = (
        lambda: changed_promises(*documents.promises(diff, settings)),
        lambda: added_ties(
            *documents.sides(diff, [ties_file.FILE], partial(ties_file.read, depth=depth))
        ),
        lambda: added_waivers(
            *documents.sides(diff, waiver_files, partial(waivers.read, depth=depth))
        ),
    )
    for compare in comparisons:
        try:
            findings += compare()
        except InputError as error:
            diff.new.unread[error.path or "A document"] = error.cause
    return findings


def _ticks(diff: Diff, ticked: Sequence[Task], ledgers: Ledgers) -> Iterator[Finding]:
    checks = check_tasks(diff.after, ticked)
    files: dict[str, list[str]] = defaultdict(list)
    for task in ticked:
        files[task.path] += files_of(checks[task.id])
    worked_on = {path: documents.worked_on(diff, path, named) for path, named in files.items()}
    rows = (ledgers.now.get(task.id) for task in ticked if ledgers.has_results)
    failing = {row.id: "what it names fails" for row in rows if row and row.class_ == "undecided"}
    return unsupported_ticks(ticked, checks, worked_on, failing)
