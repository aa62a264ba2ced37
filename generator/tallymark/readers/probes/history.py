"""What git's history says of a plan's files: what changes together, was reverted or went away."""

import os
from collections.abc import Collection, Iterator

from tallymark.core.redaction.scrubber import Scrubber
from tallymark.evidence.planning.repository import Commit, Removal
from tallymark.git.log import RAW, read_diff, read_log, seconds_of
from tallymark.git.run import Git, GitError

RECENT_COMMITS = 1_000
_MOST_REVERTS = 500
_MOST_RENAMES = 5
# Names are read from the trees alone, so that a partial clone needs none of its missing files.
_NAMES = (*RAW, "--no-renames", "--no-merges")


def recent_commits(git: Git, head: str) -> list[Commit]:
    return _log(git, f"-n{RECENT_COMMITS}", *_NAMES, head, "--")


def uncommitted(git: Git, untracked: str = "all") -> list[str]:
    status = git.paths("status", "--porcelain", "-z", "--no-renames", f"-u{untracked}")
    return [entry[3:] for entry in status]


def reverts(git: Git, head: str) -> list[Commit]:
    """The commits of any age that call themselves a revert, or the undoing of one."""
    matching = ("-i", "-E", "--grep=^(revert|reapply)")
    return _log(git, f"-n{_MOST_REVERTS}", *matching, *_NAMES, head, "--", body=True)


def removals(
    git: Git, head: str, paths: Collection[str], present: Collection[str]
) -> dict[str, Removal]:
    """Where each of the paths went, for those that history has."""
    first = _last_removals(git, head, paths)
    moves = dict(first)
    for _ in range(_MOST_RENAMES):
        ends = {move.renamed_to for move in moves.values() if move.renamed_to}
        if not (gone := {end for end in ends if end not in present and end not in moves}):
            break
        moves |= dict.fromkeys(gone, Removal("", None)) | _last_removals(git, head, gone)

    def now_at(path: str | None) -> str | None:
        for _ in range(_MOST_RENAMES + 1):
            if path is None or path in present:
                return path
            path = moves[path].renamed_to if path in moves else None
        return None

    return {path: Removal(move.commit, now_at(move.renamed_to)) for path, move in first.items()}


def _last_removals(git: Git, head: str, paths: Collection[str]) -> dict[str, Removal]:
    commits: dict[str, str] = {}
    for commit in _deletions(git, head, paths):
        for path in commit.files:
            if path in paths:
                commits.setdefault(path, commit.name)
    renames = {name: dict(_renames(git, name)) for name in set(commits.values())}
    return {path: Removal(name, renames[name].get(path)) for path, name in commits.items()}


def _deletions(git: Git, head: str, paths: Collection[str]) -> list[Commit]:
    if not paths:
        return []
    # On standard input, since a command line has a limit.
    lines = [head, "--", *(f":(literal){path}" for path in sorted(paths))]
    return _log(git, "--diff-filter=D", *_NAMES, "--stdin", stdin=os.fsencode("\n".join(lines)))


def _renames(git: Git, commit: str) -> Iterator[tuple[str, str]]:
    command = ("diff-tree", "-r", "--no-commit-id", "--diff-filter=R", *RAW)
    try:
        changes = read_diff(git, *command, "-M", "-l2000", commit)
    except GitError:  # A partial clone cannot compare contents, but can see equal ones.
        changes = read_diff(git, *command, "-M100%", commit)
    return ((change.old_path, change.path) for change in changes)


def _log(git: Git, *args: str, body: bool = False, stdin: bytes | None = None) -> list[Commit]:
    scrub = Scrubber()
    return [
        Commit(
            name=entry.name,
            time=seconds_of(entry.committed),
            subject=scrub(entry.subject),
            files=tuple(change.path for change in entry.changes),
            body=scrub(entry.body) if body else "",
        )
        for entry in read_log(git, *args, stdin=stdin)
    ]
