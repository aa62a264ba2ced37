"""Finds the branch that work merges into."""

from dataclasses import dataclass

from tallymark.core.errors import InputError
from tallymark.git.run import Git


@dataclass(frozen=True)
class DefaultBranch:
    name: str
    ref: str
    commit: str
    found_by: str


def find_default_branch(git: Git, setting: str | None) -> DefaultBranch | None:
    """The setting, else `origin/HEAD`, else `main`, `master` or `trunk`, local or remote."""
    listing = git.text(
        "for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/remotes"
    )
    commits = dict(line.rsplit(" ", 1) for line in listing.split("\n") if line)

    def lookup(name: str, found_by: str) -> DefaultBranch | None:
        refs = [f"refs/heads/{name}", f"refs/remotes/{name}", f"refs/remotes/origin/{name}"]
        refs += [
            ref
            for ref in commits
            if ref.startswith("refs/remotes/") and ref.split("/", 3)[-1] == name
        ]
        ref = next((ref for ref in refs if ref in commits), None)
        return DefaultBranch(name, ref, commits[ref], found_by) if ref else None

    if setting:
        branch = lookup(setting, "the setting default_branch")
        if branch is None and commits:
            raise InputError(
                f"there is no branch `{setting}`", remedy="Mend the setting `default_branch`."
            )
        return branch
    head = git.ask("symbolic-ref", "-q", "refs/remotes/origin/HEAD") or ""
    candidates = [(head.removeprefix("refs/remotes/origin/"), "origin/HEAD")] if head else []
    candidates += [(name, "its name") for name in ("main", "master", "trunk")]
    return next(filter(None, (lookup(*candidate) for candidate in candidates)), None)
