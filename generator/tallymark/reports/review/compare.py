"""Compares the tests and the documents of two trees."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from tallymark.core.errors import InputError
from tallymark.evidence.file_kinds import is_test
from tallymark.evidence.specs import Task
from tallymark.project.session import Session
from tallymark.readers import waivers
from tallymark.readers.source.paths import paths_with_tests
from tallymark.readers.specs.checks import check_tasks
from tallymark.reports.review.load import documents
from tallymark.reports.review.load.diff import Diff
from tallymark.reports.review.load.plans import changed_plans, own_plans
from tallymark.reports.review.load.removed_code import load_removed_code
from tallymark.reports.review.load.tests import find_helpers, load_tests
from tallymark.reports.review.model import Finding
from tallymark.reports.review.rules.outcomes import Ledgers
from tallymark.reports.review.rules.plans import strayed
from tallymark.reports.review.rules.promises import added_waivers, changed_promises
from tallymark.reports.review.rules.source.assertions import (
    calls_in_place_of_assertions,
    edits_of,
    weakened_helpers,
    weakened_tests,
)
from tallymark.reports.review.rules.source.change import TestChange
from tallymark.reports.review.rules.source.deletions import deleted_tests, used_words
from tallymark.reports.review.rules.source.exclusions import RUNNER_SETTINGS, excluded_tests
from tallymark.reports.review.rules.source.marks import focused_tests, skipped_tests
from tallymark.reports.review.rules.source.pairing import Pairing, pair_tests
from tallymark.reports.review.rules.source.rows import deleted_rows, lost_rows, skipped_rows
from tallymark.reports.review.rules.ticks import files_of, newly_ticked, unsupported_ticks


@dataclass(frozen=True)
class ComparedTests:
    change: TestChange
    pairing: Pairing
    findings: list[Finding]


def compare_tests(diff: Diff, exclude: Collection[str] = ()) -> ComparedTests:
    change = load_tests(diff, exclude)
    pairing = pair_tests(change)
    edits = edits_of(change, pairing)
    helpers = find_helpers(diff, calls_in_place_of_assertions(edits))
    findings = [
        *skipped_tests(change, pairing),
        *skipped_rows(pairing),
        *_exclusions(diff, exclude),
        *focused_tests(pairing),
        *weakened_tests(edits, pairing, helpers),
        *weakened_helpers(change),
    ]
    rows = list(lost_rows(change, pairing))
    if pairing.gone or rows:
        used = {word for it in pairing.gone for word in used_words(it, change)}
        used.update(word for it in rows for row in it.rows for word in row.words)
        removed = load_removed_code(diff, change, used)
        findings += (*deleted_tests(change, pairing, removed), *deleted_rows(rows, removed))
    return ComparedTests(change, pairing, findings)


def _exclusions(diff: Diff, exclude: Collection[str]) -> Iterator[Finding]:
    before, after = diff.texts(filter(RUNNER_SETTINGS.search, diff.paths))
    staying = sorted(diff.old_files & diff.new_files) if after else []
    return excluded_tests(before, after, list(filter(is_test, paths_with_tests(staying, exclude))))


@dataclass(frozen=True)
class ComparedDocuments:
    findings: list[Finding]
    unread: dict[str, str]


def compare_documents(session: Session, diff: Diff, ledgers: Ledgers) -> ComparedDocuments:
    settings = session.settings
    plans = changed_plans(session, diff)
    ticked = newly_ticked(*documents.tasks(diff, plans))
    own = own_plans(session, diff, plans, {task.path for task in ticked})
    findings = [*_ticks(diff, ticked, ledgers), *strayed(own, diff.paths)]
    depth, unread = settings.limits.depth, {}
    waiver_files = [settings.waivers] if settings.waivers else waivers.PLACES
    comparisons: tuple[Callable[[], Iterable[Finding]], ...] = (
        lambda: changed_promises(*documents.promises(diff, settings)),
        lambda: added_waivers(
            *documents.sides(diff, waiver_files, partial(waivers.read, depth=depth))
        ),
    )
    for compare in comparisons:
        try:
            findings += compare()
        except InputError as error:
            unread[error.path or "A document"] = error.cause
    return ComparedDocuments(findings, diff.new.unread | unread)


def _ticks(diff: Diff, ticked: Sequence[Task], ledgers: Ledgers) -> Iterator[Finding]:
    checks = check_tasks(diff.after, ticked)
    files: dict[str, list[str]] = defaultdict(list)
    for task in ticked:
        files[task.path] += files_of(checks[task.id])
    worked_on = {path: documents.worked_on(diff, path, named) for path, named in files.items()}
    rows = (ledgers.now.get(task.id) for task in ticked if ledgers.has_results)
    failing = {row.id: "what it names fails" for row in rows if row and row.class_ == "undecided"}
    return unsupported_ticks(ticked, checks, worked_on, failing)
