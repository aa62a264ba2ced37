"""Runs git so that nothing is written, nothing is downloaded and no user setting moves a count."""

import os
import re
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import IO, Any

from tallymark.core.errors import InputError, ServiceError
from tallymark.core.redaction.scrubber import scrub

OLDEST = (2, 34)

_SETTINGS = (
    "color.ui=false",
    "color.grep=false",
    "core.fsmonitor=false",
    "core.quotepath=false",
    "diff.algorithm=myers",
    "diff.relative=false",
    "diff.renames=true",
    "i18n.logOutputEncoding=UTF-8",
    "log.follow=false",
    "log.showRoot=true",
    "log.showSignature=false",
    # These cost no time, and keep git's memory down on a long history.
    "core.deltaBaseCacheLimit=16m",
    "core.packedGitLimit=32m",
    "core.packedGitWindowSize=16m",
)
# `git status` rewrites the index unless optional locks are off. Into a pipe, `git log` would
# flush after each commit. No other clone has this one's replace refs, so they are not followed.
_ALWAYS = {
    "GIT_FLUSH": "0",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
}
# A partial clone fetches what it lacks. Older git ignores the first, and obeys the second.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
# A hook leaves these pointing at its own repository.
_INHERITED = (
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_GLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "GIT_INDEX_FILE",
    "GIT_LITERAL_PATHSPECS",
    "GIT_NAMESPACE",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_WORK_TREE",
)
_ENVIRONMENT_LOCK = threading.Lock()
# Blocks start small, since a reader that wants a few commits would wait for thousands.
_FIRST_BLOCK, _LARGEST_BLOCK = 1 << 12, 1 << 18


class GitError(InputError):
    """Git ended with a failure."""


class Git:
    """GitPython's command layer, in one folder. Safe to share between threads.

    Only an instance made with `online=True` can reach a remote.
    """

    def __init__(
        self, folder: Path, *, online: bool = False, env: Mapping[str, str] | None = None
    ) -> None:
        self.folder = folder
        self._env = {**_ALWAYS, **({} if online else _OFFLINE), **(env or {})}

    def run(self, *args: str, stdin: bytes | None = None) -> bytes:
        """All that the command prints. Raises `GitError` when it fails."""
        return b"".join(self.stream(*args, stdin=stdin))

    def text(self, *args: str) -> str:
        """The output of a command that prints a line or a few."""
        return self.run(*args).decode("utf-8", "replace").removesuffix("\n")

    def ask(self, *args: str) -> str | None:
        """As `text`, for commands that answer no by failing."""
        try:
            return self.text(*args)
        except GitError:
            return None

    def paths(self, *args: str, stdin: bytes | None = None) -> list[str]:
        """The names that a command prints under `-z`, decoded so that they can be opened."""
        return [os.fsdecode(name) for name in self.run(*args, stdin=stdin).split(b"\0") if name]

    def stream(self, *args: str, stdin: bytes | None = None) -> Iterator[bytes]:
        """The output in blocks, for output too large to hold."""
        with _file_of(stdin) as source:
            handle = self._start(args, source)
        process = handle.proc
        # Read aside, or a command that warns a lot would fill the pipe and wait for ever.
        complaints: list[bytes] = []
        reader = threading.Thread(target=lambda: complaints.append(process.stderr.read()))
        reader.start()
        try:
            size = _FIRST_BLOCK
            while block := process.stdout.read(size):
                yield block
                size = min(size * 2, _LARGEST_BLOCK)
            status = process.wait()
        finally:
            process.kill()
            # Where `git` is a wrapper, the real one outlives that, and would wait to be read.
            process.stdout.close()
            process.wait()
            reader.join()
        if status:
            raise _failure(args[0], b"".join(complaints).decode("utf-8", "replace"), self.folder)

    @cached_property
    def is_repository(self) -> bool:
        """False outside a repository. One that git refuses to read is an error."""
        try:
            self.run("rev-parse", "--git-dir")
        except GitError as error:
            if "not a git repository" not in error.cause:
                raise
            return False
        return True

    def commit(self, revision: str = "HEAD") -> str | None:
        """The full name of a commit; None where there is none, as before the first."""
        return self.ask("rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}")

    def _start(self, args: tuple[str, ...], source: IO[bytes]) -> Any:
        command = ["git", *(word for pair in _SETTINGS for word in ("-c", pair)), *args]
        with _without_inherited_variables():
            try:
                from git.cmd import Git as CommandLayer  # Slow, and a stored archive needs none.
                from git.exc import GitCommandNotFound
            except ImportError:
                raise _no_git() from None
            layer: Any = CommandLayer(self.folder)
            try:
                _check_version(CommandLayer)
                return layer.execute(command, istream=source, as_process=True, env=self._env)
            except GitCommandNotFound:
                raise _no_git() from None


@contextmanager
def _file_of(data: bytes | None) -> Iterator[IO[bytes]]:
    with Path(os.devnull).open("rb") if data is None else tempfile.TemporaryFile() as file:
        if data is not None:
            file.write(data)
            file.seek(0)
        yield file


@contextmanager
def _without_inherited_variables() -> Iterator[None]:
    # GitPython copies the environment and can add to it, but cannot take a variable away.
    with _ENVIRONMENT_LOCK:
        hidden = {name: os.environ.pop(name) for name in _INHERITED if name in os.environ}
        try:
            yield
        finally:
            os.environ.update(hidden)


@cache
def _check_version(layer: Any) -> None:
    version = tuple(map(int, re.findall(r"\d+", layer().execute(["git", "version"]))[:2]))
    if version < OLDEST:
        found, oldest = (".".join(map(str, each)) for each in (version, OLDEST))
        raise ServiceError(
            f"this is git {found}, and Tallymark needs {oldest} or later", remedy="Upgrade git."
        )


def _no_git() -> ServiceError:
    return ServiceError("git cannot be run", remedy="Install git, or put it on the PATH.")


def _failure(command: str, complaint: str, folder: Path) -> InputError:
    if "safe.directory" in complaint:
        return InputError(
            "the repository belongs to another user, so git will not read it",
            path=folder,
            remedy="If you trust it: git config --global --add safe.directory <that folder>",
        )
    lines = [line.strip() for line in complaint.splitlines() if line.strip()]
    telling = [line for line in lines if line.startswith(("fatal:", "error:", "!"))] or lines
    return GitError(scrub(f"git {command} failed: {' '.join(telling[:3]) or 'no reason given'}"))
