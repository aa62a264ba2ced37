"""The user's home folder in paths."""

import os
from pathlib import Path


def expanded(path: str | Path) -> Path:
    """The path with its `~` filled in, or as it is where there is no such home."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for `~nobody`.)
