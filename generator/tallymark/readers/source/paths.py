"""Which files may hold tests, as far as their paths tell."""

import re
from collections.abc import Collection, Iterable
from fnmatch import translate

from tallymark.evidence.file_kinds import FOREIGN_FOLDERS, is_test, tested_stem
from tallymark.readers.source.languages import rules_for

_FIXTURE_FOLDER = re.compile(
    r"(?:^|/)(?:_*(?:\w+[_-])?fixtures?_*|test[_-]?data|example_scripts|(?:test|src/\w+)/resources"
    r"|\{\{[^/]*)/"
)
_EXAMPLE_FOLDER = re.compile(r"(?:^|/)(?:examples?|samples?|templates?)/")
# In a folder of tests, these are data or support unless they are named as tests.
_SELDOM_TESTS = (".sql", ".proto", ".tf", ".h", ".hpp", ".pyi", ".sh", ".vue", ".svelte")
_TEST_SIDE = re.compile(r"(?:^|/)(?:tests?|testing|__tests__|e2e|spec)/|(?:^|/)conftest\.py$")


def own_paths(paths: Iterable[str]) -> list[str]:
    """Less other people's code, and names that cannot stand in a record."""
    foreign = frozenset(FOREIGN_FOLDERS)
    return [p for p in paths if foreign.isdisjoint(p.split("/")[:-1]) and p.isprintable()]


def paths_with_tests(paths: Iterable[str], exclude: Collection[str] = ()) -> list[str]:
    """In any language. `exclude` holds globs of files and folders that hold no tests."""
    globs = [glob for given in exclude for glob in (given, f"{given.rstrip('/')}/*")]
    excluded = re.compile("|".join(map(translate, globs)) or "(?!)")
    return [path for path in own_paths(paths) if _may_hold_tests(path) and not excluded.match(path)]


def is_fixture(path: str) -> bool:
    """Tests there are data for other tests."""
    return _FIXTURE_FOLDER.search(_without_package(path)) is not None


def is_example(path: str) -> bool:
    """Tests there may be those of another project, which the usual run leaves out."""
    return _EXAMPLE_FOLDER.search(_without_package(path)) is not None


def is_test_side(path: str) -> bool:
    """It holds tests, or what supports them, and no code under test."""
    return bool(_TEST_SIDE.search(path)) or (not path.endswith(".rs") and _may_hold_tests(path))


def _may_hold_tests(path: str) -> bool:
    rules = rules_for(path)
    if rules:
        return bool(rules.test_paths.search(path))
    return is_test(path) and (tested_stem(path) is not None or not path.endswith(_SELDOM_TESTS))


def _without_package(path: str) -> str:
    """`com/example` is no folder of examples."""
    return re.sub(r"/(?:java|kotlin)/.*", "/", path)
