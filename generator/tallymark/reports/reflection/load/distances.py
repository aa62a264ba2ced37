"""How far branches are from the default one. A few walks serve them all."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tallymark.core.redaction.scrubber import scrub
from tallymark.git.history import reached_by
from tallymark.git.log import read_columns
from tallymark.git.run import Git

# What a forge puts around the subjects of the commits that it squashes.
_DECORATION = re.compile(r"^\* | \(#[0-9]+\)$")


class Distance(NamedTuple):
    """Of a commit that the default branch lacks. Its texts are bytes, read as Latin-1."""

    committed: str
    subject: str
    """Of its last commit, before any merges of the default branch into it."""
    ahead: int
    firsts: list[str]
    """The oldest of those commits. While the default branch lacks these, it lacks all."""
    forks: list[str]
    """The commits of the default branch that it grew from."""
    behind: int | None = None
    squashed: bool = False


class _Commit(NamedTuple):
    parents: list[str]
    committed: str
    subject: str


def measure_ahead(
    git: Git, tips: Collection[str], bases: Collection[str]
) -> dict[str, Distance | None]:
    """None for one that is merged."""
    rows = _walk(git, ("%H", "%P", "%cd", "%s"), tips, bases) if tips else ()
    own = {name: _Commit(parents.split(), *rest) for name, parents, *rest in rows}
    marks = {tip: 1 << number for number, tip in enumerate(tips) if tip in own}
    reached = list(reached_by(([name, *c.parents] for name, c in own.items()), marks))
    groups, commits = Counter(reached), list(zip(reached, own.items(), strict=True))
    firsts = [(bits, name) for bits, (name, c) in commits if own.keys().isdisjoint(c.parents)]
    forks = {(bits, p) for bits, (_, c) in commits for p in c.parents if p not in own}
    return dict.fromkeys(tips) | {
        tip: Distance(
            own[tip].committed,
            _last_subject(own, tip),
            ahead=sum(size for bits, size in groups.items() if bits & mark),
            firsts=[name for bits, name in firsts if bits & mark],
            forks=sorted({name for bits, name in forks if bits & mark}),
        )
        for tip, mark in marks.items()
    }


def measure_behind(
    git: Git, branches: dict[str, Distance], bases: Collection[str]
) -> dict[str, Distance]:
    if not branches:
        return {}
    marks: Counter[str] = Counter()
    for number, branch in enumerate(branches.values()):
        marks.update(dict.fromkeys(branch.forks, 1 << number))
    shared = (git.ask("merge-base", "--octopus", *marks) or "").split()
    rows = list(_walk(git, ("%H", "%P", "%B"), bases, shared))
    reached = list(reached_by(([name, *parents.split()] for name, parents, _ in rows), marks))
    messages: dict[int, list[str]] = {bits: [] for bits in reached}
    for bits, (_, _, message) in zip(reached, rows, strict=True):
        messages[bits].append(message)
    groups = [(bits, len(some), "\n".join(some)) for bits, some in messages.items()]
    return {
        tip: _further(branch, [(n, text) for bits, n, text in groups if not bits >> number & 1])
        for number, (tip, branch) in enumerate(branches.items())
    }


def moved_on(
    git: Git, known: dict[str, Distance | None], was: Collection[str], bases: Collection[str]
) -> dict[str, Distance | None]:
    """What still holds of the distances from earlier `bases`, with the commits since added."""
    if any(_walk(git, ("%H",), was, bases)):
        return {}
    new = {row[0]: row[1] for row in _walk(git, ("%H", "%B"), bases, was)}
    since = [(len(new), "\n".join(new.values()))]
    return {
        tip: _further(branch, since) if branch and branch.behind is not None else branch
        for tip, branch in known.items()
        if branch is None or new.keys().isdisjoint(branch.firsts)
    }


def _further(branch: Distance, lacked: list[tuple[int, str]]) -> Distance:
    """With some more commits that it lacks, each lot as their number and their messages."""
    subject = branch.subject
    lines = (line for _, text in lacked if subject in text for line in text.split("\n"))
    repeated = bool(subject) and any(
        _DECORATION.sub("", line) == subject for line in lines if subject in line
    )
    behind = (branch.behind or 0) + sum(commits for commits, _ in lacked)
    return branch._replace(behind=behind, squashed=branch.squashed or repeated)


def _last_subject(own: dict[str, _Commit], tip: str) -> str:
    while tip in own and own[tip].parents[1:]:
        tip = own[tip].parents[0]
    # It is kept in the cache.
    return scrub(_DECORATION.sub("", own[tip].subject)) if tip in own else ""


def _walk(
    git: Git, columns: Sequence[str], tips: Collection[str], without: Collection[str]
) -> Iterator[tuple[str, ...]]:
    """Each commit comes before its parents."""
    asked = "\n".join([*tips, *(f"^{commit}" for commit in without), ""]).encode()
    for block in read_columns(git, columns, "--topo-order", "--stdin", stdin=asked):
        if block[0]:
            texts = (b"\0".join(column).decode("latin-1").split("\0") for column in block)
            yield from zip(*texts, strict=True)
