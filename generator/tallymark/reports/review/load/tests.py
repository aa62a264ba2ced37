"""Parses the changed files of tests, on both sides."""

import re
from collections.abc import Collection, Iterator, Mapping

from tallymark.evidence.file_kinds import base_name
from tallymark.evidence.source import FileCode, TestCode
from tallymark.readers.source.blobs import Blobs
from tallymark.readers.source.languages import rules_for
from tallymark.readers.source.parse import NotRead, parse_code
from tallymark.readers.source.paths import is_fixture, is_test_side, paths_with_tests
from tallymark.reports.review.load.diff import Diff
from tallymark.reports.review.rules.source.change import TestChange

# Each is a search of all the tests' text.
_MOST_SOUGHT = 200


def load_tests(diff: Diff, exclude: Collection[str]) -> TestChange:
    paths = [path for path in paths_with_tests(diff.paths, exclude) if not is_fixture(path)]
    old, new = diff.texts(filter(rules_for, paths))
    unread = {path: "its language is not read" for path in paths if not rules_for(path)}
    unread |= {p: why for p, why in (diff.old.unread | diff.new.unread).items() if p in paths}
    before, after = _parsed(old, unread), _parsed(new, unread)
    present = {base_name(path) for path in paths if path in diff.new_files}
    return TestChange(
        before={path: file for path, file in before.items() if path not in unread},
        after={path: file for path, file in after.items() if path not in unread},
        unread=unread,
        unread_text="\n".join(text for path, text in new.items() if path in unread),
        unread_deleted=[path for path in unread if base_name(path) not in present],
    )


def find_helpers(diff: Diff, names: Collection[str]) -> set[str]:
    """Those of the names that some unchanged file on the tests' side defines. None is parsed."""
    wanted = "|".join(map(re.escape, names))
    defines = re.compile(rf"\b(?:def|fn|fun|func|function|const|void|macro_rules!) ({wanted})\b")
    texts = _unchanged(diff) if names else ()
    return {name for _, text in texts for name in defines.findall(text)}


def find_copies(diff: Diff, gone: Collection[TestCode]) -> list[TestCode]:
    """The tests of each unchanged file that may hold a copy of one that went."""
    signs = [
        (it.test.name, max(map(str.strip, it.code.text.split("\n")[1:]), key=len, default=""))
        for it in gone
    ]
    texts = {
        path: text
        for path, text in (_unchanged(diff) if gone else ())
        if any(line in text and name in text for name, line in signs[:_MOST_SOUGHT])
    }
    return [test for file in _parsed(texts, {}).values() for test in file.tests]


def _unchanged(diff: Diff) -> Iterator[tuple[str, str]]:
    paths = filter(is_test_side, sorted(diff.new_files.difference(diff.paths)))
    return Blobs(diff.after).texts(it for it in paths if rules_for(it) and not is_fixture(it))


def _parsed(texts: Mapping[str, str], unread: dict[str, str]) -> dict[str, FileCode]:
    files = {}
    for path, text in texts.items():
        try:
            files[path] = parse_code(path, text)
        except NotRead as why:
            unread[path] = str(why)
    return files
