"""Finds a hotspot's tests in a reckoning."""

from tallymark.evidence.file_kinds import (
    base_name,
    folder_of,
    is_source,
    stem,
    tested_stem,
)
from tallymark.reports.reflection.model.hotspots import HotspotTests
from tallymark.reports.reflection.sections.evidence import (
    Verdicts,
)

_NAMED_BY_FOLDER = frozenset({"__init__", "index", "mod"})


def tests_of(path: str, verdicts: Verdicts) -> HotspotTests | None:
    """The cases of the file itself, or of the test files that are named after it."""
    folder = folder_of(path)
    name = (base_name(folder) if stem(path) in _NAMED_BY_FOLDER else stem(path)).lower()
    namesakes = [t for t in verdicts.by_file if is_source(path) and tested_stem(t) == name]
    beside = [test for test in namesakes if folder_of(test) == folder]
    # A Go test lies beside its code. Elsewhere, folders of tests often mirror those of the code.
    mirrored = [test for test in namesakes if base_name(folder_of(test)) == base_name(folder)]
    tests = beside if path.endswith(".go") else beside or mirrored or namesakes
    tests = [path] if path in verdicts.by_file else sorted(tests)
    if not tests:
        return None
    cases, unmeasured = (sum(verdicts.by_file[test][n] for test in tests) for n in (0, 1))
    return HotspotTests(files=tests, cases=cases, unmeasured=unmeasured)
