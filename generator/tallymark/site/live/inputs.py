"""Notices which inputs of the reports have changed, and whether they are whole."""

import glob
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tallymark.archive.cache import file_mark
from tallymark.core.errors import InputError
from tallymark.core.paths import expanded
from tallymark.git.run import Git
from tallymark.git.tree import walk
from tallymark.project.workspace import Workspace
from tallymark.readers.results import discovery
from tallymark.readers.results.detect import OtherFormatError, read_report
from tallymark.readers.results.report import NotResultsError
from tallymark.readers.results.stream import ResultFile

_DOCUMENTS = (".md", ".markdown", ".html", ".htm", ".feature", ".yml", ".yaml", ".json", ".csv")
# These are written while the tests run, so each part of one reads as a run that was interrupted.
_STREAMED = ("gotest", "tap", "cucumber-messages")


@dataclass(frozen=True)
class Snapshot:
    """The marks of the files, by their names in records."""

    results: dict[str, str]
    documents: dict[str, str]
    commit: str | None
    branch: str | None

    @classmethod
    def of(cls, workspace: Workspace) -> "Snapshot":
        settings, git = workspace.settings, Git(workspace.root)
        own = tuple(f"{name}/" for name in workspace.own_output())
        listed = walk(workspace.root, own)
        results = (
            _named(workspace, settings.results)
            if settings.results
            else discovery.candidates(listed)
        )
        places = [settings.briefs, settings.campaign, settings.waivers]
        places += [*settings.requirements, *settings.issues, *settings.plans]
        in_git = (workspace.root / ".git").exists()
        # Builds and test runs write many ignored files of these types.
        seen = git.paths("ls-files", "-z", "-co", "--exclude-standard") if in_git else listed
        documents = [name for name in seen if name.lower().endswith(_DOCUMENTS)]
        documents += _named(workspace, filter(None, places))

        def marks(names: Iterable[str]) -> dict[str, str]:
            return {n: file_mark(_path(workspace, n)) for n in names if not f"{n}/".startswith(own)}

        found = marks(results)
        return cls(
            found,
            marks(name for name in documents if name not in found),
            git.commit() if in_git else None,
            git.ask("symbolic-ref", "-q", "HEAD") if in_git else None,
        )


def changed(before: dict[str, str], after: dict[str, str]) -> set[str]:
    return {name for name, _ in before.items() ^ after.items()}


def is_half_written(workspace: Workspace, name: str) -> bool:
    """Runners delete or empty their file when they start, and some fill it as they go."""
    path = _path(workspace, name)
    expected = bool(workspace.settings.results) or discovery.is_surely_results(name)
    try:
        if not path.stat().st_size:
            return True
        report = read_report(ResultFile(path, name, workspace.settings.limits, expected))
    except (NotResultsError, OtherFormatError):
        return False
    except (OSError, InputError):
        return True
    return report.format in _STREAMED and bool(report.interrupted or not report.outcomes)


def _path(workspace: Workspace, name: str) -> Path:
    return workspace.root / expanded(name)


def _named(workspace: Workspace, places: Iterable[str]) -> Iterator[str]:
    """The files that paths, folders and globs of the settings name."""
    root = workspace.root
    for place in (str(expanded(place)) for place in places):
        exact = (root / place).exists()
        for match in [place] if exact else glob.glob(place, root_dir=root, recursive=True):  # noqa: PTH207
            path = root / match
            files = [path / name for name in walk(path)] if path.is_dir() else [path]
            yield from map(workspace.name_of, files)
