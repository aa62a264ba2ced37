"""Speaks to GitHub Actions, through the files and the lines that it reads for that."""

import os
from pathlib import Path

from tallymark.archive.files import writing

# GitHub drops a step's summary whole if it is any larger.
MOST_SUMMARY_BYTES = 1 << 20

_IN_MESSAGES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTIES = _IN_MESSAGES | str.maketrans({":": "%3A", ",": "%2C"})


def in_actions() -> bool:
    return bool(os.environ.get("GITHUB_OUTPUT")) or os.environ.get("GITHUB_ACTIONS") == "true"


def set_output(name: str, value: str) -> None:
    """Like `add_to_summary`, it does nothing outside GitHub Actions."""
    if path := os.environ.get("GITHUB_OUTPUT"):
        _append(Path(path), f"{name}={value}\n".encode())


def add_to_summary(markdown: str) -> None:
    """Adds as many whole lines as fit."""
    if name := os.environ.get("GITHUB_STEP_SUMMARY"):
        summary = Path(name)
        used = summary.stat().st_size if summary.is_file() else 0
        fitting = markdown.encode()[: max(0, MOST_SUMMARY_BYTES - used)]
        _append(summary, fitting[: fitting.rfind(b"\n") + 1])


def annotation(level: str, message: str, **properties: str | int | None) -> str:
    """The line to print."""
    given = (f"{key}={str(v).translate(_IN_PROPERTIES)}" for key, v in properties.items() if v)
    return f"::{level} {','.join(given)}::{message.translate(_IN_MESSAGES)}"


def _append(path: Path, data: bytes) -> None:
    with writing(path), path.open("ab") as file:
        file.write(data)
