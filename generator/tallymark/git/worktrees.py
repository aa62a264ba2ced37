"""Reads the checkouts that `git worktree list` knows, and the state of each."""

import datetime as dt
import os
from collections import Counter
from collections.abc import Callable, Container
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tallymark.core.errors import InputError
from tallymark.core.redaction.scrubber import Scrubber
from tallymark.evidence.history import Worktree, Worktrees, date_of
from tallymark.git.default_branch import find_default_branch
from tallymark.git.history import local_day, reached_by
from tallymark.git.log import read_log
from tallymark.git.run import Git, GitError

_Entry = dict[str, str]


def read_worktrees(
    git: Git,
    default_branch: str | None,
    own_output: list[str],
    name_of: Callable[[Path], str],
    shown: Container[str] | None,
) -> Worktrees:
    """With `shown`, only the checkouts of those branches are named."""
    entries = [entry for entry in worktree_listing(git) if "bare" not in entry]
    folders = [_folder(entry, git) for entry in entries]
    scrub = Scrubber()
    with ThreadPoolExecutor(4) as pool:
        uncommitted = pool.map(lambda folder: _uncommitted(folder, own_output), folders)
        default = find_default_branch(git, default_branch)
        dates = _commit_dates(git, {entry.get("HEAD", "") for entry in entries})
        ahead = _ahead(git, sorted(dates), default.commit) if default else {}
    checkouts = [
        Worktree(
            path=name_of(folder),
            name=scrub(name_of(folder)),
            branch=scrub(entry.get("branch", "").removeprefix("refs/heads/")) or None,
            commit=entry["HEAD"] if entry.get("HEAD") in dates else None,
            committed=dates.get(entry.get("HEAD", "")),
            ahead=ahead.get(entry.get("HEAD", "")),
            uncommitted=files,
            prunable="prunable" in entry,
            locked="locked" in entry,
            missing=not _is_checked_out(folder),
        )
        for entry, folder, files in zip(entries, folders, uncommitted, strict=True)
    ]
    return Worktrees(
        checkouts=checkouts if shown is None else _named_if(shown, checkouts),
        default_branch=scrub(default.name) if default else None,
        default_ref=scrub(default.ref) if default else None,
        found_by=default.found_by if default else None,
        own_output=own_output,
    )


def _named_if(shown: Container[str], checkouts: list[Worktree]) -> list[Worktree]:
    def unnamed(checkout: Worktree, number: int) -> Worktree:
        place = "." if checkout.path == "." else f"unnamed-{number}"
        return checkout._replace(path=place, name=place, branch=None, commit=None, is_named=False)

    return [
        c if (c.branch in shown if c.branch else c.path == ".") else unnamed(c, number)
        for number, c in enumerate(checkouts, 1)
    ]


def worktree_listing(git: Git) -> list[_Entry]:
    """The fields of each entry, as `git worktree list --porcelain` names them."""
    try:
        lines = git.paths("worktree", "list", "--porcelain", "-z")
    except GitError:  # Git learnt -z in 2.36.
        lines = os.fsdecode(git.run("worktree", "list", "--porcelain")).split("\n")
    entries: list[_Entry] = []
    for key, _, value in (line.partition(" ") for line in lines):
        if key == "worktree":
            entries.append({})
        entries[-1][key] = value
    return entries


def _folder(entry: _Entry, git: Git) -> Path:
    folder = Path(entry["worktree"])
    # For a submodule, or a git folder kept apart, git lists that folder and not the checkout.
    if not _is_checked_out(folder) and os.path.lexists(folder / "HEAD"):
        if folder == Path(git.text("rev-parse", "--absolute-git-dir")):
            return git.folder
        return Path(Git(folder).ask("rev-parse", "--show-toplevel") or folder)
    return folder


def _is_checked_out(folder: Path) -> bool:
    return os.path.lexists(folder / ".git")


def _uncommitted(folder: Path, own_output: list[str]) -> int | None:
    if not _is_checked_out(folder):
        return None
    options = ("--porcelain", "--untracked-files=all", "--renames", "--ignore-submodules=none")
    left_out = (f":(exclude,literal){path}" for path in own_output)
    try:
        return Git(folder).run("status", *options, "--", *left_out).count(b"\n")
    except InputError:  # One checkout that git will not read says nothing of the others.
        return None


def _commit_dates(git: Git, heads: set[str]) -> dict[str, dt.date | None]:
    """The committer's own day for each head. A branch with no commit yet has only zeros."""
    names = "".join(f"{head}\n" for head in heads if head.strip("0"))
    if not names:
        return {}
    entries = read_log(git, "--no-walk", "--ignore-missing", "--stdin", stdin=names.encode())
    return {entry.name: date_of(local_day(entry.committed)) for entry in entries}


def _ahead(git: Git, heads: list[str], default: str) -> dict[str, int]:
    """One walk serves every head: each commit learns from its children which heads reach it."""
    revisions = "\n".join([*heads, f"^{default}", ""]).encode()
    listing = git.run("rev-list", "--topo-order", "--parents", "--stdin", stdin=revisions)
    marks = {head.encode(): 1 << number for number, head in enumerate(heads)}
    groups = Counter(reached_by(map(bytes.split, listing.splitlines()), marks))
    return {
        head: sum(size for bits, size in groups.items() if bits >> number & 1)
        for number, head in enumerate(heads)
    }
