"""Finds the commit that a change is compared with, and the files in which the two differ."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass

from tallymark.core.errors import InputError
from tallymark.git.default_branch import find_default_branch
from tallymark.git.history import is_shallow
from tallymark.git.run import Git, GitError

# Where GitHub, GitLab, Bitbucket, Azure, Buildkite and Jenkins name a pull request's base.
_BASE_VARIABLES = (
    "GITHUB_BASE_REF",
    "CI_MERGE_REQUEST_TARGET_BRANCH_NAME",
    "BITBUCKET_PR_DESTINATION_BRANCH",
    "SYSTEM_PULLREQUEST_TARGETBRANCH",
    "BUILDKITE_PULL_REQUEST_BASE_BRANCH",
    "CHANGE_TARGET",
)
_DEEPEN = "Fetch more history: git fetch --unshallow, or `fetch-depth: 0` for actions/checkout."
_FETCH_DEPTH = 200


@dataclass(frozen=True)
class Base:
    ref: str
    commit: str


def find_base(git: Git, head: str, given: str | None, default_branch: str | None) -> Base:
    if given is not None:
        tips = _tips(git, given) if re.fullmatch(r"(?!HEAD$)[\w./-]+", given) else []
        return _merge_base(git, head, given, tips or list(filter(None, [git.commit(given)])))
    target = next(filter(None, map(os.environ.get, _BASE_VARIABLES)), "")
    if name := target.removeprefix("refs/heads/"):
        if parent := _base_of_test_merge(git, head):
            return Base(name, parent)
        # GitLab fetches no target branch, and names the merge base.
        named = (
            git.commit(sha) if (sha := os.environ.get("CI_MERGE_REQUEST_DIFF_BASE_SHA")) else None
        )
        return _merge_base(git, head, name, _tips(git, name) or list(filter(None, [named])))
    branch = find_default_branch(git, default_branch)
    if branch is None:
        raise InputError("no default branch was found", remedy="Name the base with --base REF.")
    # On the default branch itself, the change is what has not been pushed.
    pushed = git.commit(f"refs/remotes/origin/{branch.name}")
    if pushed and git.ask("symbolic-ref", "-q", "HEAD") == branch.ref:
        return _merge_base(git, head, f"origin/{branch.name}", [pushed])
    return _merge_base(git, head, branch.name, [branch.commit, *_tips(git, branch.name)])


def changed_paths(git: Git, base: str, commit: str | None) -> list[str]:
    """Those that may differ between the base and that commit, or the working tree for None."""
    names = git.paths(
        "diff-tree", "-r", "-z", "--name-only", "--no-renames", base, commit or "HEAD"
    )
    if commit is None:
        edits = git.paths(
            "status", "--porcelain", "-z", "--no-renames", "-uall", "--ignore-submodules"
        )
        names += (entry[3:] for entry in edits)
    return sorted(set(names))


def _tips(git: Git, name: str) -> list[str]:
    """Either may be behind, and the later merge base leaves out what others have merged."""
    return list(
        filter(None, map(git.commit, (f"refs/remotes/origin/{name}", f"refs/heads/{name}")))
    )


def _merge_base(git: Git, head: str, name: str, tips: list[str]) -> Base:
    if not tips:
        remedy = "Fetch it, or name another base with --base REF."
        raise InputError(f"there is no branch or commit `{name}` here", remedy=remedy)
    if commit := git.ask("merge-base", head, *tips):
        return Base(name, commit)
    remedy = _DEEPEN if is_shallow(git) else "Name another base with --base REF."
    raise InputError(f"HEAD and `{name}` have no commit in common here", remedy=remedy)


def _base_of_test_merge(git: Git, head: str) -> str | None:
    """GitHub checks out a merge of the pull request, whose first parent is the base."""
    is_merge_ref = re.fullmatch(r"refs/pull/\d+/merge", os.environ.get("GITHUB_REF", ""))
    if not is_merge_ref or os.environ.get("GITHUB_SHA", head) != head:
        return None
    # A shallow commit's parents are hidden from all but its own text.
    header = git.text("cat-file", "commit", head).partition("\n\n")[0]
    parents: list[str] = re.findall(r"^parent (\w+)$", header, re.M)
    if len(parents) != 2:
        return None
    # The request's own commits may hold trailers.
    if not git.commit(parents[0]) or not git.ask("merge-base", *parents):
        with suppress(GitError):
            online = Git(git.folder, online=True)
            online.run("fetch", "-q", "--no-tags", f"--depth={_FETCH_DEPTH}", "origin", head)
    if not git.commit(parents[0]):
        raise InputError("the pull request's base is not in this shallow clone", remedy=_DEEPEN)
    return parents[0]
