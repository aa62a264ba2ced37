"""Every count over the whole history, made in one pass with no commit kept."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from tallymark.evidence.history import Commits

# These are written so that `grep -E` and Python read them alike.
BOT_WORDS = "bot|dependabot|renovate|github-actions"
FIX_WORDS = "fix|fixes|fixed|fixing|bugfix|hotfix"
OPENINGS = {"reverts": "revert", "fixups": "fixup!", "squashes": "squash!"}

FIX_WORD = re.compile(rf"\b(?:{FIX_WORDS})\b".encode())
"""For a subject in lower case."""
_BOT = re.compile(rf"\b(?:{BOT_WORDS})\b".encode(), re.IGNORECASE)
# On any line, since a squash merge leaves its commits' trailers in the middle.
_CO_AUTHOR = re.compile(rb"\n[ \t]*co-authored-by:(.*)", re.IGNORECASE)
_ADDRESS = re.compile(rb"[^<>\s]+")


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    days: Counter[int | None] = field(default_factory=Counter)
    examples: dict[int | None, str] = field(default_factory=dict)
    """A commit of each day."""
    roots: list[str] = field(default_factory=list)
    """The commits with no parent."""
    agent_days: Counter[int | None] = field(default_factory=Counter)
    agents: set[str] = field(default_factory=set)
    """The names of those that signed a commit."""


def tally_commits(history: Iterable[Commits], agents: Mapping[str, str]) -> Tally:
    tally, agent_at = Tally(), _agent_finder(agents)
    for commits in history:
        tally.days.update(commits.days)
        examples = dict(zip(commits.days, commits.names, strict=True))
        tally.examples.update({day: name.decode() for day, name in examples.items()})
        tally.counts.update(_count(commits))
        pairs = zip(commits.names, commits.parents, strict=True)
        tally.roots += [name.decode() for name, parents in pairs if not parents]
        signatures = _signatures(commits, agent_at)
        tally.agent_days.update(commits.days[number] for number in {n for n, _ in signatures})
        tally.agents.update(name for _, name in signatures)
    return tally


def _count(commits: Commits) -> dict[str, int]:
    subjects = b"\n".join([b"", *commits.subjects]).lower()
    fixes = [subject for subject in subjects.split(b"\n") if b"fix" in subject]
    authors = Counter(commits.authors)
    return {
        "commits": len(commits.names),
        "merges": sum(b" " in parents for parents in commits.parents),
        "bot_commits": sum(count for name, count in authors.items() if _BOT.search(name)),
        "fix_subjects": len(fixes),
        "fix_words": sum(1 for subject in fixes if FIX_WORD.search(subject)),
        **{name: subjects.count(f"\n{opening}".encode()) for name, opening in OPENINGS.items()},
    }


def _agent_finder(agents: Mapping[str, str]) -> Callable[[bytes], str | None]:
    anyone = re.compile("|".join(agents.values()).encode(), re.IGNORECASE)

    @cache
    def agent_at(address: bytes) -> str | None:
        if not anyone.fullmatch(address):
            return None
        return next(n for n, p in agents.items() if re.fullmatch(p.encode(), address, re.I))

    return agent_at


def _signatures(commits: Commits, agent_at: Callable[[bytes], str | None]) -> list[tuple[int, str]]:
    """The number of a commit and the name of an agent, for each signature."""
    co_authors = [
        (number, name)
        for number, message in enumerate(commits.messages)
        if b"@" in message
        for line in _CO_AUTHOR.findall(b"\n" + message)
        for word in _ADDRESS.findall(line)
        if b"@" in word and (name := agent_at(word))
    ]
    authors = enumerate(map(agent_at, commits.addresses))
    return [*co_authors, *((number, name) for number, name in authors if name)]
