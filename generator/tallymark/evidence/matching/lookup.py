"""Finds the tests that a case's id may mean."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tallymark.evidence.file_kinds import folder_of, is_source, stem
from tallymark.evidence.matching import spelling
from tallymark.evidence.matching.expected import Expected
from tallymark.evidence.source import SourceFile

_GO_TEST = re.compile(r"(?:Test|Example|Fuzz)\w*(?:/.*)?", re.S)
_WORD_START = re.compile(r"(?<=\s)\S|(?<=::)")
_MOST_WORDS = 60


class _Key(NamedTuple):
    """One way to end a test's full name."""

    expected: Expected
    left_out: int
    """How many of its outer names the key lacks, counting those of its module."""
    has_groups: bool


class Lookup:
    def __init__(self, expected: Sequence[Expected]) -> None:
        self._expected = expected
        self._by_id: dict[str, list[Expected]] = defaultdict(list)
        self._files: dict[str, dict[str, SourceFile]] = defaultdict(dict)
        self._by_path: dict[str, list[Expected]] = defaultdict(list)
        self._keys: dict[frozenset[str] | None, dict[str, list[_Key]]] = {}
        for it in expected:
            self._by_path[it.file.path].append(it)
            self._by_id[it.test.id].append(it)
        for file in {it.file.path: it.file for it in expected}.values():
            self._files[stem(file.path)][file.path] = file
        self._paths: dict[str, frozenset[str] | None] = {}

    def exact(self, case_id: str) -> list[Expected]:
        """Those whose whole name the case has, else whose template fits it best."""
        if self._rules_out(case_id):
            return []
        case_id = spelling.without_number(case_id)
        plain = case_id.partition("[")[0] if ".py::" in case_id else case_id
        if found := self._by_id.get(plain):
            return found
        suite, _, name = case_id.partition("::")
        if _GO_TEST.fullmatch(name) and not is_source(suite) and (found := self._go(suite, name)):
            return found
        keys = (
            [key for key in self._keys_in(suite, text, fits) if _is_whole(key, with_suite)]
            for text, fits, with_suite in self._texts(case_id)
        )
        return _nearest(next(filter(None, keys), []), suite) or self._by_template(case_id)

    def loose(self, case_id: str, taken: Collection[Expected]) -> list[Expected]:
        """Those, not yet taken, whose name ends as the case's does.

        Some runners leave groups out, and a helper that declares tests cannot see its groups.
        """
        if self._rules_out(case_id):
            return []
        case_id = spelling.without_number(case_id)
        suite, _, name = case_id.partition("::")
        texts = [(text, fits) for text, fits, with_suite in self._texts(case_id) if with_suite]
        if self.paths(suite):
            starts = [found.start() for found in _WORD_START.finditer(name)][-_MOST_WORDS:]
            texts += [(name[start:], _is_titled) for start in starts]
        for text, fits in texts:
            keys = self._keys_in(suite, text, fits)
            free = [key for key in keys if key.expected not in taken]
            if found := [key for key in free if key.expected.file.language != "python"]:
                return _nearest(found, suite)
        return []

    def paths(self, suite: str) -> frozenset[str] | None:
        """The files that a suite may be. None where it is not named as a file."""
        if suite not in self._paths:
            is_file = is_source(suite) or suite.endswith((".feature", ".cts"))
            self._paths[suite] = self._paths_of(suite) if is_file else None
        return self._paths[suite]

    def go_folder(self, package: str) -> str | None:
        """The folder that ends an import path. The root is never known by its name."""
        parts = package.split("/")
        tails = ("/".join(parts[start:]) for start in range(len(parts)))
        return next((tail for tail in tails if tail in self._go_folders), None)

    def _rules_out(self, case_id: str) -> bool:
        """Whether the source has no tests, or none in the file that the id names."""
        return not self._expected or self.paths(case_id.partition("::")[0]) == frozenset()

    def _paths_of(self, suite: str) -> frozenset[str]:
        namesakes = self._files.get(stem(suite), {})
        if suite in namesakes:
            return frozenset([suite])
        fitting = [p for p in namesakes if f"/{p}".endswith(f"/{suite}") or suite.endswith(f"/{p}")]
        # TypeScript may be run from where it was compiled to.
        compiled = (p for p in namesakes if suite.endswith("js") and p.endswith(("ts", "tsx")))
        return frozenset(fitting or compiled)

    def _texts(self, case_id: str) -> Iterator[tuple[str, spelling.Fits, bool]]:
        """What to look up, and whether it still says where the test is."""
        suite, _, name = case_id.partition("::")
        for text, fits in spelling.readings(name or suite):
            if self.paths(suite) is not None or not name:
                yield text, fits, True
                continue
            # Less a fixture's arguments, and then less a monorepo's package.
            for place in dict.fromkeys((suite, suite.partition("(")[0].rpartition("/")[2])):
                yield f"{place}::{text}", fits, True
            yield re.sub(r"^bin/[\w-]+::", "", text), fits, False

    def _keys_in(self, suite: str, text: str, fits: spelling.Fits) -> list[_Key]:
        keys = self._keys_of(self.paths(suite))
        return [key for key in keys.get(spelling.folded(text), ()) if fits(key.expected)]

    def _by_template(self, case_id: str) -> list[Expected]:
        suite = case_id.partition("::")[0]
        paths = self.paths(suite)
        keys = {spelling.folded(text) for text, _, _ in self._texts(case_id)}
        fitting = [
            _Key(expected, -sum(map(len, pieces)), True)
            for path in (self._templates if paths is None else paths)
            for expected, pieces in self._templates.get(path, ())
            if (paths or any(pieces)) and any(spelling.fits_template(pieces, key) for key in keys)
        ]
        return _nearest(fitting, suite)

    def _go(self, package: str, name: str) -> list[Expected]:
        """The deepest subtest that the source names. A suite's methods run under another test."""
        parts = re.sub(r"#\d\d+(?=/|$)", "", name).split("/")[:_MOST_WORDS]
        folder = self.go_folder(package)
        spans = [(start, end) for end in range(len(parts), 0, -1) for start in (0, 1)]
        for start, end in spans:
            keys = [
                _Key(it, 0, True)
                for it in self._go_tests.get("/".join(parts[start:end]), ())
                if folder in (None, folder_of(it.file.path)) and (not start or it.test.may_not_run)
            ]
            if keys:
                at_root = [key for key in keys if "/" not in key.expected.file.path]
                return _nearest(at_root or keys, package)
        return []

    def _keys_of(self, paths: frozenset[str] | None) -> dict[str, list[_Key]]:
        """Of the tests in those files, or of all."""
        if paths in self._keys:
            return self._keys[paths]
        keys = self._keys[paths] = defaultdict(list)
        chosen = self._by_path if paths is None else sorted(paths)
        for it in (it for path in chosen for it in self._by_path[path]):
            module = spelling.module_of(it)
            for names in spelling.spellings(it) if it.file.language != "go" else ():
                key = ""
                for left_out, name in reversed(list(enumerate((*module, *names)))):
                    key = spelling.folded(name) + key
                    keys[key].append(_Key(it, left_out, left_out <= len(module)))
        return keys

    @cached_property
    def _templates(self) -> dict[str, list[tuple[Expected, list[str]]]]:
        templates = defaultdict(list)
        for it in self._expected:
            if (pieces := spelling.template(it)) and len(pieces) > 1:
                templates[it.file.path].append((it, pieces))
        return templates

    @cached_property
    def _go_tests(self) -> dict[str, list[Expected]]:
        tests = defaultdict(list)
        for it in self._expected:
            if it.file.language == "go":
                tests[re.sub(r"\s", "_", "/".join(it.test.names))].append(it)
        return tests

    @cached_property
    def _go_folders(self) -> frozenset[str]:
        return frozenset(
            folder_of(it.file.path) for it in self._expected if it.file.language == "go"
        )


def _is_titled(expected: Expected) -> bool:
    return expected.file.language in spelling.TITLED


def _is_whole(key: _Key, with_suite: bool) -> bool:
    """With its suite set aside, a case must give all of the name: it may be another module's."""
    return key.has_groups if with_suite else key.left_out == 0


def _nearest(keys: Sequence[_Key], suite: str) -> list[Expected]:
    """Those that leave least out, and of them, those whose path shares most with the suite."""
    if len(keys) < 2:
        return [key.expected for key in keys]
    words = _words(suite)
    ranks = [
        (key.left_out, -len(words & _words(folder_of(key.expected.file.path)))) for key in keys
    ]
    best = min(ranks)
    return list({key.expected: None for key, rank in zip(keys, ranks, strict=True) if rank == best})


def _words(place: str) -> set[str]:
    return set(re.split(r"[/.]", place.replace("-", "_")))
