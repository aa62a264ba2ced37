"""What became of a file that a task names. Work often lands beside the planned path."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from posixpath import normpath

from tallymark.evidence.file_kinds import base_name, folder_of, is_test
from tallymark.evidence.specs import Fate
from tallymark.readers.specs.births import Births
from tallymark.readers.specs.page import words_of

_OF_TESTS = frozenset(("test", "spec", "property", "prop", "unit", "integration", "e", "pbt"))
# Every package has one of these, so one elsewhere is another file.
_COMMON = frozenset(
    """
    index main init type util helper model schema service router route config handler page readme
    mod lib doc constant layout client error cmd impl view
    """.split()  # noqa: SIM905
)
_KINDRED = ("ts tsx js jsx mjs cjs mts vue svelte", "yml yaml", "md mdx", "css scss", "kt java")
_FAMILIES = {ending: family for family in _KINDRED for ending in family.split()}


@dataclass(frozen=True, slots=True)
class _File:
    """With what stays of its name when that is respelt."""

    path: str
    words: frozenset[str]
    kind: tuple[str, bool]
    """Its family of endings, and whether it is a test."""


class FileFates:
    def __init__(self, present: Iterable[str], births: Births) -> None:
        self._present = set(present)
        self._births = births
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)
        self._by_word: defaultdict[str, list[_File]] = defaultdict(list)
        for file in map(_file, sorted(self._present.union(births.paths))):
            self._by_name[base_name(file.path).lower()].append(file.path)
            for word in file.words:
                self._by_word[word].append(file)

    def of(self, planned: str, task_list: str) -> tuple[Fate, list[str]]:
        """A path may be given from any folder, such as the package's or the spec's."""
        if planned in self._present:
            return "present", [planned]
        tail = "/" + normpath(planned).lower().lstrip("/").replace("../", "")
        namesakes = self._by_name.get(base_name(tail), [])
        fitting = [path for path in namesakes if f"/{path.lower()}".endswith(tail)]
        if here := [path for path in fitting if path in self._present]:
            return "present", here
        beside = self._beside(_file(planned), task_list)
        if here := [path for path in beside if path in self._present]:
            return "moved", here
        return ("removed", fitting or beside) if fitting or beside else ("never-made", [])

    def _beside(self, planned: _File, task_list: str) -> list[str]:
        """The same name in another place or spelling, or a like name that came with the work."""
        others = {other for word in planned.words for other in self._by_word.get(word, ())}
        return sorted(
            other.path
            for other in others
            if other.kind == planned.kind
            and (
                _is_namesake(planned, other)
                or (_is_sibling(planned, other) and self._births.came_with(other.path, task_list))
            )
        )


def _file(path: str) -> _File:
    stem, _, ending = base_name(path).rpartition(".")
    words = frozenset(words_of(stem)) - _OF_TESTS
    return _File(path, words, (_FAMILIES.get(ending, ending), is_test(path)))


def _is_namesake(planned: _File, other: _File) -> bool:
    folder = set(words_of(base_name(folder_of(planned.path))))
    is_telling = not planned.words <= _COMMON or folder <= set(words_of(other.path))
    return planned.words == other.words and is_telling


def _is_sibling(planned: _File, other: _File) -> bool:
    """In one folder, one name holds the other's words, or most of them. Elsewhere it takes more."""
    own, others = planned.words - _COMMON, other.words - _COMMON
    shared = len(own & others)
    if base_name(folder_of(other.path)) == base_name(folder_of(planned.path)):
        return shared > 0 and (
            own <= others or shared * 2 > len(own) or (others <= own and shared * 2 == len(own))
        )
    return shared > 1 and shared * 2 > len(own | others)
