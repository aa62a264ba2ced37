"""Compares the tests of two trees."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from tallymark.evidence.file_kinds import is_test
from tallymark.readers.source.paths import paths_with_tests
from tallymark.reports.review.load.diff import Diff
from tallymark.reports.review.load.removed_code import load_removed_code
from tallymark.reports.review.load.tests import find_copies, find_helpers, load_tests
from tallymark.reports.review.model import Finding
from tallymark.reports.review.rules.source.assertions import (
    calls_in_place_of_assertions,
    edits_of,
    weakened_helpers,
    weakened_tests,
)
from tallymark.reports.review.rules.source.change import TestChange
from tallymark.reports.review.rules.source.deletions import (
    deleted_tests,
    deleted_unread_files,
    dropped_subclasses,
    replaced_tests,
    used_words,
)
from tallymark.reports.review.rules.source.exclusions import RUNNER_SETTINGS, excluded_tests
from tallymark.reports.review.rules.source.marks import focused_tests, skipped_tests
from tallymark.reports.review.rules.source.pairing import Pairing, pair_tests
from tallymark.reports.review.rules.source.rows import deleted_rows, lost_rows, skipped_rows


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
        *replaced_tests(pairing),
        *dropped_subclasses(change, pairing),
        *deleted_unread_files(change),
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
        findings += deleted_tests(change, pairing, removed, find_copies(diff, pairing.gone))
        findings += deleted_rows(rows, removed)
    return ComparedTests(change, pairing, findings)


def _exclusions(diff: Diff, exclude: Collection[str]) -> Iterator[Finding]:
    before, after = diff.texts(filter(RUNNER_SETTINGS.search, diff.paths))
    staying = sorted(diff.old_files & diff.new_files) if after else []
    return excluded_tests(before, after, list(filter(is_test, paths_with_tests(staying, exclude))))
