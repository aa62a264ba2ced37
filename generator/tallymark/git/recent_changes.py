"""Reads what changed after any number of commits and moments, with a few git commands in all."""

from collections.abc import Iterator

from tallymark.core.redaction.scrubber import Scrubber
from tallymark.evidence.history import ChangeSet, RecentHistory
from tallymark.git.log import RAW, read_log, seconds_of
from tallymark.git.run import Git

_COMMITS_AT_ONCE = 400

# A commit, and the time to go by should it not be in the history.
Start = tuple[str | None, int]


def read_recent_changes(git: Git, head: str, starts: list[Start]) -> RecentHistory:
    known = _existing(git, {commit for commit, _ in starts if commit})
    base = _common_ancestor(git, head, known)
    changes = list(_changes(git, "--topo-order", head, *([f"^{base}"] if base else [])))
    everything = (1 << len(changes)) - 1
    behind = _ancestors(changes, set(known)) | ({base: 0} if base in known else {})
    since_commit = {commit: everything & ~bits for commit, bits in behind.items()}
    lost = [time for commit, time in starts if commit not in since_commit]
    if lost and base:
        changes += _changes(git, f"--max-age={min(lost)}", base)
    return RecentHistory(changes, since_commit)


def _existing(git: Git, names: set[str]) -> list[str]:
    # A record may have come from anywhere, so only what looks like a commit's name is asked for.
    asked = "".join(f"{name}\n" for name in names if name.isascii() and name.isalnum())
    options = ("--no-walk", "--ignore-missing", "--stdin")
    return git.run("rev-list", *options, stdin=asked.encode()).decode().split() if asked else []


def _common_ancestor(git: Git, head: str, commits: list[str]) -> str | None:
    base: str | None = head
    for start in range(0, len(commits), _COMMITS_AT_ONCE):
        some = commits[start : start + _COMMITS_AT_ONCE]
        base = base and git.ask("merge-base", "--octopus", base, *some)
    return base


def _changes(git: Git, *revisions: str) -> Iterator[ChangeSet]:
    scrub = Scrubber()
    for entry in read_log(git, *RAW, "--no-renames", *revisions, "--"):
        names = [scrub(change.path) for change in entry.changes]
        yield ChangeSet(entry.name, entry.parents, seconds_of(entry.authored), entry.subject, names)


def _ancestors(changes: list[ChangeSet], wanted: set[str]) -> dict[str, int]:
    """For each wanted commit, a bit for itself and each change behind it. Children come first."""
    last_needed = {parent: change.commit for change in changes[::-1] for parent in change.parents}
    behind: dict[str, int] = {}
    for number, change in reversed(list(enumerate(changes))):
        bits = 1 << number
        for parent in change.parents:
            bits |= behind.get(parent, 0)
            if last_needed[parent] == change.commit and parent not in wanted:
                behind.pop(parent, None)
        behind[change.commit] = bits
    return {commit: bits for commit, bits in behind.items() if commit in wanted}
