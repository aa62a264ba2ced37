"""Reads the `Tallymark-Accept` trailer of commits."""

import re

from tallymark.git.log import read_log
from tallymark.git.run import Git

# On any line of the body, since a squash merge leaves its commits' trailers in the middle.
_ACCEPT = re.compile(
    r"^[ \t]*Tallymark-Accept:[ \t]*(\S.*(?:\n[ \t]+(?![\w-]+:)\S.*)*)", re.I | re.M
)


def accepting_commits(git: Git, *revisions: str) -> list[tuple[str, str]]:
    """Each commit of that range that has the trailer, with its reason. The newest is first."""
    entries = read_log(git, "-i", "--fixed-strings", "--grep=Tallymark-Accept:", *revisions, "--")
    return [
        (entry.name, "; ".join(" ".join(reason.split()) for reason in reasons))
        for entry in entries
        if (reasons := _ACCEPT.findall(entry.body))
    ]
