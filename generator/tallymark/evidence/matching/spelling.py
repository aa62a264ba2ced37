"""How runners spell a test's name, and the one form in which names are compared."""

import re
from collections.abc import Callable, Iterator, Sequence

from tallymark.evidence.matching.expected import Expected

# Their tests have sentences for names, which runners join to the groups' in many ways.
TITLED = ("javascript", "ruby", "kotlin")

_JOINERS = re.compile(r"::| [>›»] | -- |[\s.$+]")  # noqa: RUF001
_UNKNOWN = re.compile(r"[$#]\{(?:[^{}]|\{[^{}]*\})*\}+|%[sdifjoOp#$]|\$[\w#][\w.]*")
_NAMESAKE = re.compile(r" #\d+$")

Fits = Callable[[Expected], bool]
# What a runner adds to a name, and the tests to which it may have been added.
_ADDITIONS: tuple[tuple[re.Pattern[str], Fits], ...] = (
    (re.compile(r" ?\[[^\[\]]*\]$"), lambda it: True),  # A browser, a platform or a row's number.
    (re.compile(r"\([^()]*\)(?:\[.*)?$"), lambda it: it.file.language == "kotlin"),
    (re.compile(r" ?[\[({].*", re.S), lambda it: it.file.language not in TITLED),
    (re.compile(r"(?:_\d+(?:_.*)?|::case_\d+.*)$", re.S), lambda it: it.test.parametrised),
    (re.compile(r"\btest_\d{4}_"), lambda it: it.file.language == "ruby"),
)


def folded(*names: str) -> str:
    """Without what runners put between names, since `A > b`, `A::b` and `A b` are one test."""
    return "".join(_JOINERS.sub("", name) for name in names)


def without_number(case_id: str) -> str:
    return _NAMESAKE.sub("", case_id)


def readings(name: str) -> Iterator[tuple[str, Fits]]:
    """A case's name as it is, then less each addition."""
    yield name, lambda it: True
    for addition, fits in _ADDITIONS:
        if (plain := addition.sub("", name, count=1)) != name:
            yield plain, fits


def spellings(expected: Expected) -> Iterator[Sequence[str]]:
    """The names of its groups and its own, in each way that a runner may give them."""
    *groups, name = expected.test.names
    yield (*groups, name)
    if expected.test.display_name:
        yield (*groups, expected.test.display_name)
    if expected.file.language == "ruby":
        yield (*groups, "_".join(("test", *name.split())))


def module_of(expected: Expected) -> Sequence[str]:
    """What a runner that names no file puts before the groups."""
    parts = expected.file.path.rpartition(".")[0].split("/")
    if expected.file.language == "rust":
        roots = [at for at, part in enumerate(parts[:-1]) if part in ("src", "tests")]
        return [
            it for it in parts[min(roots, default=-1) + 1 :] if it not in ("lib", "main", "mod")
        ]
    if expected.file.language == "python":
        return parts
    return [expected.file.package] if expected.file.package else []


def template(expected: Expected) -> list[str] | None:
    """The known pieces of a name that is made at run time. Anything may stand between two."""
    test = expected.test
    named = [*((group.name, group.dynamic) for group in test.groups), (test.name, test.dynamic)]
    if not any(dynamic for _, dynamic in named):
        return None
    marked = (_UNKNOWN.sub("\0", name) if dynamic else name for name, dynamic in named)
    return folded(*marked).replace("%%", "%").split("\0")


def fits_template(pieces: Sequence[str], key: str) -> bool:
    at = len(pieces[0]) if key.startswith(pieces[0]) else -1
    for piece in pieces[1:-1]:
        found = key.find(piece, at) if at >= 0 else -1
        at = found + len(piece) if found >= 0 else -1
    return at >= 0 and key.endswith(pieces[-1], at)
