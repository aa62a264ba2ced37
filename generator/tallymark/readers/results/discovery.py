"""Finds files of results that nobody named, and the package of a monorepo that each lies in."""

import os
import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

PLACES = (
    "*junit*.xml",
    "TEST-*.xml",
    "*.trx",
    "*.tap",
    "test-results/",
    "reports/",
    "surefire-reports/",
    "ctrf/",
)

_SURE_NAME = re.compile(r"(?i:.*junit.*\.xml|.*\.trx|.*\.tap)|TEST-.*\.xml")
_LIKELY_NAME = re.compile(
    r"test|report|result|[xn]unit|ctrf|cucumber|rspec|jest|mocha|playwright"
    r"|^output.*\.xml|^messages\.ndjson"
)
_FOLDER = re.compile(
    r"\.?(?:(?:test|surefire|failsafe|junit|cucumber)[-_]?)?(?:reports?|results?)"
    r"|ctrf|junit|test[-_]?output|nextest"
)
_DATA_ENDINGS = (".xml", ".json", ".jsonl", ".ndjson")
_LOG_ENDINGS = (".out", ".log", ".txt")
# Builds copy fixtures into untracked folders, and outside git everything is untracked.
_OTHER_PEOPLES = frozenset(
    """
    fixtures __fixtures__ testdata test-classes resources vendor third_party bower_components
    .idea .cache .mypy_cache .pytest_cache .ruff_cache .gradle .yarn .nx .turbo _deps
    """.split()  # noqa: SIM905
)
_MANIFESTS = frozenset(
    """
    package.json deno.json pyproject.toml setup.py setup.cfg go.mod Cargo.toml pom.xml build.gradle
    build.gradle.kts build.sbt composer.json Gemfile mix.exs pubspec.yaml Package.swift
    """.split()  # noqa: SIM905
)
_PROJECT_ENDINGS = (".csproj", ".fsproj", ".vbproj")
_HOMES_OF_PACKAGES = ("packages", "apps", "services", "libs", "modules", "crates", "plugins")


def is_surely_results(path: str) -> bool:
    """Whether the name alone says so, in which case a file that cannot be read is reported."""
    return _SURE_NAME.fullmatch(path.rpartition("/")[2]) is not None


def may_be_results(path: str) -> bool:
    """Whether a file in a folder of reports is worth opening."""
    return is_surely_results(path) or path.lower().endswith(_DATA_ENDINGS + _LOG_ENDINGS)


def is_borrowed(path: str) -> bool:
    """Whether a path lies among fixtures, caches or other projects' code."""
    return not _OTHER_PEOPLES.isdisjoint(path.split("/")[:-1])


def candidates(untracked: Iterable[str]) -> list[str]:
    return [path for path in untracked if _is_candidate(path)]


def _is_candidate(path: str) -> bool:
    if not may_be_results(path) or is_borrowed(path):
        return False
    *folders, name = path.lower().split("/")
    return (
        is_surely_results(path)
        or (name.endswith(_DATA_ENDINGS) and _LIKELY_NAME.search(name) is not None)
        or any(_FOLDER.fullmatch(folder) for folder in folders)
    )


class Packages:
    """Tells which package a file lies in. The repository's root is the package with no name."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._has_manifest: dict[PurePosixPath, bool] = {}

    def of(self, path: str) -> str:
        folders = PurePosixPath(path).parents[:-1]
        if not path.startswith(("/", "../", "~/")) and path[1:2] != ":":
            for folder in folders:
                if self._is_package(folder):
                    return str(folder)
        # Downloaded artefacts keep the layout of the repository, without its manifests.
        homes = (folder for folder in folders if folder.parent.name in _HOMES_OF_PACKAGES)
        return next((f"{folder.parent.name}/{folder.name}" for folder in homes), "")

    def _is_package(self, folder: PurePosixPath) -> bool:
        if folder not in self._has_manifest:
            try:
                listed = os.listdir(self._root / folder)  # noqa: PTH208
            except OSError:
                listed = []
            self._has_manifest[folder] = any(
                name in _MANIFESTS or name.endswith(_PROJECT_ENDINGS) for name in listed
            )
        return self._has_manifest[folder]
