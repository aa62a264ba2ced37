"""Reads which files the recent commits changed, and which of those a program wrote."""

import os
import re
from collections import Counter
from collections.abc import Iterator

from tallymark.evidence.history import date_of
from tallymark.git.history import local_day
from tallymark.git.log import RAW, read_log, seconds_of
from tallymark.git.run import Git, GitError
from tallymark.reports.reflection.sections.evidence import (
    LISTING,
    RECENT_DAYS,
    RecentCommit,
    RecentWork,
)

_ATTRIBUTES = ("linguist-generated", "linguist-vendored")
# A comment that says so. Further down, it is more likely in the program that writes such files.
_MARK = re.compile(
    r"\s*(//|#|/?\*|<!--|--|;|\.\.).{0,200}"
    r"(@generated|auto-?generated (file|by|from|code)|generated.{0,200}do not (edit|modify)"
    r"|file (is|was) (auto(matically |-)?)?generated|do not (edit|modify).{0,200}generated)",
    re.IGNORECASE,
)
_FIRST_LINES = 10
# Few enough names for any system's command line.
_FILES_AT_ONCE = 300


def read_recent_work(git: Git, head: str) -> RecentWork:
    made = next(read_log(git, "-1", head, "--")).committed
    since = max(seconds_of(made) - RECENT_DAYS * 86_400, 0)
    entries = list(read_log(git, *RAW, *LISTING, "--no-merges", f"--max-age={since}", head, "--"))
    commits = [RecentCommit(e.subject, [change.path for change in e.changes]) for e in entries]
    moving = [e.name for e in entries if {change.status for change in e.changes} >= {"A", "D"}]
    renames, unread = _renames(git, moving)
    present = frozenset(git.paths("ls-tree", "-r", "-z", "--name-only", head))
    changes = Counter(path for commit in commits for path in commit.files)
    # A file that changed once is no hotspot, so it is not opened.
    busy = [path for path, count in changes.items() if count > 1 and path in present]
    generated = frozenset([*_declared(git, list(changes)), *_marked(git, head, busy)])
    return RecentWork(since, date_of(local_day(made)), commits, renames, unread, present, generated)


def _renames(git: Git, commits: list[str]) -> tuple[list[tuple[str, str]], int]:
    """With the number of commits in which git can find only those that changed no byte."""

    def found(similarity: str) -> list[tuple[str, str]]:
        options = (similarity, "-l1000", "--diff-filter=R", "--no-walk=unsorted", "--stdin")
        entries = read_log(git, *RAW, *options, stdin="\n".join([*commits, ""]).encode())
        return [(change.old_path, change.path) for entry in entries for change in entry.changes]

    try:
        return found("-M") if commits else [], 0
    except GitError:
        # Git compares every deleted file with every added one, so any one that it lacks stops it.
        if len(commits) == 1:
            return found("-M100%"), 1
    half = len(commits) // 2
    newer, older = _renames(git, commits[:half]), _renames(git, commits[half:])
    return newer[0] + older[0], newer[1] + older[1]


def _declared(git: Git, paths: list[str]) -> list[str]:
    asked = b"".join(os.fsencode(path) + b"\0" for path in paths)
    words = git.run("check-attr", "-z", "--stdin", *_ATTRIBUTES, stdin=asked).split(b"\0")
    pairs = zip(words[::3], words[2::3], strict=False)
    return [os.fsdecode(path) for path, value in pairs if value in (b"set", b"true")]


def _marked(git: Git, head: str, paths: list[str]) -> Iterator[str]:
    # Git is ten times quicker with a plain word than with the pattern.
    options = ("-nzIF", "--no-column", "--no-recurse-submodules", "-i", "-e", "generated")
    for start in range(0, len(paths), _FILES_AT_ONCE):
        some = (f":(literal){path}" for path in paths[start : start + _FILES_AT_ONCE])
        for line in (git.ask("grep", *options, head, "--", *some) or "").split("\n"):
            name, *rest = line.split("\0")
            if rest and int(rest[0]) <= _FIRST_LINES and _MARK.match(rest[1]):
                yield name.removeprefix(f"{head}:")
