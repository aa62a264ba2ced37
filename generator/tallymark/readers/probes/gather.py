"""Runs the probes side by side. One that fails is named, and the others still count."""

import os
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from tallymark.core.redaction.scrubber import scrub
from tallymark.evidence.planning.repository import Facts, Wanted
from tallymark.git.run import Git, GitError
from tallymark.git.tree import Tree
from tallymark.git.worktrees import worktree_listing
from tallymark.project.settings import Settings
from tallymark.readers.manifests import read_declared
from tallymark.readers.probes import code, history, search
from tallymark.readers.probes.targets import read_targets
from tallymark.readers.source.blobs import ByteCache

_MOST_WORKTREES = 20


T = TypeVar("T")


def gather_facts(
    tree: Tree, head: str | None, wanted: Wanted, settings: Settings, cache: ByteCache | None = None
) -> Facts:
    """`head` is the commit whose history counts; None where there is no history."""
    git, files, faults = tree.git, frozenset(tree.files), list[str]()
    is_live = head is not None and not tree.commit
    leaving = frozenset() if tree.commit else _leaving(tree.root, wanted.files)

    def start(name: str, probe: Callable[[], T], *, when: object = True) -> Future[T | None]:
        def run() -> T | None:
            try:
                return probe() if when else None
            except GitError as error:
                faults.append(f"The probe for {name} did not finish: {error.cause}")
                return None

        return pool.submit(run)

    with ThreadPoolExecutor(4) as pool:
        at, gone = head or "", wanted.missing
        found = start("names", lambda: search.find_words(tree, wanted.names | wanted.imports))
        recent = start("commits", lambda: history.recent_commits(git, at), when=head)
        removals = start("removals", lambda: history.removals(git, at, gone, files), when=head)
        reverts = start(
            "reverts", lambda: history.reverts(git, at), when=head and wanted.references
        )
        tracked = start("tracked files", lambda: git.paths("ls-files", "-z"), when=is_live)
        edited = start("edits", lambda: history.uncommitted(git), when=is_live)
        elsewhere = start("worktrees", lambda: _changing_elsewhere(git, at), when=is_live)
        imported = start("imports", lambda: search.find_imported(tree, wanted.packages))
        targets = start("targets", lambda: read_targets(tree, wanted.runners))
        texts = start("files", lambda: code.read_texts(tree, wanted.files - leaving))
        words = found.result() or {}
        absent = gone | (wanted.presumed - words.keys())
        promised = start("other plans", lambda: search.find_promises(tree, absent))
        definitions = start("definitions", lambda: code.definitions_for(tree, wanted, words, cache))
        uses = start("uses", lambda: code.uses_for(tree, wanted, words))
    return Facts(
        texts=texts.result() or {},
        words=words,
        is_searched=found.result() is not None,
        definitions=definitions.result() or {},
        uses=uses.result() or {},
        targets=targets.result() or {},
        dependencies=read_declared(tree, settings) if wanted.packages else (),
        imported=imported.result() or frozenset(),
        edited=frozenset(edited.result() or ()),
        tracked=files if tree.commit else frozenset(tracked.result() or ()),
        ignored=_ignored(git, gone) if head else frozenset(),
        leaving=leaving,
        promised=promised.result() or {},
        removals=removals.result() or {},
        recent=recent.result() or (),
        reverts=reverts.result() or (),
        elsewhere=elsewhere.result() or {},
        faults=tuple(sorted(faults)),
    )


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
        edited = history.uncommitted(worktree, "no")
        ahead = worktree.paths("diff", "--name-only", "-z", "--no-renames", f"{head}...HEAD", "--")
    except GitError:  # It has no commit yet, or none in common with ours.
        return set()
    return {*edited, *ahead}
