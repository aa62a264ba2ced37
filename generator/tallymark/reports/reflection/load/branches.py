"""Finds the branches that the default one lacks commits of. A few walks serve them all."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from tallymark.evidence.history import date_of
from tallymark.git.default_branch import find_default_branch
from tallymark.git.history import local_day, reached_by
from tallymark.git.log import read_columns, seconds_of
from tallymark.git.remote_refs import RemoteRefs
from tallymark.git.run import Git
from tallymark.reports.reflection.sections.evidence import BranchSurvey, UnmergedBranch

_MOST_MEASURED = 50
# What a forge puts around the subjects of the commits that it squashes.
_DECORATION = re.compile(rb"^\* | \(#[0-9]+\)$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class _Commit:
    parents: list[bytes]
    committed: bytes
    subject: bytes


def read_branches(
    git: Git, setting: str | None, remote: str | None, audience: RemoteRefs | None
) -> BranchSurvey | None:
    """This clone's branches and the remote's. For an `audience`, only what that remote has."""
    default = find_default_branch(git, setting)
    places = [] if audience else ["refs/heads/"]
    places += [f"refs/remotes/{remote}/"] if remote else []
    refs = _refs(git, places, audience)
    bases = {ref: tip for ref, (name, tip) in refs.items() if default and name == default.name}
    if default and not audience:
        bases[default.ref] = default.commit.encode()
    if not default or not bases:
        return None
    own = _own_commits(git, {tip for _, tip in refs.values()}, bases.values())
    tips = sorted({tip for _, tip in refs.values() if tip in own})
    ahead, forks = _reach(own, tips)
    by_age = sorted(
        ((name, tip) for name, tip in refs.values() if tip in own),
        key=lambda pair: (-seconds_of(own[pair[1]].committed), pair),
    )
    unrelated = sorted({name for name, tip in by_age if not forks[tip]})
    latest: dict[str, bytes] = {}
    for name, tip in by_age:
        if name not in unrelated:
            latest.setdefault(name, tip)
    newest = list(latest.items())[:_MOST_MEASURED]
    lacked = _lacked(git, bases.values(), [(forks[t], _last_subject(own, t)) for _, t in newest])
    fetched = git.ask("config", "--get-all", f"remote.{remote}.fetch") if remote else None
    return BranchSurvey(
        default=default.name,
        bases={ref: tip.decode() for ref, tip in bases.items()},
        places=places,
        unrelated=unrelated,
        unmerged=len(latest),
        newest=[
            UnmergedBranch(
                name, tip.decode(), date_of(local_day(own[tip].committed)), ahead[tip], *distance
            )
            for (name, tip), distance in zip(newest, lacked, strict=True)
        ],
        fetches_all=not fetched or "*" in fetched,
    )


def _refs(git: Git, places: list[str], audience: RemoteRefs | None) -> dict[str, tuple[str, bytes]]:
    """The name and the commit of each branch, by its ref."""
    refs = {}
    for line in git.run("for-each-ref", "--format=%(objectname) %(refname)", *places).splitlines():
        tip, _, ref = os.fsdecode(line).partition(" ")
        name = next(ref.removeprefix(place) for place in places if ref.startswith(place))
        if name != "HEAD" and (audience is None or name in audience.branches):
            refs[ref] = name, tip
    withdrawn = audience.lacking(git, [tip for _, tip in refs.values()]) if audience else ()
    return {ref: (name, tip.encode()) for ref, (name, tip) in refs.items() if tip not in withdrawn}


def _walk(
    git: Git, columns: tuple[str, ...], tips: Collection[bytes], without: Collection[bytes]
) -> Iterator[tuple[bytes, ...]]:
    asked = b"\n".join([*tips, *(b"^" + commit for commit in without), b""])
    for block in read_columns(git, columns, "--topo-order", "--stdin", stdin=asked):
        yield from zip(*block, strict=True)


def _own_commits(
    git: Git, tips: Collection[bytes], bases: Collection[bytes]
) -> dict[bytes, _Commit]:
    """The commits that the default branch lacks, each before its parents."""
    rows = _walk(git, ("%H", "%P", "%cd", "%s"), tips, bases)
    return {name: _Commit(parents.split(), *rest) for name, parents, *rest in rows}


def _reach(
    own: dict[bytes, _Commit], tips: list[bytes]
) -> tuple[dict[bytes, int], dict[bytes, set[bytes]]]:
    """How many of them each tip has, and the commits of the default branch that it grew from."""
    marks = {tip: 1 << number for number, tip in enumerate(tips)}
    reached = list(reached_by(([name, *c.parents] for name, c in own.items()), marks))
    groups = Counter(reached)
    forks = {
        (bits, parent)
        for bits, commit in zip(reached, own.values(), strict=True)
        for parent in commit.parents
        if parent not in own
    }
    return (
        {tip: sum(n for bits, n in groups.items() if bits & mark) for tip, mark in marks.items()},
        {tip: {fork for bits, fork in forks if bits & mark} for tip, mark in marks.items()},
    )


def _last_subject(own: dict[bytes, _Commit], tip: bytes) -> bytes:
    """Before any merges of the default branch into it."""
    while tip in own and own[tip].parents[1:]:
        tip = own[tip].parents[0]
    return _DECORATION.sub(b"", own[tip].subject) if tip in own else b""


def _lacked(
    git: Git, bases: Collection[bytes], branches: list[tuple[set[bytes], bytes]]
) -> list[tuple[int, bool]]:
    """For forks and a subject: the default branch's commits since, and whether one repeats it."""
    if not branches:
        return []
    marks: Counter[bytes] = Counter()
    subjects: Counter[bytes] = Counter()
    for number, (forks, subject) in enumerate(branches):
        marks.update(dict.fromkeys(forks, 1 << number))
        subjects[subject] += 1 << number if subject else 0
    shared = (git.ask("merge-base", "--octopus", *map(bytes.decode, marks)) or "").encode().split()
    repeats: list[int] = []

    def commits() -> Iterator[list[bytes]]:
        for name, parents, message in _walk(git, ("%H", "%P", "%B"), bases, shared):
            lines = subjects.keys() & _DECORATION.sub(b"", message).split(b"\n")
            repeats.append(sum(subjects[line] for line in lines))
            yield [name, *parents.split()]

    reached = list(reached_by(commits(), marks))
    groups = Counter(reached)
    squashed = {repeated & ~bits for repeated, bits in zip(repeats, reached, strict=True)}
    return [
        (
            sum(size for bits, size in groups.items() if not bits >> number & 1),
            any(bits >> number & 1 for bits in squashed),
        )
        for number in range(len(branches))
    ]
