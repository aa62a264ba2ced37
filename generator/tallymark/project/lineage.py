"""Which stored runs lead up to a commit, and in which order. No clock is asked."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from tallymark.archive.entry import Entry
from tallymark.git.ancestry import Ancestry, read_ancestry
from tallymark.git.default_branch import find_default_branch
from tallymark.git.history import is_shallow
from tallymark.git.run import Git

# Where CI checks a bare commit out, these name its branch: GitHub, GitLab, Buildkite, Jenkins.
_CI_BRANCH = ("GITHUB_REF_NAME", "CI_COMMIT_BRANCH", "BUILDKITE_BRANCH", "BRANCH_NAME")
# The place of a run that came before all those whose commits are known.
_BEFORE_ALL = ""


def current_branch(git: Git) -> str | None:
    if ref := git.ask("symbolic-ref", "-q", "HEAD"):
        return ref.removeprefix("refs/heads/")
    return next(filter(None, map(os.environ.get, _CI_BRANCH)), None)


class Lineage:
    """Seen from `head` on `branch`. `commits` gives those of all runs, so that one walk serves."""

    def __init__(
        self,
        git: Git,
        head: str,
        branch: str | None,
        default_branch: str | None,
        commits: Callable[[], Iterable[str | None]],
    ) -> None:
        self._git = git
        self._head = head
        self._branch = branch
        self._default_setting = default_branch
        self._commits = commits
        self._walked: tuple[set[str | None], Ancestry] | None = None
        self._forks: dict[str, str | None] = {}

    def line(self, runs: Sequence[Entry]) -> list[Entry]:
        """Those that lead up to `head`, from runs in the order of storing.

        That order stays, except that a run goes before every run on a descendant of its commit.
        """
        self._expect(runs)
        placed = [
            (n, run, at) for n, run in enumerate(runs) if (at := self._place(run)) is not None
        ]
        if len({place for _, _, place in placed}) < 2:
            return [run for _, run, _ in placed]
        first_on = {place: n for n, _, place in reversed(placed)}
        first_above = {_BEFORE_ALL: -math.inf}
        history = self._ancestry.history
        for commit in history:
            first = min(first_above.get(commit, math.inf), first_on.get(commit, math.inf))
            for parent in self._ancestry.parents[commit]:
                first_above[parent] = min(first, first_above.get(parent, math.inf))
        keys = {
            run.id: (min(n, first_above.get(place, n)), -history.get(place, 0), n)
            for n, run, place in placed
        }
        return sorted((run for _, run, _ in placed), key=lambda run: keys[run.id])

    def line_of_branch(self, runs: Sequence[Entry]) -> list[Entry]:
        """The line, and then the branch's later runs, on commits that this clone is behind."""
        line = self.line(runs)
        last = line[-1].sequence if line else 0
        ahead = {
            run.id: run
            for run in runs
            if run.branch == self._branch and run.sequence >= last and not self._place(run)
        }
        return [*(run for run in line if run.id not in ahead), *ahead.values()]

    def _place(self, run: Entry) -> str | None:
        """The commit of this history that a run counts as made on. None for a run off the line."""
        if run.commit is None:
            return _BEFORE_ALL
        if run.commit == self._head or run.commit in self._ancestry.history:
            # Uncommitted work lies on no commit: it belongs to its branch.
            is_apart = run.uncommitted and run.branch != self._branch
            return run.commit if not is_apart or self._took_up(run) else None
        is_known = run.commit in self._ancestry.parents
        if run.branch == self._branch and is_known:
            if run.commit not in self._forks:
                self._forks[run.commit] = self._ancestry.fork_of_rewritten(run.commit)
            if (fork := self._forks[run.commit]) is not None:
                return fork
        # An older release kept no branch, so nothing tells against its run on a lost commit.
        if (run.provenance is None and not is_known) or run.branch in self._branches_past_the_cut:
            return _BEFORE_ALL
        return None

    def _took_up(self, run: Entry) -> bool:
        """Whether this history has what the run's branch went on to commit, or grew out of it."""
        tips = self._merged_tips.get(run.branch or "", set())
        return bool(tips - {run.commit}) or run.branch == self._default_branch

    @cached_property
    def _branches_past_the_cut(self) -> set[str | None]:
        """Those whose runs a shallow clone takes on trust, as it cannot see their commits."""
        if not is_shallow(self._git):
            return set()
        # A pull request is checked out as merged into this branch.
        return {self._branch, *self._merged_tips, os.environ.get("GITHUB_BASE_REF", "")}

    @cached_property
    def _merged_tips(self) -> dict[str, set[str]]:
        """The local and remote branches that this history contains."""
        options = (f"--merged={self._head}", "--format=%(objectname) %(refname)")
        tips: dict[str, set[str]] = {}
        listing = self._git.text("for-each-ref", *options, "refs/heads", "refs/remotes")
        for commit, _, ref in (line.partition(" ") for line in listing.splitlines()):
            name = ref.split("/", 2 if ref.startswith("refs/heads/") else 3)[-1]
            tips.setdefault(name, set()).add(commit)
        return tips

    @cached_property
    def _default_branch(self) -> str:
        found = find_default_branch(self._git, self._default_setting)
        return found.name if found else ""

    def _expect(self, runs: Sequence[Entry]) -> None:
        """Drops the walk if a pull has brought runs on commits that it did not look for."""
        if self._walked and not self._walked[0].issuperset(run.commit for run in runs):
            self._walked = None

    @property
    def _ancestry(self) -> Ancestry:
        if self._walked is None:
            commits = {self._head, *self._commits()}
            self._walked = commits, read_ancestry(self._git, self._head, filter(None, commits))
        return self._walked[1]
