"""Reads and extends a remote's branches from a scratch repository.

The user's clone lends its way to the remote and nothing else. It gains no object, ref or
shallow mark, and a run that is killed leaves no lock in it.
"""

import os
import random
import re
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from tallymark.core.errors import ServiceError
from tallymark.git.objects import read_objects
from tallymark.git.run import Git, GitError

# The settings that say where a remote is, how to be let in, and who is committing.
_LENT = re.compile(
    r"(http|credential|url|protocol|ssh)\..*|core\.(sshcommand|askpass|gitproxy)|user\.(name|email)"
    r"|remote\..*\.(url|pushurl|proxy|proxyauthmethod|uploadpack|receivepack|vcs)"
)
_ADDRESS = re.compile(r"(?<![\w+])[\w+]+://[^\s']+")
_DRAFT = "refs/heads/draft"
_MOST_PUSHES = 50
_MOST_REFUSALS = 3


@dataclass(frozen=True)
class Tip:
    """A branch as it was last fetched. One that does not exist yet has no commit."""

    branch: str
    commit: str | None = None
    files: Mapping[str, str] = field(default_factory=dict)
    """The name of each file's object, by its path."""


@dataclass(frozen=True)
class Change:
    message: str
    written: Mapping[str, str]
    """As `Tip.files`."""
    removed: Collection[str] = ()

    def __bool__(self) -> bool:
        return bool(self.written or self.removed)


class Scratch:
    """With `dry_run` it does all but push."""

    def __init__(self, git: Git, remote: str, now: datetime, *, dry_run: bool) -> None:
        self.remote = remote
        self.dry_run = dry_run
        self._git = git
        self._now = now

    def refs(self) -> dict[str, str]:
        """The commit of each of the remote's branches and tags, by its full name."""
        try:
            lines = self._git.text("ls-remote", "--heads", "--tags", "--", self.remote).splitlines()
        except GitError as error:
            raise self._unavailable("cannot list the branches of", error) from None
        return {ref: commit for commit, _, ref in (line.partition("\t") for line in lines)}

    def fetch(self, branch: str) -> Tip:
        """Only a remote that answers can say that it has no such branch."""
        ref, local = f"refs/heads/{branch}", f"refs/fetched/{branch}"
        try:
            if ref not in self._git.text("ls-remote", "--", self.remote, ref).split():
                return Tip(branch)
            alone = "--depth=1", "--no-tags", "--no-recurse-submodules", "--no-auto-gc"
            self._git.run("fetch", "-q", *alone, "--", self.remote, f"+{ref}:{local}")
        except GitError as error:
            raise self._unavailable(f"cannot fetch {branch} from", error) from None
        listed = (line.partition("\t") for line in self._git.paths("ls-tree", "-r", "-z", local))
        files = {path: about.split()[2] for about, _, path in listed}
        return Tip(branch, self._git.commit(local), files)

    def read(self, objects: Sequence[str]) -> Iterator[bytes]:
        return read_objects(self._git, objects)

    def take(self, files: Mapping[str, Path]) -> dict[str, str]:
        """Stores files byte for byte, whatever git is set to filter. Gives their objects."""
        paths = "".join(f"{_quoted(str(path))}\n" for path in files.values()).encode()
        names = self._git.run("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=paths)
        return dict(zip(files, names.decode().split(), strict=True))

    def take_bytes(self, data: bytes) -> str:
        return self._git.run("hash-object", "-w", "--stdin", stdin=data).decode().strip()

    def extend(self, tip: Tip, change_for: Callable[[Tip], Change]) -> Change:
        """Pushes one commit, never by force. After a lost race it asks for the change anew."""
        refusals = 0
        for _ in range(_MOST_PUSHES):
            change = change_for(tip)
            if not change or self.dry_run:
                return change
            try:
                self._push(tip, change)
            except GitError as error:
                refusal = error
            else:
                return change
            # The winner may still hold the branch's lock, and the losers must not return as one.
            time.sleep(random.uniform(0.1, 0.5))
            before, tip = tip, self.fetch(tip.branch)
            refusals = refusals + 1 if tip.commit == before.commit else 0
            if refusals == _MOST_REFUSALS:
                break
        raise self._unavailable(f"cannot push {tip.branch} to", refusal)

    def _push(self, tip: Tip, change: Change) -> None:
        message = f"{change.message}\n"
        lines = [
            f"commit {_DRAFT}",
            f"committer {self._committer()} {int(self._now.timestamp())} +0000",
            f"data {len(message.encode())}\n{message}",
            *([f"from {tip.commit}"] if tip.commit else []),
            *(f"D {_quoted(path)}" for path in change.removed),
            *(f"M 100644 {name} {_quoted(path)}" for path, name in change.written.items()),
        ]
        # This needs no index, keeps every other entry as it is, and asks for no signature.
        self._git.run("fast-import", "--quiet", "--force", stdin="\n".join([*lines, ""]).encode())
        self._git.run("push", "-q", "--", self.remote, f"{_DRAFT}:refs/heads/{tip.branch}")

    def _committer(self) -> str:
        """The user, for remotes that take commits only from people they know."""
        own = self._git.ask("-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT")
        return own.rsplit(" ", 2)[0] if own else "Tallymark <tallymark@tallymark.invalid>"

    def _unavailable(self, what: str, error: GitError) -> ServiceError:
        # A secret may stand anywhere in an address, so none is shown.
        cause = _ADDRESS.sub(f"<{self.remote}>", error.cause.partition(" failed: ")[2])
        return ServiceError(
            f"{what} `{self.remote}`: {cause}",
            remedy="No record is lost. Check your access to that remote, and publish again.",
        )


@contextmanager
def open_scratch(clone: Git, remote: str, now: datetime, *, dry_run: bool) -> Iterator[Scratch]:
    with tempfile.TemporaryDirectory(prefix="tallymark-", ignore_cleanup_errors=True) as folder:
        hashing = clone.text("rev-parse", "--show-object-format")
        Git(Path(folder)).run("init", "-q", "--bare", "--template=", f"--object-format={hashing}")
        # It runs in the clone's folder, since a remote's address may be relative to that.
        place = {"GIT_DIR": folder}
        lent = _lent_settings(clone, Git(clone.folder, env=place))
        git = Git(clone.folder, online=True, env=place | lent)
        yield Scratch(git, remote, now, dry_run=dry_run)


def _lent_settings(clone: Git, scratch: Git) -> dict[str, str]:
    """Variables that give the scratch repository what it lacks, with no secret put in a file."""
    # A header that is set twice is sent twice, and GitHub refuses two `Authorization`s.
    shared = set(_settings(scratch))
    count = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    variables = {}
    for scope, setting in _settings(clone):
        key, has_value, value = setting.partition("\n")
        if (scope, setting) not in shared and _LENT.fullmatch(key):
            variables[f"GIT_CONFIG_KEY_{count}"] = key
            variables[f"GIT_CONFIG_VALUE_{count}"] = value if has_value else "true"
            count += 1
    return variables | {"GIT_CONFIG_COUNT": str(count)}


def _settings(git: Git) -> list[tuple[str, str]]:
    words = git.paths("config", "--list", "--show-scope", "-z")
    return list(zip(words[::2], words[1::2], strict=True))


def _quoted(path: str) -> str:
    """A path in git's quotes, in which any byte can stand."""
    return '"' + "".join(f"\\{byte:03o}" for byte in os.fsencode(path)) + '"'
