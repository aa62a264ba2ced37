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
            nearest = max(others, key=lambda other: _shared(other, path), default=None)
            if nearest and (nearest, name) not in seen and len(seen) < 100:
                seen.add((nearest, name))
                yield from self._members.get((nearest, found[nearest].line), ())
                yield from self._of_bases(file, nearest, found[nearest], seen)


def _shared(one: str, other: str) -> int:
    """How many parts two paths begin with alike."""
    alike = [a == b for a, b in zip(one.split("/"), other.split("/"), strict=False)]
    return [*alike, False].index(False)
