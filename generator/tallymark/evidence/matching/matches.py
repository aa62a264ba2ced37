"""Which tests have a result, which have none, and of which that cannot be told."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from tallymark.evidence.cases import Case
from tallymark.evidence.file_kinds import folder_of
from tallymark.evidence.matching import spelling
from tallymark.evidence.matching.expected import Expected, expected_tests
from tallymark.evidence.matching.lookup import Lookup
from tallymark.evidence.source import Language, SourceIndex, SourceTest

# Their runners may show a test under a name that its source does not hold.
_RENAMING = ("java", "kotlin", "csharp")


class Matches:
    """The tests of an index beside the cases of a run."""

    def __init__(self, index: SourceIndex, cases: Sequence[Case]) -> None:
        self._expected = expected_tests(index)
        self._lookup = Lookup(self._expected)
        self._whole_suites = [case for case in cases if case.whole_suite]
        named = [case for case in cases if not case.whole_suite]
        exact = {case.id: self._lookup.exact(case.id) for case in named}
        self._taken = {it for found in exact.values() for it in found}
        self._found = {
            case_id: found or self._lookup.loose(case_id, self._taken)
            for case_id, found in exact.items()
        }
        self._found |= {case.id: [] for case in self._whole_suites}
        self._strays = [case for case in named if not self._found[case.id]]
        self._cases: dict[Expected, list[Case]] = defaultdict(list)
        self._contested: set[Expected] = set()
        for case in named:
            found = self._found[case.id]
            if _is_one_test(found):
                for it in found:
                    self._cases[it].append(case)
            else:
                self._contested.update(found)
        self._named = named

    def tests_of(self, case_id: str) -> tuple[SourceTest, ...]:
        """Where a case is declared: once, or more often where a file repeats a name.

        Empty where that cannot be told.
        """
        found = self._find(case_id)
        return tuple(it.declared for it in found) if _is_one_test(found) else ()

    def is_in_source(self, case_id: str) -> bool:
        """Whether some test may have this id. It may be of an earlier run."""
        return bool(self._find(case_id))

    def cases_beside(self, case_id: str) -> list[Case]:
        """This run's cases of the tests that may have that id, such as other parameters'."""
        return [case for it in self._find(case_id) for case in self._cases.get(it, ())]

    def is_hidden(self, case_id: str) -> bool:
        """Whether its test stands behind a case that was skipped or failed whole."""
        return any(self._hiding(it) for it in self._find(case_id) if it not in self._cases)

    def is_suite_unrun(self, suite: str) -> bool:
        """Whether the source has tests there, and none of them has a case."""
        named = set(self._places_named(suite))
        inside = [it for it in self._expected if not named.isdisjoint(_places(it))]
        return bool(inside) and not any(it in self._cases or self._hiding(it) for it in inside)

    def cases_of(self, test: SourceTest) -> tuple[Case, ...]:
        """Its own, with its parameters' and its subclasses'. Else the case that it is hidden
        behind: a file that was skipped or failed whole, or a parent test that did not pass."""
        return tuple(self._by_declaration.get((test.id, test.line), ()))

    def missing_of(self, test: SourceTest) -> tuple[SourceTest, ...]:
        """Those of `without_result` that it declares: itself, or itself in a subclass."""
        return tuple(self._missing.get((test.id, test.line), ()))

    @cached_property
    def without_result(self) -> tuple[SourceTest, ...]:
        """Tests that no result names, each id once. An inherited one stands at its subclass."""
        return tuple({it.id: it for found in self._missing.values() for it in found}.values())

    @cached_property
    def unmatched(self) -> tuple[SourceTest, ...]:
        """Tests with no case, which may have run under another name or may never be collected."""
        doubted = (it.test for it in self._caseless if it.test is it.declared and self._doubts(it))
        return tuple(
            test for test in doubted if not self.cases_of(test) and not self.missing_of(test)
        )

    def _find(self, case_id: str) -> list[Expected]:
        if case_id in self._found:
            return self._found[case_id]
        return self._lookup.exact(case_id) or self._lookup.loose(case_id, self._taken)

    @cached_property
    def _by_declaration(self) -> dict[tuple[str, int], list[Case]]:
        cases: dict[tuple[str, int], list[Case]] = defaultdict(list)
        for it in self._expected:
            cases[it.declared.id, it.declared.line] += self._cases.get(it) or self._hiding(it)
        return cases

    @cached_property
    def _caseless(self) -> list[Expected]:
        return [it for it in self._expected if it not in self._cases and not self._hiding(it)]

    @cached_property
    def _missing(self) -> dict[tuple[str, int], list[SourceTest]]:
        missing = defaultdict(list)
        for it in self._caseless:
            if not self._doubts(it):
                missing[it.declared.id, it.declared.line].append(it.test)
        return missing

    def _hiding(self, it: Expected) -> list[Case]:
        test = it.test
        parents = ("::".join((test.path, *test.names[:end])) for end in range(1, len(test.names)))
        stopped = (self._stopped.get(parent) for parent in parents if it.file.language == "go")
        hiding = (self._stopped.get(place) for place in _places(it))
        return list(filter(None, (*stopped, *hiding)))[:1]

    @cached_property
    def _stopped(self) -> dict[str, Case]:
        """The cases that stand for more than one test, by the place or the test that they name."""
        stopped = {
            it.test.id: cases[0]
            for it, cases in self._cases.items()
            if it.file.language == "go" and cases[0].status != "pass"
        }
        for case in self._whole_suites:
            stopped |= dict.fromkeys(self._places_named(case.suite), case)
        return stopped

    def _places_named(self, suite: str) -> Iterable[str]:
        if paths := self._lookup.paths(suite):
            return paths
        folder = self._lookup.go_folder(suite)
        is_import_path = (
            "." in suite.partition("/")[0] and "/" in suite and not suite.endswith(".py")
        )
        package = [f"go:{folder or ''}"] if folder or is_import_path else []
        return [suite.removesuffix(".py"), spelling.folded(suite.rpartition("/")[2]), *package]

    def _doubts(self, it: Expected) -> bool:
        """A doubt is lifted by a test that ran in spite of it."""
        language = it.file.language
        return (
            it in self._contested
            or any(doubt not in self._lifted for doubt in _stated_doubts(it))
            or language in self._foreign_naming
            or (language in _RENAMING and not self._stray_places.isdisjoint(_places(it)))
        )

    @cached_property
    def _lifted(self) -> set[tuple[str, str]]:
        return {doubt for it in self._cases for doubt in _stated_doubts(it)}

    @cached_property
    def _stray_places(self) -> set[str]:
        return {place for case in self._strays for place in self._places_named(case.suite)}

    @cached_property
    def _foreign_naming(self) -> set[Language]:
        """Where no case of a run names a file or a test, it may be of any language without one."""
        unplaced = {case.id for case in self._strays if self._lookup.paths(case.suite) is None}
        files = {it.file for case in self._named if case.id in unplaced for it in case.results}
        files -= {it.file for case in self._named if case.id not in unplaced for it in case.results}
        languages = {it.file.language for it in self._expected} if files else set()
        return languages - {it.file.language for it in self._cases}


def _is_one_test(found: Sequence[Expected]) -> bool:
    return len(found if len(found) < 2 else {it.test.id for it in found}) == 1


def _stated_doubts(it: Expected) -> Iterator[tuple[str, str]]:
    if it.test.may_not_run:
        yield "", it.test.may_not_run
    if it.file.may_not_run:
        yield it.file.path, it.file.may_not_run


def _places(it: Expected) -> Iterator[str]:
    """Each name by which a runner may mean something that holds the test."""
    path, language = it.file.path, it.file.language
    yield path
    if language == "go":
        yield f"go:{folder_of(path)}"
    elif language == "python":
        parts = path.removesuffix(".py").split("/")
        yield from ("/".join(parts[:end]) for end in range(1, len(parts)))
    else:
        names = it.test.names
        yield from (spelling.folded(it.file.package, *names[:end]) for end in range(1, len(names)))
