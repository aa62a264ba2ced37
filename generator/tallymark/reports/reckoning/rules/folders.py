"""Folds the tests that have no result into a few groups: by folder, or else by runner."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cache

from tallymark.evidence.file_kinds import folder_of
from tallymark.evidence.inputs import Runner
from tallymark.reports.reckoning.rules.subjects import Subject

_MOST_FOLDERS = 3


def by_place(
    unrun: Sequence[Subject], cases: Sequence[Subject], runners: Sequence[Runner]
) -> dict[str, list[Subject]]:
    """By a phrase such as `in tests/e2e/` or `from pytest`. It is empty where neither is known."""
    paths = {case.path for case in cases if case.case and case.case.results} if unrun else set()
    with_results = {folder for path in paths for folder in _folders(path)}

    @cache
    def place(path: str) -> tuple[str, str]:
        names = " or ".join(dict.fromkeys(it.name for it in runners if it.runs(path)))
        return names, _widest_without(path, with_results)

    groups: defaultdict[str, defaultdict[str, list[Subject]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for case in unrun:
        runner, folder = place(case.path)
        groups[runner][folder].append(case)
    found: defaultdict[str, list[Subject]] = defaultdict(list)
    for runner, folders in groups.items():
        whole = f"from {runner}" if runner else ""
        for folder, rows in folders.items():
            found[f"in {folder}/" if folder and len(folders) <= _MOST_FOLDERS else whole] += rows
    return found


def _widest_without(path: str, with_results: Set[str]) -> str:
    """The outermost folder in which nothing ran, or else the file's own."""
    return next((it for it in _folders(path) if it not in with_results), folder_of(path))


def _folders(path: str) -> Iterator[str]:
    parts = path.split("/")
    return ("/".join(parts[:end]) for end in range(1, len(parts)))
