"""Which branches and commits a remote has."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from tallymark.git.run import Git


@dataclass(frozen=True)
class RemoteRefs:
    name: str
    branches: frozenset[str]
    tips: frozenset[str]
    """Commits that it has, with all their ancestors. This clone may lack some."""

    def lacking(self, git: Git, commits: Collection[str]) -> set[str]:
        """Those that it is not known to have, as when this clone has lost them too."""
        asked = set(commits) - self.tips
        if not asked:
            return set()
        options = ("--ignore-missing", "--stdin")
        here = git.run("rev-list", "--no-walk", *options, stdin=_lines(asked)).decode().split()
        beyond = _lines([*here, *(f"^{tip}" for tip in self.tips)])
        unpushed = git.run("rev-list", *options, stdin=beyond).decode().split() if here else ()
        return asked - set(here).difference(unpushed)


def as_last_fetched(git: Git, remote: str) -> RemoteRefs:
    """Asks no remote."""
    tracked = _tracked(git, remote)
    return RemoteRefs(remote, frozenset(tracked), frozenset(tracked.values()))


def as_advertised(git: Git, remote: str, refs: Mapping[str, str]) -> RemoteRefs:
    """`refs` is what the remote has just said: each ref's commit, by its full name."""
    heads = {
        ref.removeprefix("refs/heads/"): commit
        for ref, commit in refs.items()
        if ref.startswith("refs/heads/")
    }
    # Where a branch has moved on to a commit that this clone lacks, the last one seen stands in.
    earlier = (
        commit
        for name, commit in _tracked(git, remote).items()
        if heads.get(name, commit) != commit and not git.commit(heads[name])
    )
    return RemoteRefs(remote, frozenset(heads), frozenset([*refs.values(), *earlier]))


def _tracked(git: Git, remote: str) -> dict[str, str]:
    prefix = f"refs/remotes/{remote}/"
    lines = git.text("for-each-ref", "--format=%(refname) %(objectname)", prefix).splitlines()
    pairs = (line.removeprefix(prefix).partition(" ") for line in lines)
    return {name: commit for name, _, commit in pairs if name != "HEAD"}


def _lines(words: Collection[str]) -> bytes:
    return "".join(f"{word}\n" for word in words).encode()
