"""Follows the citations in tests' source, in tasks and in `ties.yml` to the cases of a run."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from tallymark.evidence.cases import Case
from tallymark.evidence.matching.matches import Matches
from tallymark.evidence.source import SourceIndex, SourceTest
from tallymark.evidence.specs import Task, TaskCheck
from tallymark.evidence.ties import ListedTie, LooseCitation, Tie
from tallymark.readers.citations.catalogue import Catalogue, Meaning, Scope
from tallymark.readers.citations.in_source import SourceCitations
from tallymark.readers.citations.references import is_task_number

_TEST_NAME = re.compile(r"test_|Test[A-Z_]")


class Tying:
    """Gathers `ties`, and the citations that are `loose`."""

    def __init__(
        self,
        catalogue: Catalogue,
        index: SourceIndex,
        matches: Matches,
        checks: Mapping[str, TaskCheck],
    ) -> None:
        self._catalogue = catalogue
        self._index = index
        self._matches = matches
        self._checks = checks
        self._tasks = [task for spec in catalogue.specs for task in spec.tasks]
        self._ties: dict[tuple[str, str], Tie] = {}
        self._loose: dict[tuple[str, int, str], LooseCitation] = {}
        specs: defaultdict[str, Scope] = defaultdict(Scope)
        for task in self._tasks:
            for path in checks[task.id].written_files:
                specs[path] |= {task.spec}
        self._files = {
            path: SourceCitations(file, catalogue, specs.get(path))
            for path, file in index.files.items()
        }

    @property
    def ties(self) -> tuple[Tie, ...]:
        return tuple(self._ties[key] for key in sorted(self._ties))

    @property
    def loose(self) -> tuple[LooseCitation, ...]:
        return tuple(self._loose[key] for key in sorted(self._loose))

    def read_source(self, in_name: Callable[[SourceTest], Iterable[str]]) -> None:
        """`in_name` gives the ids that a test's name spells, as its result would."""
        last = {test.id: test.line for test in self._index.tests()}
        for test in self._index.tests():
            # Python runs only the last of one name, so the result is not the earlier one's.
            if test.path.endswith(".py") and test.line != last[test.id]:
                continue
            file = self._files[test.path]
            found = [(each.name, each.line, meant) for each, meant in file.of(test)]
            if not self._matches.cases_of(test):
                named = filter(self._catalogue.knows, in_name(test))
                found += ((name, test.line, file.settle(test, name)) for name in named)
            for name, line, meaning in found:
                for promise in self._sound(meaning, name, test.path, line):
                    self._tie(promise, self._cases_of(test), f"{test.path}:{line}")

    def settled(self, case: Case) -> Case:
        """The case with each bare id that it cites made whole, where its source can tell how."""
        tests = self._matches.tests_of(case.id) if case.cites else ()
        cites: list[str] = []
        for name in case.cites:
            if not self._catalogue.knows(name):
                cites.append(name)
            elif tests:
                meaning = self._files[tests[0].path].settle(tests[0], name)
                cites += self._sound(meaning, name, tests[0].path, tests[0].line)
            else:
                pointed = Scope().union(*(p.specs for p in self._catalogue.pointers.find(case.id)))
                meaning = self._catalogue.meaning(name, [pointed] if pointed else [])
                cites += [name] if meaning.fault else meaning.ids
        return replace(case, cites=tuple(cites)) if case.cites else case

    def read_listed(self, listed: Sequence[ListedTie], cases: Iterable[Case]) -> None:
        known: defaultdict[str, list[str]] = defaultdict(list)
        for test in self._index.tests() if listed else ():
            known[test.id] += self._cases_of(test)
        for case in cases if listed else ():
            known.setdefault(case.id, [case.id])
        for entry in listed:
            if entry.test not in known:
                same_file = (
                    each for each in known if each.startswith(entry.test.partition("::")[0])
                )
                near = get_close_matches(entry.test, list(same_file), 1, 0)
                self._sound(Meaning(tuple(near), "unknown"), entry.test, entry.path, entry.line)
            meaning = self._catalogue.meaning(entry.promise, ())
            for promise in self._sound(meaning, entry.promise, entry.path, entry.line):
                basis = f"{entry.by} in {entry.path}"
                self._tie(promise, known.get(entry.test, [entry.test]), basis)

    def read_tasks(self) -> dict[str, tuple[str, ...]]:
        """Ties each task to the tests that it names. Gives the requirements that it names."""
        by_name: defaultdict[str, list[SourceTest]] = defaultdict(list)
        for test in self._index.tests() if self._tasks else ():
            for name in filter(_TEST_NAME.match, test.names):
                by_name[name].append(test)
        owners = Counter(path for task in self._tasks for path in self._checks[task.id].own_files)
        for task in self._tasks:
            for test in self._tests_of(task, by_name, owners):
                self._tie(task.id, self._cases_of(test))
        return {
            task.id: tuple(dict.fromkeys([*self._claimed_by(task), *_unknown_tests(task, by_name)]))
            for task in self._tasks
        }

    def _tests_of(
        self, task: Task, by_name: Mapping[str, list[SourceTest]], owners: Counter[str]
    ) -> list[SourceTest]:
        """Those that it names, or else all in the files that were made for it. An open task may
        be about what a shared file still lacks, so that file cannot speak for it."""
        check = self._checks[task.id]
        files = {path for trace in check.traces for path in trace.where}
        named = []
        for mention in task.mentions:
            found = by_name.get(mention.text, [])
            is_clear = len({test.path for test in found}) == 1
            named += [test for test in found if is_clear or test.path in files]
        if any(each.kind == "name" and _TEST_NAME.match(each.text) for each in task.mentions):
            return named
        own = (path for path in check.own_files if task.ticked or owners[path] == 1)
        return [
            test for path in own if path in self._files for test in self._index.files[path].tests
        ]

    def _claimed_by(self, task: Task) -> Iterator[str]:
        """With the names that nothing has, since those are not proved either."""
        for each, scope in self._catalogue.cited_in(task.text.replace("`", "")):
            if is_task_number(each.name):
                continue
            meaning = self._catalogue.meaning(each.name, [scope or Scope([task.spec])])
            if not meaning.fault:
                yield from meaning.ids
            elif each.is_firm:
                self._sound(meaning, each.name, task.path, task.line)
                yield f"{task.spec}#{each.name}"

    def _cases_of(self, test: SourceTest) -> list[str]:
        cases = [case.id for case in self._matches.cases_of(test)]
        return [*cases, *(each.id for each in self._matches.missing_of(test))] or [test.id]

    def _tie(self, promise: str, tests: Iterable[str], basis: str = "") -> None:
        for test in tests:
            self._ties.setdefault((promise, test), Tie(promise, test, basis))

    def _sound(self, meaning: Meaning, name: str, path: str, line: int) -> tuple[str, ...]:
        """The ids that were meant. A citation that ties nothing is noted."""
        if meaning.fault is None:
            return meaning.ids
        self._loose[path, line, name] = LooseCitation(meaning.fault, name, path, line, meaning.ids)
        return ()


def _unknown_tests(task: Task, known: Container[str]) -> list[str]:
    """The tests that a task names and the source lacks. It is not proved without them."""
    names = (each.text for each in task.mentions if each.kind == "name")
    return [name for name in names if _TEST_NAME.match(name) and name not in known]
