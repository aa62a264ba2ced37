"""Finds the cases that a document means by `tests/test_a.py::test_b`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from tallymark.evidence.cases import Case

# A file with an ending, so that `std::vector` is no test.
REFERENCE = re.compile(
    r"(?<![\w./\\-])[\w./\\-]++(?<=[A-Za-z])(?:::[\w/]++)++(?:\[[^\]\n]{0,200}\])?"
)


def is_test_reference(text: str) -> bool:
    """Code has paths like that too (`src/lib.rs::parse`), so an unknown one must say `test`."""
    return "." in text.partition("::")[0] and ("test" in text.lower() or "spec" in text.lower())


class CaseIndex:
    def __init__(self, cases: Sequence[Case]) -> None:
        self._cases = cases

    def find(self, reference: str) -> list[str]:
        """The case, its parametrisations or the cases of its class. The file's folders may be left
        out. Where several files then fit, all are meant, so that no guess can verify anything."""
        suite, _, name = reference.replace("\\", "/").removeprefix("./").partition("::")
        file = suite.rpartition("/")[2]
        # The tests of a module that was skipped or failed whole are behind that one case.
        named = [*self._by_name.get((file, name), ()), *self._by_name.get((file, ""), ())]
        fitting = [case for case in named if f"/{case.suite}".endswith(f"/{suite}")]
        exact = [case for case in fitting if case.suite == suite]
        return [case.id for case in exact or fitting]

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[Case]]:
        index = defaultdict(list)
        for case in self._cases:
            file = case.suite.rpartition("/")[2]
            for name in [""] if case.whole_suite else _names(case.title):
                index[file, name].append(case)
        return index


def _names(title: str) -> Iterator[str]:
    plain, bracket, _ = title.partition("[")
    parts = plain.split("::", 20)
    yield from ("::".join(parts[:end]) for end in range(1, len(parts) + 1))
    if bracket:
        yield title
