"""How some commits stand to `HEAD` and to each other, from one walk that stops below them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter

from tallymark.git.log import read_columns
from tallymark.git.run import Git


@dataclass(frozen=True)
class Ancestry:
    head: str
    parents: Mapping[str, list[str]]
    """For each commit that was walked. A commit that the clone lacks is not among them."""
    authorship: Mapping[str, bytes]
    """Who wrote each commit and when, which amending and rebasing keep."""

    @cached_property
    def history(self) -> dict[str, int]:
        """`HEAD` and its ancestors, each before its parents, with its place in that order."""
        graph = {commit: self.parents[commit] for commit in self._reach(self.head, ())}
        oldest_first = [c for c in TopologicalSorter(graph).static_order() if c in graph]
        return {commit: place for place, commit in enumerate(reversed(oldest_first))}

    def fork_of_rewritten(self, commit: str) -> str | None:
        """Where a commit left `HEAD`'s history, if its work was amended or rebased into that.

        Empty where the two have no commit in common.
        """
        own = self._reach(commit, self.history)
        forks = {p for each in own for p in self.parents[each] if p in self.history}
        fork = min(forks, key=self.history.__getitem__, default=None)
        written = {self.authorship[each] for each in own}
        since = self._reach(self.head, self._reach(fork, ()) if fork else ())
        if written.isdisjoint(self.authorship[each] for each in since):
            return None
        return fork or ""

    def _reach(self, start: str, beyond: Iterable[str]) -> set[str]:
        """The commit and its ancestors, short of those in `beyond`."""
        stops, found, waiting = set(beyond), set(), [start]
        while waiting:
            commit = waiting.pop()
            if commit in self.parents and commit not in stops and commit not in found:
                found.add(commit)
                waiting += self.parents[commit]
        return found


def read_ancestry(git: Git, head: str, commits: Iterable[str]) -> Ancestry:
    """Dates decide only how far the walk goes, and never what it finds."""
    asked = "".join(f"{commit}\n" for commit in {head, *commits} if commit.isalnum())
    kinds = git.run("cat-file", "--batch-check=%(objectname) %(objecttype)", stdin=asked.encode())
    pairs = map(str.split, kinds.decode().splitlines())
    starts = {name for name, kind in pairs if kind == "commit"}
    parents: dict[str, list[str]] = {}
    authorship = {}
    unseen, open_ends, met_root = set(starts), set(), False
    for commit, its_parents, written in _walk(git, starts):
        parents[commit], authorship[commit] = its_parents, written
        unseen.discard(commit)
        open_ends.discard(commit)
        # Every path has led to this commit, so nothing below it lies between two of those asked.
        if not (unseen or open_ends or met_root):
            break
        open_ends.update(each for each in its_parents if each not in parents)
        met_root |= not its_parents
    return Ancestry(head, parents, authorship)


def _walk(git: Git, starts: Iterable[str]) -> Iterator[tuple[str, list[str], bytes]]:
    stdin = "".join(f"{commit}\n" for commit in starts).encode()
    for block in read_columns(git, ("%H", "%P", "%ad %ae"), "--stdin", stdin=stdin):
        for commit, parents, written in zip(*block, strict=True):
            yield commit.decode(), parents.decode().split(), written
