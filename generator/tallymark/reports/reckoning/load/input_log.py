"""Keeps account of what was looked for, what was read and what could not be."""

import glob
import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from typing import Any

from tallymark.core.errors import InputError
from tallymark.core.loose_json import texts_of
from tallymark.core.paths import expanded
from tallymark.core.redaction.scrubber import Scrubber
from tallymark.core.text import read_text, unreadable
from tallymark.evidence.file_kinds import INSTALLED_FOLDERS
from tallymark.evidence.inputs import InputFile, InputKind, Search, Unreadable
from tallymark.git.tree import walk
from tallymark.project.session import Session


@dataclass(frozen=True)
class Source:
    kind: InputKind
    path: Path
    name: str
    named: bool
    """A flag or setting gave it, so failing to read it is an error."""
    exact: bool = False
    """It was named by itself, and not through a folder or a glob."""


class _NotCommittedError(Exception):
    """The commit that is read does not have this document."""


class InputLog:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.settings = session.settings
        self.scrub = Scrubber()
        self.files: list[InputFile] = []
        self.unreadable: list[Unreadable] = []
        self._places: dict[InputKind, tuple[str, ...]] = {}

    def named(
        self, kind: InputKind, places: Sequence[str], wanted: Callable[[str], bool]
    ) -> list[Source]:
        """The files that paths, folders and globs name. `wanted` picks among a folder's files."""
        found: dict[Path, Source] = {}
        for place in sorted(places):
            for path, exact in self._expand(kind, place, wanted):
                if exact or path.resolve() not in found:
                    found[path.resolve()] = self.source(kind, path, named=True, exact=exact)
        names = {self.name_of(Path(*self._locate(kind, place))) for place in places}
        self._places[kind] = tuple(sorted(names))
        return sorted(found.values(), key=lambda source: source.name)

    def discovered(
        self, kind: InputKind, places: Sequence[str], files: Iterable[str]
    ) -> list[Source]:
        self._places[kind] = tuple(places)
        paths = (self.session.workspace.root / file for file in files)
        return [self.source(kind, path, named=False) for path in paths if self.is_file(path)]

    def is_file(self, path: Path) -> bool:
        return path.is_file() or path in self._in_commit

    def files_in(self, folder: Path) -> list[str]:
        """From the folder. What only the disk has is listed too, to be named as left out."""
        on_disk = (name for name in walk(folder) if (folder / name).is_file())
        top = f"{folder.as_posix()}/"
        committed = (name for name in map(Path.as_posix, self._in_commit) if name.startswith(top))
        return sorted({*on_disk, *(name.removeprefix(top) for name in committed)})

    def folder(self, kind: InputKind, setting: str | None, default: str) -> Path:
        """The folder that a setting names, which must exist, or else the usual one."""
        workspace = self.session.workspace
        path = Path(*self._locate(kind, setting)) if setting else workspace.root / default
        self._places[kind] = (f"{self.name_of(path)}/",)
        if setting and not (path.is_dir() or self.files_in(path)):
            raise InputError("no such folder", path=setting, remedy=f"Give --{kind} a folder.")
        return path

    def source(self, kind: InputKind, path: Path, *, named: bool, exact: bool = False) -> Source:
        return Source(kind, path, self.name_of(path), named, exact)

    def name_of(self, path: Path) -> str:
        return self.scrub(self.session.workspace.name_of(path))

    @contextmanager
    def guard(self, source: Source) -> Iterator[None]:
        """Lets the failure of a named input through, and lists that of a discovered one."""
        try:
            yield
        except _NotCommittedError:
            self.session.left_out.add(source.name)
        except InputError as error:
            if source.named:
                raise
            cause = f"{error.cause}. {error.remedy}" if error.remedy else error.cause
            self.unreadable.append(Unreadable(source.name, error.line, self.scrub(cause)))

    def text(self, source: Source, limit: str = "document_bytes") -> str:
        if self._is_from_commit(source):
            name = self.session.workspace.name_of(source.path)
            if source.path.is_symlink() or name not in self.session.tree.files:
                raise _NotCommittedError
            return self.session.tree.read(name, getattr(self.settings.limits, limit))
        inside = source.path.resolve().is_relative_to(self.session.workspace.root)
        if not source.named and not inside:
            raise InputError("it leads out of the repository", path=source.name)
        return read_text(source.path, source.name, getattr(self.settings.limits, limit), limit)

    def keep(self, source: Source, form: str, ids: Iterable[str], **details: Any) -> None:
        digest = self._digest(source)
        kept = InputFile(source.kind, source.name, form, digest, tuple(sorted(ids)), **details)
        self.files.append(kept)

    def searches(self) -> tuple[Search, ...]:
        return tuple(
            Search(kind, places, f"--{kind}", sum(f.kind == kind for f in self.files))
            for kind, places in self._places.items()
        )

    @cached_property
    def _in_commit(self) -> frozenset[Path]:
        """The files of the commit that is read. Empty for the working tree."""
        tree = self.session.tree
        return frozenset(tree.root / name for name in tree.files) if tree.commit else frozenset()

    def _is_from_commit(self, source: Source) -> bool:
        """Whether the file on the disk may be another than the one that this run is of."""
        session = self.session
        if source.kind == "results" or not (session.public or session.tree.commit):
            return False
        return session.tree.commit != session.head or not session.committed.has(source.path)

    def _digest(self, source: Source) -> str:
        if self._is_from_commit(source):
            return hashlib.sha256(self.text(source).encode()).hexdigest()
        try:
            with source.path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise unreadable(error, source.name) from None

    def _expand(
        self, kind: InputKind, place: str, wanted: Callable[[str], bool]
    ) -> list[tuple[Path, bool]]:
        top, pattern = self._locate(kind, place)
        path = top / pattern
        if self.is_file(path):
            return [(path, True)]
        if path.exists() and not path.is_dir():
            remedy = "Save it to a file first."
            raise InputError("this is not a plain file", path=place, remedy=remedy)
        matches = _matches(top, pattern) + self._matches_in_commit(path)
        files = [match for match in matches if self.is_file(match)]
        for folder in sorted(set(matches).difference(files)):
            files += (folder / name for name in self.files_in(folder) if wanted(name))
        if not files:
            missing = "nothing matches" if glob.has_magic(place) else "no such file"
            cause = f"no {kind} in this folder" if matches else missing
            raise InputError(cause, path=place, remedy=f"Check --{kind}, or the setting `{kind}`.")
        return [(file, False) for file in files]

    def _matches_in_commit(self, pattern: Path) -> list[Path]:
        """Those files and folders that the disk no longer has."""
        gone = (file for file in self._in_commit if not file.exists())
        paths = {path for file in gone for path in (file, *file.parents)}
        if "**" in pattern.parts:
            return sorted(p for p in paths if fnmatch(str(p), str(pattern).replace("**/", "*")))
        return sorted(path for path in paths if path.match(str(pattern)))

    def _locate(self, kind: InputKind, place: str) -> tuple[Path, str]:
        """The folder that a place starts from, and the place. A setting starts from the root.
        A flag starts from here, if anything here matches it."""
        workspace = self.session.workspace
        pattern = str(expanded(place))
        is_a_setting = workspace.site and place in texts_of(workspace.site.options.get(kind))
        if workspace.here and not is_a_setting and _matches(workspace.here, pattern):
            return workspace.here, pattern
        return workspace.root, pattern


def _matches(top: Path, place: str) -> list[Path]:
    if (top / place).exists():
        return [top / place]
    names = glob.glob(place, root_dir=top, recursive=True)  # noqa: PTH207
    skipped = INSTALLED_FOLDERS.difference(Path(place).parts)
    return [top / name for name in names if skipped.isdisjoint(Path(name).parts)]
