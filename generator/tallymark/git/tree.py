"""The files of a repository, either as they are on disk or as they were in a commit."""

import os
from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import Path

from tallymark.core.errors import InputError
from tallymark.core.text import check_size, decode, read_text
from tallymark.evidence.file_kinds import INSTALLED_FOLDERS
from tallymark.git.run import Git, GitError


class Tree:
    """Paths are relative to the root, with forward slashes. `commit=None` is the working tree."""

    def __init__(self, git: Git, commit: str | None = None, skip: Collection[str] = ()) -> None:
        self.git = git
        self.root = git.folder
        self.commit = commit
        self._skip = tuple(f"{path}/" for path in skip)

    @cached_property
    def files(self) -> Sequence[str]:
        """Every file that git tracks or would track, sorted. A submodule is one entry."""
        if self.commit:
            names = self.git.paths("ls-tree", "-r", "-z", "--name-only", self.commit)
        elif self.git.is_repository:
            listed = self.git.paths("ls-files", "-z", "--cached", "--others", "--exclude-standard")
            names = list(set(listed) - set(self.git.paths("ls-files", "-z", "--deleted")))
        else:
            return self.files_with_ignored
        return sorted(name.rstrip("/") for name in names if self._wanted(name))

    @cached_property
    def files_with_ignored(self) -> Sequence[str]:
        """The same with ignored files, but without environments and other checkouts."""
        if self.commit:
            return self.files
        return sorted(name for name in walk(self.root, self._skip) if self._wanted(name))

    @property
    def left_out(self) -> list[str]:
        """Pathspecs that keep what is skipped out of a search by git."""
        return [f":(exclude,literal){path.rstrip('/')}" for path in self._skip]

    def read(self, path: str, limit: int) -> str:
        """A file's text. A link that leads out of the repository is refused."""
        if self.commit is None:
            if not Path(os.path.realpath(self.root / path)).is_relative_to(self.root.resolve()):
                raise InputError("it leads out of the repository", path=path)
            if (self.root / path).exists() and not (self.root / path).is_file():
                raise InputError("this is not a plain file", path=path)
            return read_text(self.root / path, path, limit)
        blob = f"{self.commit}:{path}"
        try:
            check_size(int(self.git.text("cat-file", "-s", blob)), path, limit)
            return decode(self.git.run("cat-file", "blob", blob), path)
        except GitError:
            raise InputError(f"not available in commit {self.commit[:10]}", path=path) from None

    def _wanted(self, name: str) -> bool:
        return not f"{name}/".startswith(self._skip) and INSTALLED_FOLDERS.isdisjoint(
            name.split("/")
        )


def walk(top: Path, skip: tuple[str, ...] = ()) -> list[str]:
    """The files under a folder, but for those in environments and in nested checkouts."""
    found: list[str] = []
    pending = [""]
    while pending:
        prefix = pending.pop()
        try:
            with os.scandir(top / prefix) as listing:
                entries = {entry.name: entry.is_dir(follow_symlinks=False) for entry in listing}
        except OSError:
            continue
        if prefix and not entries.keys().isdisjoint((".git", "pyvenv.cfg", "conda-meta")):
            continue
        for name, is_folder in entries.items():
            if not is_folder:
                found.append(prefix + name)
            elif name not in INSTALLED_FOLDERS and f"{prefix}{name}/" not in skip:
                pending.append(f"{prefix}{name}/")
    return found
