"""Fuzz targets for the source index, one for each language, and for a review's rules."""

from contextlib import suppress

from support.languages import LANGUAGES
from tallymark.core.text import decode
from tallymark.readers.source.parse import NotRead, parse_code, parse_definitions, parse_uses
from tallymark.reports.review.rules.source import assertions, exclusions, marks, rows
from tallymark.reports.review.rules.source.change import TestChange
from tallymark.reports.review.rules.source.pairing import pair_tests


def _target(language):
    path, first = language.path, language.tests()[0]
    edits = (language.skipped, language.conditionally_skipped, language.focused or ("", ""))
    seeds = [language.holding([first.replace(*edit, 1)]) for edit in edits]
    seeds.append(language.code(["total"]))
    before = {path: parse_code(path, language.holding(language.tests()))}

    def parse(data, folder):
        text = decode(data, path)
        with suppress(NotRead):
            parse_uses(path, text, ["total"])
            parse_definitions(path, text)
            change = TestChange(before, {path: parse_code(path, text)}, {}, "", ())
            pairing = pair_tests(change)
            list(marks.skipped_tests(change, pairing))
            list(rows.lost_rows(change, pairing))
            list(assertions.weakened_tests(assertions.edits_of(change, pairing), pairing, ()))

    return parse, [seed.encode() for seed in seeds]


def _settings(data, folder):
    list(exclusions.excluded_tests({}, {"a.py": decode(data, "a.py")}, ["tests/test_a.py"]))


TARGETS = {name: _target(language) for name, language in LANGUAGES.items()}
TARGETS["settings"] = (
    _settings,
    [b"addopts = -k 'not a' --ignore=tests", b"coverage: {exclude: ['a']}\nexclude: ['**/t*']"],
)
