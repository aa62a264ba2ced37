"""Parses the changed files of tests, on both sides."""

import re
from collections.abc import Collection, Mapping

from tallymark.evidence.file_kinds import base_name
from tallymark.evidence.source import FileCode
from tallymark.readers.source.blobs import Blobs
from tallymark.readers.source.languages import rules_for
from tallymark.readers.source.parse import NotRead, parse_code
from tallymark.readers.source.paths import is_fixture, is_test_side, paths_with_tests
from tallymark.reports.review.load.diff import Diff
from tallymark.reports.review.rules.source.change import TestChange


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
    paths = (
        it for it in diff.new_files.difference(diff.paths) if rules_for(it) and is_test_side(it)
    )
    texts = Blobs(diff.after).texts(paths if names else ())
    return {name for _, text in texts for name in defines.findall(text)}


def _parsed(texts: Mapping[str, str], unread: dict[str, str]) -> dict[str, FileCode]:
    files = {}
    for path, text in texts.items():
        try:
            files[path] = parse_code(path, text)
        except NotRead as why:
            unread[path] = str(why)
    return files
