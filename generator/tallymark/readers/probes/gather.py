"""Runs the probes side by side. One that fails is named, and the others still count."""

import os
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from tallymark.core.redaction.scrubber import scrub
from tallymark.evidence.repository import Facts, Wanted
from tallymark.git.run import Git, GitError
from tallymark.git.tree import Tree
from tallymark.git.worktrees import worktree_listing
from tallymark.readers.probes import history, search

_MOST_WORKTREES = 20


def gather_facts(tree: Tree, head: str | None, wanted: Wanted) -> Facts:
    """`head` is the commit whose history counts; None where there is no history."""
    with ThreadPoolExecutor(4) as pool:
        jobs = {name: pool.submit(probe) for name, probe in _probes(tree, head, wanted).items()}
    found, faults = {}, []
    for name, job in jobs.items():
        try:
            found[name] = job.result()
        except GitError as error:
            faults.append(f"The probe for {name.replace('_', ' ')} did not finish: {error.cause}")
    return Facts(**found, faults=tuple(faults))


def _probes(tree: Tree, head: str | None, wanted: Wanted) -> dict[str, Callable[[], Any]]:
    """By the field of `Facts` that each fills."""
    git, files = tree.git, frozenset(tree.files)
    probes: dict[str, Callable[[], Any]] = {
        "definitions": lambda: search.find_definitions(tree, wanted.names),
        "test_uses": lambda: search.find_test_uses(tree, wanted.names | wanted.imports),
        "promised": lambda: search.find_promises(tree, wanted.missing),
    }
    if not tree.commit:
        probes["leaving"] = lambda: _leaving(tree.root, wanted.files)
    if not head:
        return probes
    tops = {path.partition("/")[0] for path in wanted.missing}
    tops -= {path.partition("/")[0] for path in files}
    probes |= {
        "removals": lambda: history.removals(git, head, wanted.missing, files),
        "former_folders": lambda: history.former_folders(git, head, tops),
        "recent": lambda: history.recent_commits(git, head),
        "ignored": lambda: _ignored(git, wanted.missing),
        "tracked": lambda: files if tree.commit else frozenset(git.paths("ls-files", "-z")),
    }
    if wanted.cites_history:
        probes["reverts"] = lambda: history.reverts(git, head)
    if not tree.commit:
        probes["elsewhere"] = lambda: _changing_elsewhere(git, head)
    return probes


def _leaving(root: Path, paths: Collection[str]) -> frozenset[str]:
    top = root.resolve()
    return frozenset(p for p in paths if not Path(os.path.realpath(top / p)).is_relative_to(top))


def _ignored(git: Git, paths: Collection[str]) -> frozenset[str]:
    if not paths:
        return frozenset()
    listing = b"".join(os.fsencode(f"./{path}") + b"\0" for path in sorted(paths))
    try:
        names = git.paths("check-ignore", "--no-index", "-z", "--stdin", stdin=listing)
    except GitError:  # Also how git says that none is ignored.
        return frozenset()
    return frozenset(name.removeprefix("./") for name in names)


def _changing_elsewhere(git: Git, head: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for entry in worktree_listing(git)[:_MOST_WORKTREES]:
        folder = Path(entry["worktree"])
        if "HEAD" not in entry or not folder.is_dir() or folder.samefile(git.folder):
            continue
        name = scrub(entry.get("branch", folder.name).removeprefix("refs/heads/"))
        for path in _changed_in(Git(folder), head):
            found.setdefault(path, []).append(name)
    return found


def _changed_in(worktree: Git, head: str) -> set[str]:
    try:
        status = worktree.paths("status", "--porcelain", "-z", "--no-renames", "-uno")
        ahead = worktree.paths("diff", "--name-only", "-z", "--no-renames", f"{head}...HEAD", "--")
    except GitError:  # It has no commit yet, or none in common with ours.
        return set()
    return {*(entry[3:] for entry in status), *ahead}
