"""Every count over the whole history, made in one pass with no commit kept."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tallymark.evidence.history import Commits

# These are written so that `grep -E` and Python read them alike.
BOT_WORDS = "bot|dependabot|renovate|github-actions"
FIX_WORDS = "fix|fixes|fixed|fixing|bugfix|hotfix"
OPENINGS = {"reverts": "revert", "fixups": "fixup!", "squashes": "squash!"}

_BOT = re.compile(rf"\b(?:{BOT_WORDS})\b".encode(), re.IGNORECASE)
_FIX_WORD = re.compile(rf"\b(?:{FIX_WORDS})\b".encode())


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    days: Counter[int | None] = field(default_factory=Counter)
    examples: dict[int | None, bytes] = field(default_factory=dict)
    """A commit of each day."""
    roots: list[str] = field(default_factory=list)
    """The commits with no parent."""


def tally_commits(history: Iterable[Commits]) -> Tally:
    tally = Tally()
    for commits in history:
        tally.days.update(commits.days)
        tally.examples.update(zip(commits.days, commits.names, strict=True))
        tally.counts.update(_count(commits))
        pairs = zip(commits.names, commits.parents, strict=True)
        tally.roots += [name.decode() for name, parents in pairs if not parents]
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
        "fix_words": sum(1 for subject in fixes if _FIX_WORD.search(subject)),
        **{name: subjects.count(f"\n{opening}".encode()) for name, opening in OPENINGS.items()},
    }
