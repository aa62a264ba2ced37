"""Tells which commit last wrote some lines of a file."""

import datetime as dt
import re
from collections.abc import Collection

from tallymark.git.run import Git

_ENTRY = re.compile(
    r"^([0-9a-f]{40,64}) \d+ (\d+).*\n(?:[^\t].*\n)*?author-time (-?\d{1,10})\n(?:[^\t].*\n)*",
    re.M,
)


def blame(git: Git, path: str, lines: Collection[int]) -> dict[int, tuple[dt.date, str]]:
    """The day and the commit, for those lines of the file on the disk that a commit is known for.

    Empty where git cannot tell, as for an untracked file or in a partial clone.
    """
    ranges = (f"-L{line},{line}" for line in lines)
    options = ("--line-porcelain", "-w", "--root", "--no-textconv", "--ignore-revs-file=")
    listing = git.ask("blame", *options, *ranges, "--", path) or ""
    return {
        int(line): (dt.datetime.fromtimestamp(int(seconds), dt.UTC).date(), commit)
        for commit, line, seconds in _ENTRY.findall(listing)
        if commit.strip("0")
    }
