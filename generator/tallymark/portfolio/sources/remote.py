"""The records on a remote's archive branch, kept in a bare repository so that only news is sent."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tallymark.archive.entry import Entry
from tallymark.archive.published import BRANCH
from tallymark.core.errors import ServiceError
from tallymark.git.objects import read_objects
from tallymark.git.run import Git, GitError
from tallymark.portfolio.sources.listing import records_at

_REF = f"refs/heads/{BRANCH}"
# One server that has stopped answering must not hold up all the projects.
_PATIENCE = {"GIT_HTTP_LOW_SPEED_LIMIT": "1", "GIT_HTTP_LOW_SPEED_TIME": "60"}
_SHA1_DIGITS = 40


class Remote:
    """Making one fetches the branch, if it has moved. The address is never written to a file."""

    def __init__(self, address: str, folder: Path) -> None:
        self._address, self._folder = address, folder
        folder.mkdir(parents=True, exist_ok=True)
        self._git = Git(folder, online=True, env={"GIT_DIR": str(folder), **_PATIENCE})
        lines = self._online("ls-remote", "--symref", "--", address, "HEAD", _REF)
        head = re.search(r"^ref: refs/heads/(.*)\tHEAD$", lines, re.MULTILINE)
        tip = re.search(rf"^(\w+)\t{_REF}$", lines, re.MULTILINE)
        self.default_branch = head[1] if head else None
        self.state = tip[1] if tip else ""
        if self.state and self.state != self._git.commit(_REF):
            self._fetch()

    def marks(self) -> dict[str, str]:
        return records_at(self._git, _REF) if self.state else {}

    def read(self, marks: dict[str, str]) -> Iterator[bytes]:
        return read_objects(self._git, list(marks.values()))

    def held_back(self, entries: Sequence[Entry]) -> set[str]:
        """The project has published them all."""
        return set()

    def _fetch(self) -> None:
        for left in list(self._folder.rglob("*.lock")):
            left.unlink()  # By a killed run, since the portfolio's own lock keeps others out.
        hashing = "sha1" if len(self.state) == _SHA1_DIGITS else "sha256"
        self._git.run("init", "-q", "--bare", "--template=", f"--object-format={hashing}")
        # A reflog would hold the address, and so would FETCH_HEAD.
        self._git.run("config", "core.logAllRefUpdates", "false")
        alone = "--depth=1", "--no-tags", "--no-auto-gc", "--no-write-fetch-head"
        self._online("fetch", "-q", *alone, "--", self._address, f"+{_REF}:{_REF}")

    def _online(self, *args: str) -> str:
        try:
            return self._git.text(*args)
        except GitError as error:
            # An address may hold a secret or a home folder anywhere, and this goes on a page.
            cause = error.cause.partition(" failed: ")[2].removeprefix("fatal: ")
            cause = cause.partition(" fatal: ")[0]
            cause = re.sub(r"'[^']*[/\\][^']*'|\S+://\S+", "its address", cause)
            raise ServiceError(f"the fetch failed ({cause.rstrip('.')})") from None
