"""Tells whether a path stays among a checkout's own files."""

import os
from pathlib import Path


def is_inside(path: Path, root: Path) -> bool:
    """Links are followed. Git's folder is outside: what is written there can be run."""
    real = Path(os.path.realpath(path))
    return real.is_relative_to(root) and ".git" not in map(str.lower, real.relative_to(root).parts)
