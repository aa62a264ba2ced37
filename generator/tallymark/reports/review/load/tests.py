"""Parses the changed files of tests, on both sides."""

from collections.abc import Collection, Mapping

from tallymark.evidence.source import FileCode
from tallymark.readers.source.languages import rules_for
from tallymark.readers.source.parse import NotRead, parse_code
from tallymark.readers.source.paths import is_fixture, paths_with_tests
from tallymark.reports.review.load.diff import Diff
from tallymark.reports.review.rules.change import TestChange


def load_tests(diff: Diff, exclude: Collection[str]) -> TestChange:
    paths = [path for path in paths_with_tests(diff.paths, exclude) if not is_fixture(path)]
    old, new = diff.texts(filter(rules_for, paths))
    unread = {path: "its language is not read" for path in paths if not rules_for(path)}
    unread |= {p: why for p, why in (diff.old.unread | diff.new.unread).items() if p in paths}
    before, after = _parsed(old, unread), _parsed(new, unread)
    return TestChange(
        before={path: file for path, file in before.items() if path not in unread},
        after={path: file for path, file in after.items() if path not in unread},
        unread=unread,
    )


def _parsed(texts: Mapping[str, str], unread: dict[str, str]) -> dict[str, FileCode]:
    files = {}
    for path, text in texts.items():
        try:
            files[path] = parse_code(path, text)
        except NotRead as why:
            unread[path] = str(why)
    return files
