"""Finds the branch that work merges into."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tallymark.core.errors import InputError
from tallymark.git.run import Git


@dataclass(frozen=True)
class DefaultBranch:
    name: str
    ref: str
    commit: str
    found_by: str


def find_default_branch(git: Git, setting: str | None) -> DefaultBranch | None:
    """The setting, `origin/HEAD`, what CI says, or else `main`, `master` or `trunk`."""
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
    candidates += [(name, "the CI service")] if (name := _named_by_ci()) else []
    candidates += [(name, "its name") for name in ("main", "master", "trunk")]
    return next(filter(None, (lookup(*candidate) for candidate in candidates)), None)


def _named_by_ci() -> str | None:
    """A runner's checkout has no `origin/HEAD`."""
    # A scheduled run is always on the default branch, and its event may not name that.
    if os.environ.get("GITHUB_EVENT_NAME") == "schedule":
        return os.environ.get("GITHUB_REF_NAME")
    with suppress(OSError, ValueError, LookupError, TypeError):
        event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
        return str(event["repository"]["default_branch"])
    return os.environ.get("CI_DEFAULT_BRANCH")
