"""Names suites and tests so that they are the same on every machine and in every run."""

import os
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

_ABSOLUTE = re.compile(r"/|[A-Za-z]:/|file:/|~/")
_SOURCE_FILE = re.compile(
    r"\.(?:[cm]?[jt]sx?|py|rb|php|go|rs|exs?|dart|lua|t|sh|bats|feature|vue|svelte|cpp|cc|c)\Z"
)
_TEST_FOLDERS = ("test", "tests", "spec", "__tests__", "e2e")
_TEST_MODULE = re.compile(r"test_\w+|\w+_tests?")
# pytest drops `.py` from the names of files that it collects, and keeps any other ending.
_OTHER_ENDINGS = frozenset({"md", "rst", "txt", "yml", "yaml", "ipynb", "feature", "pyx", "pyi"})


def joined(*parts: str) -> str:
    return "::".join(filter(None, parts))


def suite_and_name(path: Iterable[str], name: str) -> tuple[str, str]:
    """The first of the groups around a test is its suite, and the others are part of its name."""
    groups = filter(None, path)
    return next(groups, ""), joined(*groups, name or "(no name)")


def is_source_file(name: str) -> bool:
    return _SOURCE_FILE.search(name[-10:]) is not None and (" " not in name or "/" in name)


@lru_cache(maxsize=1024)
def portable(path: str) -> str:
    """A relative path with forward slashes. An absolute one differs between machines, so it is
    kept from its last folder of tests on, or else cut to the file's name."""
    path = path.strip().replace("\\", "/").removeprefix("classpath:")
    parts = [part for part in path.split("/") if part not in ("", ".", "..")]
    if _ABSOLUTE.match(path):
        # `/home/test` is a user, and no folder of tests.
        starts = [at for at, part in enumerate(parts) if part in _TEST_FOLDERS and at > 1]
        parts = parts[max(starts, default=-1) :]
    return "/".join(parts)


def in_package(path: str, package: Path | None) -> str:
    """The longest end of another machine's path that is a file of the package."""
    parts = [part for part in path.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    ends = ("/".join(parts[at:]) for at in range(max(len(parts) - 30, 0), len(parts)))
    # Unlike `Path.is_file`, this raises nothing for a name that no file could have.
    found = (end for end in ends if package and ":" not in end and os.path.isfile(package / end))  # noqa: PTH113
    return next(found, portable(path))


@lru_cache(maxsize=1024)
def is_python_test(classname: str) -> bool:
    """Whether a dotted name holds a module that Python's runners would collect."""
    module = python_place(classname)[0].removesuffix(".py").rpartition("/")[2]
    is_dotted = all(part.isidentifier() for part in classname.split("."))
    return is_dotted and module.islower() and _TEST_MODULE.fullmatch(module[:200]) is not None


@lru_cache(maxsize=1024)
def python_place(classname: str, file: str = "") -> tuple[str, str]:
    """`tests.test_a.TestB` as the file `tests/test_a.py` and the classes `TestB`."""
    file = portable(file)
    module = file.removesuffix(".py").replace("/", ".")
    # An inherited test gives the file of its base class, which is not where it was collected.
    if file and f"{classname}.".startswith(f"{module}."):
        return file, classname[len(module) + 1 :].replace(".", "::")
    parts = classname.split(".")
    if len(parts) > 1 and parts[-1] in _OTHER_ENDINGS:
        return f"{'/'.join(parts[:-1])}.{parts[-1]}", ""
    end = len(parts)
    while end > 1 and parts[end - 1].lstrip("_")[:1].isupper():
        end -= 1
    if end == len(parts) > 1 and _is_lower_case_class(*parts[-2:]):
        end -= 1
    return "/".join(parts[:end]) + ".py", joined(*parts[end:])


def _is_lower_case_class(before: str, last: str) -> bool:
    return before.startswith("test_") and "test" not in last
