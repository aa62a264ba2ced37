"""The pieces of the shell commands that print a count again.

They use only git and POSIX tools, write nothing, and override the git settings that would change
what they print. Other people's text enters them through `escaping.shell` alone.
"""

import re

from tallymark.core.escaping import shell

GIT = "git --no-replace-objects"
LOG = f"{GIT} log --no-show-signature --encoding=UTF-8"


def lines_of(command: str) -> str:
    return f"{command} | wc -l"


def matching(command: str, flags: str, pattern: str) -> str:
    """Counts the lines that match, in any letter case. `grep -c` would fail on printing 0."""
    return lines_of(f"{command} | LC_ALL=C grep -ai{flags} {shell(pattern)}")


def pathspec(path: str) -> str:
    """A path after `--`, which git must not take for a pattern."""
    magic = path.startswith(":") or any(sign in path for sign in "*?[\\")
    return shell(f":(literal){path}" if magic else path)


def pattern_in(folder: str, pattern: str) -> str:
    """The paths that match a pattern in a folder, whose own name is taken as it is."""
    return shell(":(glob)" + re.sub(r"[*?[\\]", r"\\\g<0>", folder) + f"/{pattern}")


def folder(path: str) -> str:
    """A folder as records name it, where `~` is the home folder."""
    return f"~/{shell(path[2:])}" if path.startswith("~/") else shell(path)


def commits_since(commit: str | None, time: int, head: str) -> str:
    """Lists the commits after another or, with none, those authored from a time on."""
    if commit:
        return f"{GIT} rev-list {shell(commit)}..{head} --"
    return f"{LOG} --format='%at %H' --max-age={time} {head} -- | awk '$1 >= {time} {{print $2}}'"


def outcome_commands(commits: str, planned: list[str], named: list[str]) -> dict[str, str]:
    """The counts of follow-through, from a command that lists the commits to look at."""
    commands = {"commits_since": lines_of(commits)}
    # Git refuses to look for a path outside the repository.
    paths = " ".join(pathspec(path) for path in planned if _is_inside(path))
    if not paths:
        return commands
    diff = f"{GIT} diff-tree --stdin -r --root"
    touching = f"{commits} | {diff} -s -- {paths}"
    first = f'{commits} | {diff} -s -- ":(literal)$file" | head -n 1'
    left_out = " ".join(shell(f":(exclude,literal){p}") for p in named if _is_inside(p))
    literal = " ".join(shell(path) for path in planned if _is_inside(path))
    return commands | {
        "changed": lines_of(f"for file in {literal}; do {first}; done"),
        "unplanned": lines_of(
            f"{touching} | {diff} --no-commit-id --name-only -- {left_out} | LC_ALL=C sort -u"
        ),
        "reverts": matching(f"{touching} | {diff} -s --format=%s", "", "^revert"),
    }


def _is_inside(path: str) -> bool:
    return not path.startswith("/") and ".." not in path.split("/")
