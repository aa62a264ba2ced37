"""The tests that a runner is expected to report: those declared, and those inherited."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tallymark.evidence.source import Group, SourceFile, SourceIndex, SourceTest


@dataclass(frozen=True, slots=True, eq=False)
class Expected:
    test: SourceTest
    """Under the name that it runs by. An inherited one stands at its subclass."""
    declared: SourceTest
    file: SourceFile


def expected_tests(index: SourceIndex) -> list[Expected]:
    classes = _Classes(index)
    return [
        expected
        for file in index.files.values()
        for expected in (*(Expected(it, it, file) for it in file.tests), *classes.inherited(file))
    ]


class _Classes:
    """A base class is known by its bare name. Of several, the one in the nearest file is meant."""

    def __init__(self, index: SourceIndex) -> None:
        self._members: dict[tuple[str, int], list[SourceTest]] = defaultdict(list)
        self._by_name: dict[tuple[str, str], dict[str, Group]] = defaultdict(dict)
        for file in index.files.values():
            for group in file.classes:
                self._by_name[file.language, group.name][file.path] = group
            for test in file.tests:
                if test.groups:
                    group = test.groups[-1]
                    self._members[file.path, group.line].append(test)
                    self._by_name[file.language, group.name][file.path] = group

    def inherited(self, file: SourceFile) -> Iterator[Expected]:
        for group in file.classes:
            own = self._members.get((file.path, group.line), [])
            groups = own[0].groups if own else (group,)
            taken = {test.name for test in own}
            for test in self._of_bases(file, file.path, group, {(file.path, group.name)}):
                if test.name not in taken:
                    taken.add(test.name)
                    here = replace(
                        test,
                        path=file.path,
                        line=group.line,
                        end_line=group.line,
                        groups=groups,
                        may_not_run=group.may_not_run,
                    )
                    yield Expected(here, test, file)

    def _of_bases(
        self, file: SourceFile, path: str, group: Group, seen: set[tuple[str, str]]
    ) -> Iterator[SourceTest]:
        for name in group.bases:
            found = self._by_name.get((file.language, name), {})
            # `class TestA(other.TestA)` does not extend itself.
            others = [other for other in found if (other, name) != (path, group.name)]
            most = max((_shared(other, path) for other in others), default=0)
            nearest = [other for other in others if _shared(other, path) == most]
            nearest = [it for it in nearest if name not in found[it].bases] or nearest
            each = [self._of_class(file, other, found[other], seen) for other in nearest]
            # Where it could be any of several, only what they all have is sure to be inherited.
            for test in each[0] if each else ():
                if all(any(test.name == it.name for it in tests) for tests in each[1:]):
                    yield test

    def _of_class(
        self, file: SourceFile, path: str, group: Group, seen: set[tuple[str, str]]
    ) -> list[SourceTest]:
        if (path, group.name) in seen or len(seen) >= 100:
            return []
        seen.add((path, group.name))
        own = self._members.get((path, group.line), ())
        return [*own, *self._of_bases(file, path, group, seen)]


def _shared(one: str, other: str) -> int:
    """How many parts two paths begin with alike."""
    alike = [a == b for a, b in zip(one.split("/"), other.split("/"), strict=False)]
    return [*alike, False].index(False)
