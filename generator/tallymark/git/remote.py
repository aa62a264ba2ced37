"""What a repository's remote says about it, without the credentials in its address."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import PurePath

from tallymark.git.run import Git

_URL = re.compile(r"[a-z+]+://(?:.*@)?(?P<host>[^/:@]+)(?::\d*)?/(?P<path>[^?#]*).*", re.I)
_SCP = re.compile(r"(?:[^/]*@)?(?P<host>[^/:@\\]{2,}):(?!//)(?P<path>.*)")
_FORGES = ("github", "gitlab", "bitbucket.org", "codeberg.org", "gitea", "forgejo")


@dataclass(frozen=True)
class Remote:
    host: str
    """Empty for a folder on this machine."""
    path: str

    @property
    def identity(self) -> str:
        """The same for every spelling of the address."""
        return f"{self.host}/{self.path}".lower() if self.host else self.path

    @property
    def forge(self) -> str | None:
        """The repository's web page, where the host is a forge whose addresses we know."""
        # An SSH alias such as `github-work` or `github.com-work` is no host that a browser knows.
        plain = re.fullmatch(r"[a-z0-9.-]+\.[a-z]+/[\w./-]+", f"{self.host}/{self.path}", re.ASCII)
        known = any(name in self.host for name in _FORGES)
        return f"https://{self.host}/{self.path}" if plain and known else None


def parse_remote(address: str) -> Remote:
    if found := _URL.fullmatch(address) or _SCP.fullmatch(address):
        host = found["host"].lower().removeprefix("ssh.").removeprefix("www.")
        return Remote(host, found["path"].strip("/").removesuffix(".git"))
    # A folder's path may hold someone's home, so only its name and a hash are kept.
    folder = PurePath(address.removeprefix("file://").rstrip("/").removesuffix(".git"))
    mark = hashlib.sha256(folder.as_posix().encode("utf-8", "replace")).hexdigest()[:8]
    return Remote("", f"{folder.name}-{mark}")


def read_remotes(git: Git) -> dict[str, Remote]:
    """The remotes by name, with `origin` first."""
    lines = (git.ask("config", "--get-regexp", r"^remote\..*\.url$") or "").splitlines()
    pairs = (line.partition(" ") for line in lines)
    addresses = {key.removeprefix("remote.").removesuffix(".url"): url for key, _, url in pairs}
    return {n: parse_remote(addresses[n]) for n in sorted(addresses, key=lambda n: n != "origin")}
