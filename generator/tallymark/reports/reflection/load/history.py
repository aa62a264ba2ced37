"""Tallies the history. With an earlier tally at hand, only the commits since are read."""

from collections.abc import Mapping

from tallymark.git.history import read_commits
from tallymark.git.run import Git
from tallymark.reports.reflection.load.memory import Memory
from tallymark.reports.reflection.sections.tally import Tally, tally_commits


def read_tally(git: Git, head: str | None, agents: Mapping[str, str], memory: Memory) -> Tally:
    if head is None:
        return Tally()
    stored = memory.recall("tally", repr(agents))
    if stored and git.ask("merge-base", "--is-ancestor", stored["head"], head) is not None:
        tally = tally_commits(read_commits(git, head, f"^{stored['head']}"), agents)
        tally.counts.update(stored["counts"])
        tally.days.update(dict(stored["days"]))
        tally.examples.update(stored["examples"])
        tally.roots += stored["roots"]
        tally.agent_days.update(dict(stored["agent_days"]))
        tally.agents.update(stored["agents"])
    else:
        tally = tally_commits(read_commits(git, head), agents)
    stored = {
        "head": head,
        "counts": tally.counts,
        "days": list(tally.days.items()),
        "examples": list(tally.examples.items()),
        "roots": tally.roots,
        "agent_days": list(tally.agent_days.items()),
        "agents": sorted(tally.agents),
    }
    memory.note("tally", repr(agents), stored)
    return tally
