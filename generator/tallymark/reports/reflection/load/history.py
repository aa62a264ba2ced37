"""Tallies the history. With an earlier tally at hand, only the commits since are read."""

import json
from collections import Counter
from collections.abc import Mapping

from tallymark.archive.cache import Cache
from tallymark.git.history import read_commits
from tallymark.git.run import Git
from tallymark.reports.reflection.sections.tally import Tally, tally_commits

_NAME = "tally"


def read_tally(git: Git, head: str | None, agents: Mapping[str, str], cache: Cache | None) -> Tally:
    if head is None:
        return Tally()
    stored = json.loads(cache.get(_NAME, repr(agents)) or "{}") if cache else {}
    if not stored or git.ask("merge-base", "--is-ancestor", stored["head"], head) is None:
        return tally_commits(read_commits(git, head), agents)
    tally = tally_commits(read_commits(git, head, f"^{stored['head']}"), agents)
    tally.add_older(
        Tally(
            counts=Counter(stored["counts"]),
            days=Counter(dict(stored["days"])),
            examples=dict(stored["examples"]),
            roots=stored["roots"],
            agent_days=Counter(dict(stored["agent_days"])),
            agents=set(stored["agents"]),
        )
    )
    return tally


def keep_tally(tally: Tally, head: str, agents: Mapping[str, str], cache: Cache) -> None:
    stored = {
        "head": head,
        "counts": tally.counts,
        "days": list(tally.days.items()),
        "examples": list(tally.examples.items()),
        "roots": tally.roots,
        "agent_days": list(tally.agent_days.items()),
        "agents": sorted(tally.agents),
    }
    cache.put(_NAME, repr(agents), json.dumps(stored).encode())
