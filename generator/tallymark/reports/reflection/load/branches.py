"""Finds the branches that have commits which the default one lacks."""

import os
from contextlib import suppress

from tallymark.evidence.history import date_of
from tallymark.git.default_branch import find_default_branch
from tallymark.git.history import local_day
from tallymark.git.log import seconds_of
from tallymark.git.remote_refs import RemoteRefs
from tallymark.git.run import Git, GitError
from tallymark.reports.reflection.load.distances import (
    Distance,
    measure_ahead,
    measure_behind,
    moved_on,
)
from tallymark.reports.reflection.load.memory import Memory
from tallymark.reports.reflection.sections.evidence import (
    NEAR_COMMITS,
    BranchSurvey,
    UnmergedBranch,
)

_MOST_LISTED = 50


def read_branches(
    git: Git, setting: str | None, remote: str | None, audience: RemoteRefs | None, memory: Memory
) -> BranchSurvey | None:
    """This clone's branches and the remote's. For an `audience`, only what that remote has."""
    default = find_default_branch(git, setting)
    places = [] if audience else ["refs/heads/"]
    places += [f"refs/remotes/{remote}/"] if remote else []
    refs = _refs(git, places, audience)
    bases = {ref: tip for ref, (name, tip) in refs.items() if default and name == default.name}
    if default and not audience:
        bases[default.ref] = default.commit
    if not default or not bases:
        return None
    tips = {tip for _, tip in refs.values()}
    known = _remembered(git, memory, list(bases.values()))
    known |= measure_ahead(git, tips - known.keys(), bases.values())
    unmerged = [(name, tip, each) for name, tip in refs.values() if (each := known[tip])]
    unrelated = {name for name, _, each in unmerged if not each.forks}
    # Where a branch is both here and on the remote, the later commit stands for it.
    latest: dict[str, tuple[str, Distance]] = {}
    for name, tip, each in sorted(
        unmerged, key=lambda b: (-seconds_of(b[2].committed.encode()), b)
    ):
        if name not in unrelated:
            latest.setdefault(name, (tip, each))
    newest = dict(list(latest.items())[:_MOST_LISTED])
    # One old release's branch would cost two more walks of the whole history.
    walk = git.text("rev-list", f"-{NEAR_COMMITS}", *bases.values(), "--") if newest else ""
    recent = set(walk.split())
    distances = {tip: each for tip, each in newest.values() if recent.intersection(each.forks)}
    unmeasured = {tip: each for tip, each in distances.items() if each.behind is None}
    distances |= measure_behind(git, unmeasured, bases.values())
    kept = {tip: distances.get(tip) or known[tip] for tip in tips}
    memory.note("branches", "", {"bases": list(bases.values()), "tips": kept})
    fetched = git.ask("config", "--get-all", f"remote.{remote}.fetch") if remote else None
    return BranchSurvey(
        default=default.name,
        bases=bases,
        places=places,
        unrelated=sorted(unrelated),
        unmerged=len(latest),
        newest=[
            _branch(name, tip, each, distances.get(tip)) for name, (tip, each) in newest.items()
        ],
        fetches_all=not fetched or "*" in fetched,
    )


def _refs(git: Git, places: list[str], audience: RemoteRefs | None) -> dict[str, tuple[str, str]]:
    """The name and the commit of each branch, by its ref."""
    refs = {}
    for line in git.run("for-each-ref", "--format=%(objectname) %(refname)", *places).splitlines():
        tip, _, ref = os.fsdecode(line).partition(" ")
        name = next(ref.removeprefix(place) for place in places if ref.startswith(place))
        if name != "HEAD" and (audience is None or name in audience.branches):
            refs[ref] = name, tip
    withdrawn = audience.lacking(git, [tip for _, tip in refs.values()]) if audience else ()
    return {ref: (name, tip) for ref, (name, tip) in refs.items() if tip not in withdrawn}


def _remembered(git: Git, memory: Memory, bases: list[str]) -> dict[str, Distance | None]:
    # The commits of an earlier run may have been pruned since.
    with suppress(GitError):
        if stored := memory.recall("branches", ""):
            known = {tip: each and Distance(*each) for tip, each in stored["tips"].items()}
            return moved_on(git, known, stored["bases"], bases)
    return {}


def _branch(name: str, tip: str, each: Distance, near: Distance | None) -> UnmergedBranch:
    day = date_of(local_day(each.committed.encode()))
    behind, squashed = (near.behind, near.squashed) if near else (None, False)
    return UnmergedBranch(name, tip, day, each.ahead, behind, squashed)
