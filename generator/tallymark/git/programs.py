"""Finds the programs that a checkout's own git settings name.

A clone has none. A folder that was copied or unpacked brings its `.git/config` along.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tallymark.core.errors import TallymarkError
from tallymark.git.run import Git

_FILTER = re.compile(r"(filter\..+)\.(clean|smudge|process)")
_TRANSPORT = re.compile(
    r"core\.(sshcommand|askpass|gitproxy)|credential\.(.+\.)?helper|protocol\.(.+\.)?allow"
    r"|remote\..+\.(uploadpack|receivepack|vcs)|url\..+\.(push)?insteadof"
)
_GITLINK = "160000 "


@contextmanager
def filters_off(root: Path) -> Iterator[None]:
    """`git status` pipes files through filters. Meanwhile no git runs those of this checkout."""
    drivers: set[str] = set()
    for folder in _checkouts(root):
        drivers.update(found[1] for key in _own_keys(folder) if (found := _FILTER.fullmatch(key)))
    keys = [f"{d}.{key}" for d in drivers for key in ("clean", "smudge", "process", "required")]
    before = dict(os.environ)
    for number, key in enumerate(keys, int(before.get("GIT_CONFIG_COUNT") or 0)):
        os.environ[f"GIT_CONFIG_KEY_{number}"] = key
        os.environ[f"GIT_CONFIG_VALUE_{number}"] = ""
        os.environ["GIT_CONFIG_COUNT"] = str(number + 1)
    try:
        yield
    finally:
        if keys:
            os.environ.clear()
            os.environ.update(before)


def transport_programs(root: Path) -> list[str]:
    """The settings that would have a fetch or a push run something of the checkout's choosing."""
    git = Git(root)

    def is_inside(key: str) -> bool:
        # A push to a folder runs that folder's hooks.
        addresses = git.paths("config", "-z", "--get-all", key)
        folders = ((root / a.removeprefix("file://")).resolve() for a in addresses)
        return any(f.is_relative_to(root) and any(f.parent.glob(f"{f.name}*")) for f in folders)

    keys = _own_keys(root)
    remotes = (key for key in keys if re.fullmatch(r"remote\..+\.(push)?url", key))
    return [*filter(_TRANSPORT.fullmatch, keys), *filter(is_inside, remotes)]


def _own_keys(folder: Path) -> list[str]:
    with suppress(TallymarkError):  # Git will fail there again, where that can be told.
        words = Git(folder).paths("config", "--list", "--name-only", "--show-scope", "-z")
        pairs = zip(words[::2], words[1::2], strict=True)
        return [key for scope, key in pairs if scope in ("local", "worktree")]
    return []


def _checkouts(root: Path) -> set[Path]:
    """The checkout, its other worktrees and their submodules, each of which has settings."""
    found, pending = set(), [root]
    with suppress(TallymarkError):
        lines = os.fsdecode(Git(root).run("worktree", "list", "--porcelain")).split("\n")
        pending += [Path(line[9:]) for line in lines if line.startswith("worktree ")]
    while pending:
        folder = pending.pop().resolve()
        if folder not in found and (folder == root or os.path.lexists(folder / ".git")):
            found.add(folder)
            with suppress(TallymarkError):
                entries = Git(folder).paths("ls-files", "-z", "--stage")
                pending += [
                    folder / e.partition("\t")[2] for e in entries if e.startswith(_GITLINK)
                ]
    return found
