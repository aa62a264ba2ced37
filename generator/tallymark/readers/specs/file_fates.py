"""What became of a file that a task names. Work often lands beside the planned path."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from posixpath import normpath

from tallymark.evidence.file_kinds import base_name, folder_of, is_source, is_test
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
    core: str
    """Its words but for the common ones, run together."""
    family: str
    """Its ending, with those that may stand for it."""
    is_test: bool


class FileFates:
    def __init__(self, present: Iterable[str], births: Births) -> None:
        self._present = set(present)
        self._births = births
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)
        self._by_word: defaultdict[str, list[_File]] = defaultdict(list)
        for file in map(_file, sorted(self._present.union(births.paths))):
            self._by_name[base_name(file.path).lower()].append(file.path)
            for word in {*file.words, file.core} - {""}:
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

    def neighbours(self, planned: str) -> list[str]:
        """The files of its folder that are tests if it is one, and else those that are not."""
        folder = folder_of(planned)
        near = (path for path in self._present if folder_of(path) == folder and is_source(path))
        return sorted(path for path in near if is_test(path) == is_test(planned))

    def _beside(self, planned: _File, task_list: str) -> list[str]:
        """The same name in another place or spelling, or a like name that came with the work."""
        keys = (*planned.words, planned.core)
        others = {other for key in keys for other in self._by_word.get(key, ())}
        return sorted(
            other.path
            for other in others
            if other.family == planned.family and self._stands_for(planned, other, task_list)
        )

    def _stands_for(self, planned: _File, other: _File, task_list: str) -> bool:
        if other.is_test != planned.is_test:
            # A test that lies beside the planned file has its subject somewhere in that package.
            is_beside = folder_of(other.path) == folder_of(planned.path)
            return other.is_test and is_beside and other.words == planned.words
        return _is_namesake(planned, other) or (
            _is_sibling(planned, other) and self._births.came_with(other.path, task_list)
        )


def subject_of(path: str) -> list[str]:
    """`cart` and `total`, for `tests/test_cart_totals.py`."""
    return [word for word in words_of(base_name(path).rpartition(".")[0]) if word not in _OF_TESTS]


def _file(path: str) -> _File:
    words, ending = subject_of(path), path.rpartition(".")[2]
    core = "".join(word for word in words if word not in _COMMON)
    return _File(path, frozenset(words), core, _FAMILIES.get(ending, ending), is_test(path))


def _is_namesake(planned: _File, other: _File) -> bool:
    """`AutoStart` may be `AutostartService`, but `invoice_router` is not `invoice_service`."""
    own, others = planned.words & _COMMON, other.words & _COMMON
    if planned.core == other.core != "" and (own <= others or others <= own):
        is_beside = folder_of(planned.path) == folder_of(other.path)
        if is_beside or len(planned.words - _COMMON) > 1:
            return True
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
