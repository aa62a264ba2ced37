"""The failures that a user can meet, each with its exit code."""

from textwrap import shorten
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `tallymark --help` imports this module, and must stay quick.
    from pathlib import PurePath

    from pydantic import ValidationError


class TallymarkError(Exception):
    """A failure told in a line or two: what, where, and what to do. This base is our own bug."""

    exit_code = 70

    def __init__(
        self,
        cause: str,
        *,
        path: "str | PurePath | None" = None,
        line: int | None = None,
        remedy: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.path = None if path is None else str(path)
        self.line = line
        self.remedy = remedy

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        what = f"{place}: {self.cause}" if self.path else self.cause
        return f"{what}\n{self.remedy}" if self.remedy else what


class UsageError(TallymarkError):
    """The command was called wrongly."""

    exit_code = 64


class InputError(TallymarkError):
    """An input cannot be read."""

    exit_code = 65


class ServiceError(TallymarkError):
    """A tracker, a remote or git itself is unavailable."""

    exit_code = 69


class ArchiveError(TallymarkError):
    """The archive cannot be written."""

    exit_code = 74


def as_bug(error: Exception) -> TallymarkError:
    """Words an exception that nothing expected."""
    # Cut between words: half a secret could no longer be recognised and redacted.
    words = shorten(str(error), 200, placeholder="…", break_on_hyphens=False)
    return TallymarkError(
        f"this is a bug in Tallymark ({type(error).__name__}: {words})",
        remedy="Run it again with TALLYMARK_DEBUG=1 and report the traceback.",
    )


def first_fault(error: "ValidationError") -> str:
    """One line for what pydantic refused: the key and the cause."""
    fault = error.errors(include_url=False)[0]
    key = ".".join(map(str, fault["loc"]))
    cause = fault["msg"].removeprefix("Value error, ")
    return f"`{key}`: {cause}" if key else cause
